import { kindOf } from "../core/kind-of.ts";
import { checkGrid } from "../grid/check-grid.ts";
import type { Grid, GridLike } from "../grid/grid.ts";
import type { MergeOptions } from "../grid/merge-rects.ts";
import { GRID_FUNCTIONS } from "./grid-functions.ts";
import { type GridJobOptions, takeJobOptions } from "./job-options.ts";
import type { GridFunction } from "./protocol.ts";
import type { Scheduler } from "./scheduler.ts";

const NO_CELLS: Grid = { width: 0, height: 0, cells: new Uint16Array(0) };

/** Resolves to the buffer of the result. All that can be refused is, before the caller's cells are touched. */
export function runGridJob(
  scheduler: Scheduler,
  name: GridFunction,
  source: GridLike,
  given: (MergeOptions & GridJobOptions) | undefined,
): Promise<ArrayBuffer> {
  const { signal, transfer, options } = takeJobOptions(given, ["signal", "transfer"]);
  // The function itself is the judge of its options. Whether WASM runs is for the worker to say.
  GRID_FUNCTIONS[name](NO_CELLS, options?.backend === "wasm" ? { ...options, backend: "auto" } : options);
  const grid = checkGrid(source);
  scheduler.check(signal);

  const cells = grid.cells === source.cells ? takeCells(grid.cells, transfer) : grid.cells;
  const buffers = isShared(cells) ? [] : [cells.buffer as ArrayBuffer];
  return scheduler.run({ tileweld: name, grid: { ...grid, cells }, options }, buffers, signal);
}

/** At once, and not when a worker is free, so that the caller may fill its array with the next map. */
function takeCells(cells: Uint16Array, transfer: boolean | undefined): Uint16Array {
  if (isShared(cells)) return cells;
  const isWhole = cells.byteLength === cells.buffer.byteLength;
  return transfer && isWhole ? structuredClone(cells, { transfer: [cells.buffer] }) : new Uint16Array(cells);
}

function isShared(cells: Uint16Array): boolean {
  return kindOf(cells.buffer) === "SharedArrayBuffer";
}
