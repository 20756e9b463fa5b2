// Changes the layers' values, and keeps the model's cells in step with them.

import { checkGridIndex, checkWhole } from "../../core/arguments.ts";
import { describe, TileweldError } from "../../core/error.ts";
import {
  type Box,
  boxAt,
  boxesOverlap,
  boxHolds,
  EMPTY_BOX,
  intersectBoxes,
  isEmptyBox,
  joinBoxes,
  subtractBox,
} from "../../geometry/box.ts";
import { CHUNK_SHIFT, CHUNK_SIDE, chunkBox, chunkKey, chunksIn, exceedsGridLimit, GRID_LIMIT } from "../model/chunk.ts";
import { boxOfCells } from "../model/lattice.ts";
import { forEachCell } from "../model/layer-cells.ts";
import { type Model, occupyCells } from "../model/model.ts";
import { openBlock } from "../model/sheet.ts";
import type { Painter } from "../read/painter.ts";

/** A layer's path, a grid's number, or a hit or anything else that has either or both. */
export type LayerChoice = string | number | { readonly layer?: string; readonly grid?: number };

/** New values for a range of one layer, within one chunk. */
export interface Write {
  readonly layer: Painter;
  readonly range: Box;
  readonly values: Uint32Array;
}

/** A range of one layer in which values changed, and the box of the pieces that came or went there, which may be empty. */
export interface Edit {
  readonly layer: Painter;
  readonly range: Box;
  readonly before: Uint32Array;
  readonly after: Uint32Array;
  readonly box: Box;
}

export class Editor {
  readonly layers: readonly Painter[];
  readonly #model: Model;
  /** By sheet: its layers, the same from the bottom up, and the cells that may be edited. */
  readonly #grids: { layers: Painter[]; bottomFirst: Painter[]; range: Box }[];

