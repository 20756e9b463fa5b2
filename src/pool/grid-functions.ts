import { findPlatforms } from "../grid/find-platforms.ts";
import { mergeRects } from "../grid/merge-rects.ts";
import { traceOutlines } from "../grid/trace-outlines.ts";

export const GRID_FUNCTIONS = { mergeRects, traceOutlines, findPlatforms };
