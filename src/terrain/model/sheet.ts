// Reading and writing a sheet's cells.

import { type Box, intersectBoxes, joinBoxes } from "../../geometry/box.ts";
import type { BackendOptions } from "../../grid/choose-backend.ts";
import type { Grid } from "../../grid/grid.ts";
import { copyRows, rewrite, scratchGrid } from "./cells.ts";
import { CHUNK_SIDE, chunkBox, chunksIn } from "./chunk.ts";
import type { Block, Kind, Sheet } from "./model.ts";

export function newBlock(): Block {
  return { cells: new Uint16Array(CHUNK_SIDE * CHUNK_SIDE), traits: 0 };
}

/** Where a cell is in its block. */
export function offsetInBlock(column: number, row: number): number {
  return (row & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (column & (CHUNK_SIDE - 1));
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
    if (differs && kind === 0 && isEmptyBlock(block)) sheet.blocks.delete(key);
  }
  if (kind !== 0) sheet.extent = joinBoxes(sheet.extent, range);
  return changed;
}

function isEmptyBlock({ cells }: Block): boolean {
  // From the bottom, where ground is likelier.
  for (let at = cells.length - 1; at >= 0; at--) if (cells[at] !== 0) return false;
  return true;
}

/** A view of a sheet in which each kind of cell shows as a number. It keeps up as edits add kinds. */
export class SheetView {
  readonly sheet: Sheet;
  readonly #kernel: BackendOptions;
  readonly #valueOf: (kind: Kind) => number;
  /** By kind, worked out when first seen: a chunk holds few of a sheet's kinds. */
  readonly #values: number[] = [];
  /** So many of the first kinds show as their own index. */
  #unchanged = 0;

  constructor(sheet: Sheet, kernel: BackendOptions, value: (kind: Kind) => number) {
    this.sheet = sheet;
    this.#kernel = kernel;
    this.#valueOf = value;
  }

  #valueAt(kind: number): number {
    this.#values[kind] ??= this.#valueOf(this.sheet.kinds[kind]);
    return this.#values[kind];
  }

  /** The cells in `range`, of the given blocks alone, as a scratch grid. */
  read(range: Box, keys: Iterable<number> = chunksIn(range)): Grid {
    const grid = scratchGrid(range);
    for (const key of keys) {
      const cells = this.sheet.blocks.get(key)?.cells;
      if (!cells) continue;
      const part = intersectBoxes(range, chunkBox(key));
      const first = (part.top - range.top) * grid.width + part.left - range.left;
      const source = { cells, first: offsetInBlock(part.left, part.top), stride: CHUNK_SIDE };
      copyRows(source, { cells: grid.cells, first, stride: grid.width }, part);
    }
    const { length } = this.sheet.kinds;
    while (this.#unchanged < length && this.#valueAt(this.#unchanged) === this.#unchanged) this.#unchanged++;
    if (this.#unchanged < length) rewrite(grid, this.#kernel, (kind) => this.#valueAt(kind));
    return grid;
  }
}
