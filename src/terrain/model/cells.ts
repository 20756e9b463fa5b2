// Bulk work on arrays of cells. A JavaScript loop over every cell costs several times what the kernel does, so these
// copy whole rows and rewrite whole rectangles.

import type { Box } from "../../geometry/box.ts";
import type { BackendOptions } from "../../grid/choose-backend.ts";
import type { Grid } from "../../grid/grid.ts";
import { mergeRects } from "../../grid/merge-rects.ts";
import { STRIDE } from "../../grid/result-buffer.ts";
import { CHUNK_SIDE } from "./chunk.ts";

/** Below this many cells, a loop is quicker than a call to `set` or `fill`. */
const SHORT_ROW = 12;
const SCRATCH_CELLS = (CHUNK_SIDE + 2) ** 2;
let scratch: Uint16Array | undefined;

/** A rectangle of cells in a row-major array: the index of its first, and the distance from one row to the next. */
interface Rows {
  readonly cells: Uint16Array;
  readonly first: number;
  readonly stride: number;
}

/** An empty grid the size of `range`. One of about a chunk's size shares its memory with the next such grid. */
export function scratchGrid(range: Box): Grid {
  const width = range.right - range.left;
  const height = range.bottom - range.top;
  if (width * height > SCRATCH_CELLS) return { width, height, cells: new Uint16Array(width * height) };
  scratch ??= new Uint16Array(SCRATCH_CELLS);
  return { width, height, cells: scratch.subarray(0, width * height).fill(0) };
}

/** Copies as many rows and columns as `size` spans. */
export function copyRows(source: Rows, target: Rows, size: Box): void {
  const { cells: input } = source;
  const { cells: output } = target;
  const width = (size.right - size.left) | 0;
  let from = source.first | 0;
  let to = target.first | 0;
  for (let rows = size.bottom - size.top; rows > 0; rows--, from += source.stride | 0, to += target.stride | 0) {
    if (width >= SHORT_ROW) output.set(input.subarray(from, from + width), to);
    else for (let step = 0; step < width; step++) output[to + step] = input[from + step];
  }
}

export function fillRows(
  cells: Uint16Array,
  first: number,
  stride: number,
  width: number,
  height: number,
  value: number,
): void {
  if (width === stride) {
    cells.fill(value, first, first + width * height);
    return;
  }
  for (let row = 0, start = first | 0; row < height; row++, start += stride | 0) {
    if (width >= SHORT_ROW) cells.fill(value, start, start + width);
    else for (let at = start; at < start + width; at++) cells[at] = value;
  }
}

/** Replaces each value but 0. */
export function rewrite(grid: Grid, { backend }: BackendOptions, replacement: (value: number) => number): void {
  const { data } = mergeRects(grid, { strategy: "fast", backend });
  for (let at = 0; at < data.length; at += STRIDE) {
    const value = replacement(data[at + 4]);
    if (value === data[at + 4]) continue;
    fillRows(grid.cells, data[at + 1] * grid.width + data[at], grid.width, data[at + 2], data[at + 3], value);
  }
}