  constructor(model: Model, layers: readonly Painter[]) {
    this.layers = layers;
    this.#model = model;
    this.#grids = model.sheets.map((sheet) => {
      const own = layers.filter((layer) => layer.palette.sheet === sheet);
      const range = own.map((layer) => layer.range).reduce(joinBoxes, sheet.extent);
      return { layers: own, bottomFirst: [...own].sort((a, b) => a.rank - b.rank), range };
    });
  }

  /** The layers' values in a cell, the topmost first. */
  valuesAt(column: number, row: number, choice: LayerChoice | undefined): { layer: Painter; value: number }[] {
    checkWhole(column, "column");
    checkWhole(row, "row");
    const { layers, grid } = this.#choose(choice);
    const cell = boxAt(column, row, 1, 1);
    if (!boxHolds(this.#grids[grid].range, cell)) return [];
    const values = layers.map((layer) => ({ layer, value: layer.cells.read(cell)[0] }));
    return values.filter(({ value }) => value !== 0).sort((a, b) => b.layer.rank - a.layer.rank);
  }

  /** One of the chosen layers gets the value in each cell, and the others are cleared there. */
  fill(
    column: number,
    row: number,
    width: number,
    height: number,
    value: number,
    choice: LayerChoice | undefined,
  ): Edit[] {
    checkWhole(column, "column");
    checkWhole(row, "row");
    checkWhole(width, "width", 0);
    checkWhole(height, "height", 0);
    checkWhole(value, "value", 0);
    const { layers, grid } = this.#choose(choice);
    const cells = boxAt(column, row, width, height);
    this.checkRange(cells, grid);
    const takers = takersOf(value, layers, cells);

    const writes: Write[] = [];
    const write = (layer: Painter, range: Box, written: number): void => {
      const values = new Uint32Array((range.right - range.left) * (range.bottom - range.top)).fill(written);
      writes.push({ layer, range, values });
    };
    for (const key of isEmptyBox(cells) ? [] : chunksIn(cells)) {
      const part = intersectBoxes(cells, chunkBox(key));
      const present = layers.filter((layer) => layer.cells.touches(key));
      const give = (taker: Painter | undefined, range: Box): void => {
        for (const layer of present) if (layer !== taker) write(layer, range, 0);
        if (taker) write(taker, range, value);
      };
      // A cell goes to the level that it is in, and one between levels to the first.
      let left = [part];
      for (const taker of takers.filter(({ range }) => boxesOverlap(range, part))) {
        for (const range of left) if (boxesOverlap(range, taker.range)) give(taker, intersectBoxes(range, taker.range));
        left = left.flatMap((range) => subtractBox(range, taker.range));
      }
      for (const range of left) give(takers[0], range);
    }
    return this.apply(writes);
  }

  /** Makes all the writes, in order, or none of them. */
  apply(writes: readonly Write[]): Edit[] {
    const made: Omit<Edit, "box">[] = [];
    let stacks: Uint16Array[];
    try {
      for (const { layer, range, values } of writes) {
        const before = layer.cells.read(range);
        if (before.every((value, at) => value === values[at])) continue;
        layer.cells.write(range, values);
        made.push({ layer, range, before, after: values });
      }
      stacks = made.map(({ layer, range }) => this.#stack(layer.palette.sheet.index, range));
    } catch (error) {
      for (const { layer, range, before } of made.reverse()) layer.cells.write(range, before);
      throw error;
    }
    return made.map(({ layer, range, before, after }, at) => ({
      layer,
      range,
      before,
      after,
      box: this.#setKinds(layer, range, stacks[at]),
    }));
  }

  checkRange(cells: Box, grid: number): void {
    const { range } = this.#grids[grid];
    if (!boxHolds(range, cells)) {
      const known = isEmptyBox(range) ? "has no cells" : `has ${describeRange(range)}`;
      throw new TileweldError("invalid-argument", `cannot edit ${describeRange(cells)}: the map ${known}`);
    }
    if (exceedsGridLimit(cells.right - cells.left, cells.bottom - cells.top)) {
      throw new TileweldError("limit-exceeded", `cannot fill ${describeRange(cells)}: the limit is ${GRID_LIMIT}`);
    }
  }

  #choose(choice: LayerChoice = 0): { layers: readonly Painter[]; grid: number } {
    const given =
      typeof choice === "object" && choice !== null
        ? choice
        : typeof choice === "string"
          ? { layer: choice }
          : { grid: choice };
    const isNamed = ({ choice: { layer } }: Painter): boolean => layer.path === given.layer;
    const grid = given.grid !== undefined ? given.grid : (this.layers.find(isNamed)?.palette.sheet.index ?? 0);
    checkGridIndex(grid, this.#grids.length);
    const { layers } = this.#grids[grid];
    if (given.layer === undefined) return { layers, grid };
    if (layers.some(isNamed)) return { layers: layers.filter(isNamed), grid };
    const known = [...new Set(this.layers.map(({ choice }) => describe(choice.layer.path)))].join(", ");
    throw new TileweldError(
      "invalid-argument",
      `layer ${describe(given.layer)} is no tile layer that collides; use ${known}`,
    );
  }

  /** The kinds that all the layers of a grid make together. */
  #stack(grid: number, range: Box): Uint16Array {
    const width = range.right - range.left;
    const kinds = new Uint16Array(width * (range.bottom - range.top));
    const key = chunkKey(range.left >> CHUNK_SHIFT, range.top >> CHUNK_SHIFT);
    for (const layer of this.#grids[grid].bottomFirst) {
      if (!layer.cells.touches(key)) continue;
      layer.cells.read(range).forEach((value, at) => {
        const kind = value && layer.kindIn(range.left + (at % width), range.top + Math.floor(at / width), value);
        kinds[at] = layer.palette.stack(kinds[at], kind);
      });
    }
    return kinds;
  }

  /** Returns the box of the pieces that came or went. */
  #setKinds({ palette: { sheet } }: Painter, range: Box, kinds: Uint16Array): Box {
    const key = chunkKey(range.left >> CHUNK_SHIFT, range.top >> CHUNK_SHIFT);
    const block = openBlock(sheet, key);
    const changed = new Set<number>();
    let traits = 0;
    forEachCell(range, (at, offset) => {
      if (block.cells[offset] === kinds[at]) return;
      changed.add(block.cells[offset]).add(kinds[at]);
      traits |= sheet.kinds[kinds[at]].traits;
      block.cells[offset] = kinds[at];
    });
    block.traits |= traits;
    if (traits !== 0) {
      sheet.extent = joinBoxes(sheet.extent, range);
      occupyCells(this.#model, sheet, range, traits);
    } else if (isEmptyBlock(block.cells)) sheet.blocks.delete(key);
    const reach = [...changed].reduce((all, kind) => joinBoxes(all, sheet.kinds[kind].reach), EMPTY_BOX);
    return changed.size > 0 ? boxOfCells(sheet.lattice, range, reach) : EMPTY_BOX;
  }
}

/** The layers that know a value. One that holds it in the first cell comes first, so that writing it back undoes. */
function takersOf(value: number, layers: readonly Painter[], { left, top }: Box): Painter[] {
  if (value === 0) return [];
  const takers = value < 2 ** 32 ? layers.filter(({ choice }) => choice.layer.tileOf(value)) : [];
  if (takers.length === 0) {
    throw new TileweldError("invalid-argument", `value ${value} is no tile of this map; 0 clears a cell`);
  }
  const cell = boxAt(left, top, 1, 1);
  const holds = ({ range, cells }: Painter): boolean =>
    boxHolds(range, cell) && (cells.read(cell)[0] === value || cells.readOriginal(cell)[0] === value);
  const holder = takers.length > 1 ? takers.findLast(holds) : undefined;
  return holder ? [holder, ...takers] : takers;
}

function isEmptyBlock(cells: Uint16Array): boolean {
  // From the bottom, where ground is likelier.
  for (let at = CHUNK_SIDE * CHUNK_SIDE - 1; at >= 0; at--) if (cells[at] !== 0) return false;
  return true;
}

function describeRange({ left, top, right, bottom }: Box): string {
  if (right - left <= 1 && bottom - top <= 1) return `column ${left}, row ${top}`;
  return `columns ${left} to ${right - 1}, rows ${top} to ${bottom - 1}`;
}
