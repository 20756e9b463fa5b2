// Reading and writing a sheet's cells.

import type { Grid } from "../../grid/grid.ts";
import { type Box, intersectBoxes, joinBoxes } from "../geometry/box.ts";
import { CHUNK_SIDE, chunkBox, chunksIn } from "./chunk.ts";
import type { Block, Kind, Sheet } from "./model.ts";

export function newBlock(): Block {
  return { cells: new Uint16Array(CHUNK_SIDE * CHUNK_SIDE), traits: 0 };
}

/** Where a cell is in its block. */
export function offsetInBlock(column: number, row: number): number {
  return (row & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (column & (CHUNK_SIDE - 1));
}

const SCRATCH_CELLS = (CHUNK_SIDE + 2) ** 2;
let scratch: Uint16Array | undefined;

/** An empty grid the size of `range`. One of about a chunk's size shares its memory with the next such grid. */
export function scratchGrid(range: Box): Grid {
  const width = range.right - range.left;
  const height = range.bottom - range.top;
  if (width * height > SCRATCH_CELLS) return { width, height, cells: new Uint16Array(width * height) };
  scratch ??= new Uint16Array(SCRATCH_CELLS);
  return { width, height, cells: scratch.subarray(0, width * height).fill(0) };
}

/**
 * Writes `valueOfKind[kind]` for the cells of the given blocks that lie in `range` into `cells`, a row-major grid
 * of that range. Other cells are left as they are.
 */
export function readCells(
  sheet: Sheet,
  keys: Iterable<number>,
  range: Box,
  valueOfKind: Uint16Array,
  cells: Uint16Array,
): void {
  const stride = (range.right - range.left) | 0;
  for (const key of keys) {
    const kinds = sheet.blocks.get(key)?.cells;
    if (!kinds) continue;
    const part = intersectBoxes(range, chunkBox(key));
    const width = (part.right - part.left) | 0;
    let from = offsetInBlock(part.left, part.top);
    let to = ((part.top - range.top) * stride + part.left - range.left) | 0;
    for (let rows = (part.bottom - part.top) | 0; rows > 0; rows--, from += CHUNK_SIDE, to += stride) {
      for (let step = 0; step < width; step++) cells[to + step] = valueOfKind[kinds[from + step]];
    }
  }
}

/** Sets every cell in `range` to `kind`, and returns the parts of it, one a block, in which a cell changed. */
export function fillCells(sheet: Sheet, range: Box, kind: number): Box[] {
  const changed: Box[] = [];
  for (const key of chunksIn(range)) {
    if (kind !== 0 && !sheet.blocks.has(key)) sheet.blocks.set(key, newBlock());
    const block = sheet.blocks.get(key);
    if (!block) continue;
    const part = intersectBoxes(range, chunkBox(key));
    let differs = false;
    for (let row = part.top; row < part.bottom; row++) {
      const first = offsetInBlock(part.left, row);
      for (let at = first; at < first + part.right - part.left; at++) {
        differs ||= block.cells[at] !== kind;
        block.cells[at] = kind;
      }
    }
    block.traits |= sheet.kinds[kind].traits;
    if (differs) changed.push(part);
  }
  if (kind !== 0) sheet.extent = joinBoxes(sheet.extent, range);
  return changed;
}

/** A number for each kind of a sheet, kept up to date as edits add kinds. */
export class KindTable {
  readonly #sheet: Sheet;
  readonly #valueOf: (kind: Kind) => number;
  #values = new Uint16Array(0);

  constructor(sheet: Sheet, value: (kind: Kind) => number) {
    this.#sheet = sheet;
    this.#valueOf = value;
  }

  get values(): Uint16Array {
    const { kinds } = this.#sheet;
    if (this.#values.length < kinds.length) {
      const values = new Uint16Array(kinds.length);
      values.set(this.#values);
      for (let kind = this.#values.length; kind < kinds.length; kind++) values[kind] = this.#valueOf(kinds[kind]);
      this.#values = values;
    }
    return this.#values;
  }
}
