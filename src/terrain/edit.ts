// Changes cells, and works out which chunks that may change.

import { checkGridIndex, checkWhole } from "../core/arguments.ts";
import { TileweldError } from "../core/error.ts";
import { type Box, boxAt, boxHolds, growBox, isEmptyBox, joinBoxes } from "../geometry/box.ts";
import { exceedsGridLimit, GRID_LIMIT } from "./model/chunk.ts";
import { boxOfRange, chunksOverlapping, type Model, mayStayWhole, occupy, type Sheet } from "./model/model.ts";
import { boxOfPlaced, shapedPiecesIn } from "./model/pieces.ts";
import { fillCells } from "./model/sheet.ts";
import type { Painter } from "./read/painter.ts";

export class Editor {
  readonly #model: Model;
  /** By sheet: the layers on it, and the cells that may be edited. */
  readonly #grids: { painters: Painter[]; range: Box }[];

  constructor(model: Model, painters: readonly Painter[]) {
    this.#model = model;
    this.#grids = model.sheets.map((sheet) => {
      const own = painters.filter((painter) => painter.palette.sheet === sheet);
      return { painters: own, range: own.map(({ range }) => range).reduce(joinBoxes, sheet.extent) };
    });
  }

  /** Checks everything before it writes anything. Returns the chunks whose shapes may have changed. */
  fill(column: number, row: number, width: number, height: number, value: number, grid: number): Set<number> {
    checkWhole(column, "column");
    checkWhole(row, "row");
    checkWhole(width, "width", 0);
    checkWhole(height, "height", 0);
    checkWhole(value, "value", 0);
    checkGridIndex(grid, this.#grids.length);
    const cells = boxAt(column, row, width, height);
    this.#checkRange(cells, grid);
    const kind = this.#kindOf(value, cells, grid);

    const model = this.#model;
    const sheet = model.sheets[grid];
    const chunks = new Set<number>();
    for (const part of isEmptyBox(cells) ? [] : fillCells(sheet, cells, kind)) {
      if (kind !== 0) occupy(model, sheet, part);
      for (const key of chunksOverlapping(model, this.#influenceOf(sheet, part))) chunks.add(key);
    }
    return chunks;
  }

  #checkRange(cells: Box, grid: number): void {
    const { range } = this.#grids[grid];
    if (!boxHolds(range, cells)) {
      const known = isEmptyBox(range) ? "has no cells" : `has ${describeRange(range)}`;
      throw new TileweldError("invalid-argument", `cannot edit ${describeRange(cells)}: the map ${known}`);
    }
    if (exceedsGridLimit(cells.right - cells.left, cells.bottom - cells.top)) {
      throw new TileweldError("limit-exceeded", `cannot fill ${describeRange(cells)}: the limit is ${GRID_LIMIT}`);
    }
  }

  /** The layers that hold the first cell are asked first, so that a tile belongs to the LDtk level that it is in. */
  #kindOf(value: number, { left, top }: Box, grid: number): number {
    const { painters } = this.#grids[grid];
    const cell = boxAt(left, top, 1, 1);
    const here = value === 0 ? [] : painters.filter((painter) => boxHolds(painter.range, cell));
    for (const painter of here.concat(painters)) {
      const kind = value < 2 ** 32 ? painter.kindOf(value) : -1;
      if (kind >= 0) return kind;
    }
    throw new TileweldError("invalid-argument", `value ${value} is no tile of this map; 0 clears a cell`);
  }

  /** A cell gives ghost points to chunks a cell away, and decides whether a piece that overlaps it stays whole. */
  #influenceOf(sheet: Sheet, cells: Box): Box {
    const model = this.#model;
    const box = boxOfRange(sheet, cells);
    const overlapping = model.overhang > 0 ? shapedPiecesIn(model, box) : [];
    const around = growBox(box, model.scale.cellWidth, model.scale.cellHeight);
    const spread = overlapping.filter(({ piece }) => mayStayWhole(model, piece)).map(boxOfPlaced);
    return spread.reduce(joinBoxes, around);
  }
}

function describeRange({ left, top, right, bottom }: Box): string {
  if (right - left <= 1 && bottom - top <= 1) return `column ${left}, row ${top}`;
  return `columns ${left} to ${right - 1}, rows ${top} to ${bottom - 1}`;
}
