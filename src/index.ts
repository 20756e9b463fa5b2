export { type BackendInfo, type BackendOptions, backendInfo } from "./grid/choose-backend.ts";
export { type ErrorCode, TileweldError } from "./grid/error.ts";
export { findPlatforms, type Platform, type PlatformEnd, Platforms } from "./grid/find-platforms.ts";
export type { Grid, GridLike } from "./grid/grid.ts";
export { type MergeOptions, mergeRects, type Rect, Rects } from "./grid/merge-rects.ts";
export { type Outline, Outlines, traceOutlines } from "./grid/trace-outlines.ts";
