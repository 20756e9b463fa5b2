// The messages between a pool and its workers. The `tileweld` key sets them apart from a game's own.

import type { ErrorCode } from "../core/error.ts";
import type { BackendInfo } from "../grid/choose-backend.ts";
import type { Grid } from "../grid/grid.ts";
import type { MergeOptions } from "../grid/merge-rects.ts";
import type { Model } from "../terrain/model/model.ts";
import type { Prepared } from "../terrain/shapes/store.ts";
import type { GRID_FUNCTIONS } from "./grid-functions.ts";

export type GridFunction = keyof typeof GRID_FUNCTIONS;

export type Request =
  | { tileweld: GridFunction; grid: Grid; options: MergeOptions | undefined }
  | { tileweld: "buildShapes"; model: Model; solidsAsBoxes: boolean }
  | { tileweld: "backendInfo" };

export interface Results extends Record<GridFunction, ArrayBuffer> {
  buildShapes: { shapes: ArrayBuffer; plans: Prepared["plans"] };
  backendInfo: BackendInfo;
}

export type Result = Results[keyof Results];

/** A worker says "ready" once, and then answers one request at a time. */
export type Reply =
  | { tileweld: "ready" }
  | { tileweld: "done"; result: Result }
  | { tileweld: "failed"; code: ErrorCode; message: string };
