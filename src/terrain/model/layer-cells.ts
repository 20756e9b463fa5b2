// One layer's values, as the map had them and as edits have left them.

import { addTo } from "../../core/lists.ts";
import { type Box, boxAt, intersectBoxes } from "../../geometry/box.ts";
import type { CellBlock } from "../tile-map.ts";
import { CHUNK_SHIFT, CHUNK_SIDE, chunkKey, chunksIn } from "./chunk.ts";
import { offsetInBlock } from "./sheet.ts";

/** How a chunk differs from the map. */
interface Changes {
  /** Each cell's value XOR the map's, so 0 where it is as it was. */
  readonly cells: Uint32Array;
  count: number;
}

/** It counts cells as its sheet does. Every range that it is given lies within one chunk. */
export class LayerCells {
  /** A copy of the map's blocks. */
  readonly original: readonly CellBlock[];
  /** Only the chunks that differ from the map. */
  readonly changes = new Map<number, Changes>();
  #originalAt?: Map<number, CellBlock[]>;

  constructor(blocks: readonly CellBlock[], firstColumn: number, firstRow: number) {
    this.original = blocks.map(({ column, row, width, height, values }) => ({
      column: column + firstColumn,
      row: row + firstRow,
      width,
      height,
      values: values.slice(),
    }));
  }

  /** Whether the chunk may hold any value. */
  touches(key: number): boolean {
    return this.changes.has(key) || this.#blocksAt(key).length > 0;
  }

  /** The map's own values, row by row. */
  readOriginal(range: Box): Uint32Array {
    const width = range.right - range.left;
    const values = new Uint32Array(width * (range.bottom - range.top));
    for (const block of this.#blocksAt(keyOf(range))) {
      const { left, top, right, bottom } = intersectBoxes(
        range,
        boxAt(block.column, block.row, block.width, block.height),
      );
      for (let row = top; row < bottom; row++) {
        const from = (row - block.row) * block.width - block.column;
        const to = (row - range.top) * width - range.left;
        for (let column = left; column < right; column++) values[to + column] = block.values[from + column];
      }
    }
    return values;
  }

  read(range: Box): Uint32Array {
    const values = this.readOriginal(range);
    const cells = this.changes.get(keyOf(range))?.cells;
    if (cells) forEachCell(range, (at, offset) => (values[at] ^= cells[offset]));
    return values;
  }

  write(range: Box, values: Uint32Array): void {
    const key = keyOf(range);
    const original = this.readOriginal(range);
    const changes = this.changes.get(key) ?? { cells: new Uint32Array(CHUNK_SIDE * CHUNK_SIDE), count: 0 };
    forEachCell(range, (at, offset) => {
      changes.count += Number(values[at] !== original[at]) - Number(changes.cells[offset] !== 0);
      changes.cells[offset] = values[at] ^ original[at];
    });
    if (changes.count > 0) this.changes.set(key, changes);
    else this.changes.delete(key);
  }

  #blocksAt(key: number): readonly CellBlock[] {
    if (!this.#originalAt) {
      this.#originalAt = new Map();
      for (const block of this.original) {
        for (const other of chunksIn(boxAt(block.column, block.row, block.width, block.height)))
          addTo(this.#originalAt, other, block);
      }
    }
    return this.#originalAt.get(key) ?? [];
  }
}

/** Calls `take` with each cell's index in the range, row by row, and its offset in the chunk. */
export function forEachCell(range: Box, take: (at: number, offset: number) => void): void {
  const width = range.right - range.left;
  for (let row = range.top, at = 0; row < range.bottom; row++) {
    for (let offset = offsetInBlock(range.left, row), end = at + width; at < end; ) take(at++, offset++);
  }
}

function keyOf({ left, top }: Box): number {
  return chunkKey(left >> CHUNK_SHIFT, top >> CHUNK_SHIFT);
}
