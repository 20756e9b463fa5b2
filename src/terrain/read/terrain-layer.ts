// One tile layer that collides: its values, and the stack of pieces that each value stands for.

import { type Box, boxAround, boxAt, EMPTY_BOX, holdsCell, joinBoxes } from "../../geometry/box.ts";
import { boxOfCells, cellOutline } from "../../geometry/lattice.ts";
import type { Point } from "../../geometry/point.ts";
import type { Assigner } from "../../rules/assign.ts";
import type { Choice } from "../../rules/choose-layers.ts";
import type { SourceLayer } from "../../rules/grid-map.ts";
import type { Settings } from "../../rules/options.ts";
import { CELL_LIMITS } from "../model/chunk.ts";
import { LayerCells } from "./layer-cells.ts";
import type { Palette } from "./palette.ts";

export class TerrainLayer {
  readonly choice: Choice<SourceLayer>;
  readonly palette: Palette;
  /** The tile grid's cell that is the layer's cell (0, 0). */
  readonly column: number;
  readonly row: number;
  /** The tile grid's cells that the layer has. */
  readonly range: Box;
  /** Where a rule makes the layer's empty cells collide: the whole layer, or the rectangle around an infinite one. */
  readonly emptyRange: Box | undefined;
  /** Layers of a higher rank lie on top. */
  readonly rank: number;
  readonly cells: LayerCells;
  /** Whether judging a tile runs a function of the game's. */
  readonly callsGame: boolean;
  readonly #assigner: Assigner;
  /** By value. */
  readonly #stacks = new Map<number, number>();
  /** The stacks of cells that the level's edge cuts short. */
  #cutStacks: Map<number, number> | undefined;

  constructor(
    choice: Choice<SourceLayer>,
    palette: Palette,
    offset: Point,
    assigner: Assigner,
    rank: number,
    settings: Settings,
  ) {
    const { size, blocks } = choice.layer;
    this.choice = choice;
    this.palette = palette;
    this.column = offset.x;
    this.row = offset.y;
    if (!size) this.range = CELL_LIMITS;
    else this.range = size.width * size.height > 0 ? boxAt(offset.x, offset.y, size.width, size.height) : EMPTY_BOX;
    this.rank = rank;
    this.cells = new LayerCells(blocks, offset.x, offset.y);
    this.emptyRange = choice.emptyTile && (size ? this.range : this.cells.originalRange());
    this.callsGame = settings.materialOf !== undefined;
    this.#assigner = assigner;
  }

  /** The index of a value's stack: 0 for a tile that does not collide, and −1 for a value that is no tile. */
  stackOf(value: number): number {
    let stack = this.#stacks.get(value);
    if (stack === undefined) {
      const tile = value === 0 ? this.choice.emptyTile : this.choice.layer.tileOf(value);
      if (!tile) return value === 0 ? 0 : -1;
      const assignment = this.#assigner.assign(this.choice, tile);
      stack = assignment ? this.palette.addTile(tile, assignment, this.rank) : 0;
      if (assignment) this.#assigner.confirm(assignment);
      this.#stacks.set(value, stack);
    }
    return stack;
  }

  /** Whether the value has a stack yet, as all those do that the layer holds or has held. */
  hasSeen(value: number): boolean {
    return this.#stacks.has(value);
  }

  /** Whether a value's stack is the same in every cell, so that `stackOf` gives it. */
  get isUniform(): boolean {
    return !this.choice.layer.clip && !this.emptyRange;
  }

  /** The index of the stack that a value has in one of the tile grid's cells, or 0. */
  stackIn(column: number, row: number, value: number): number {
    if (value === 0 && !(this.emptyRange && holdsCell(this.emptyRange, column, row))) return 0;
    const stack = Math.max(this.stackOf(value), 0);
    const { clip, lattice } = this.choice.layer;
    if (!clip || stack === 0 || !holdsCell(this.range, column, row)) return stack;
    const width = clip.width - (column - this.column) * lattice.columnStep[0];
    const height = clip.height - (row - this.row) * lattice.rowStep[1];
    const sides = Number(width < lattice.columnStep[0]) + 2 * Number(height < lattice.rowStep[1]);
    if (sides === 0) return stack;
    this.#cutStacks ??= new Map();
    const cut = this.#cutStacks.get(4 * stack + sides) ?? this.palette.cut(stack, width, height);
    this.#cutStacks.set(4 * stack + sides, cut);
    return cut;
  }
}

/** In units, a box around all cells of some layers of a stated size. */
export function boxOfLayers(layers: readonly TerrainLayer[]): Box {
  return layers
    .map(({ palette: { tileGrid }, range }) =>
      boxOfCells(tileGrid.lattice, range, boxAround(cellOutline(tileGrid.lattice))),
    )
    .reduce(joinBoxes, EMPTY_BOX);
}
