// The shapes of a grid in which every value is a plain solid. They need no model, so they come straight from the kernel,
// and are the very ones, in the same order, that a store gives.

import type { BackendOptions } from "../../grid/choose-backend.ts";
import type { Grid } from "../../grid/grid.ts";
import { STRIDE } from "../../grid/result-buffer.ts";
import { traceCells } from "../boundary/plain.ts";
import { CHUNK_SHIFT, CHUNK_SIDE } from "../model/chunk.ts";
import type { Scale } from "../model/scale.ts";
import type { Shape } from "../shape.ts";
import { coverCells, toBox } from "./boxes.ts";

/** Cells that hold 0, or the label of their material. */
export interface NamedGrid {
  readonly grid: Grid;
  nameOf(label: number): string;
}

export function shapesOfGrid(
  { grid, nameOf }: NamedGrid,
  scale: Scale,
  asBoxes: boolean,
  kernel: BackendOptions,
): Shape[] {
  const columns = Math.ceil(grid.width / CHUNK_SIDE);
  const rows = Math.ceil(grid.height / CHUNK_SIDE);
  if (!asBoxes)
    return traceCells({ grid, left: 0, top: 0, nameOf }, { column: 0, row: 0, columns, rows }, scale, kernel);

  // A counting sort by chunk. Within one, the boxes that it shares with others come last.
  const data = coverCells(grid, kernel);
  const next = new Array<number>(2 * columns * rows + 1).fill(0);
  for (let at = 0; at < data.length; at += STRIDE) next[listOf(data, at, columns) + 1]++;
  for (let list = 1; list < next.length; list++) next[list] += next[list - 1];
  const shapes = new Array<Shape>(data.length / STRIDE);
  const { cellWidth, cellHeight } = scale;
  for (let at = 0; at < data.length; at += STRIDE) {
    const left = data[at] * cellWidth;
    const top = data[at + 1] * cellHeight;
    const right = left + data[at + 2] * cellWidth;
    const bottom = top + data[at + 3] * cellHeight;
    shapes[next[listOf(data, at, columns)]++] = toBox(scale, nameOf(data[at + 4]), left, top, right, bottom);
  }
  return shapes;
}

function listOf(data: Uint16Array, at: number, columns: number): number {
  const left = data[at];
  const top = data[at + 1];
  const isShared = ((left ^ (left + data[at + 2] - 1)) | (top ^ (top + data[at + 3] - 1))) >= CHUNK_SIDE;
  return 2 * ((top >> CHUNK_SHIFT) * columns + (left >> CHUNK_SHIFT)) + (isShared ? 1 : 0);
}

let lastValue = 0;
let lastName = "0";

/** In a bare grid, each value is a material. */
export function nameOfValue(value: number): string {
  if (value !== lastValue) [lastValue, lastName] = [value, String(value)];
  return lastName;
}
