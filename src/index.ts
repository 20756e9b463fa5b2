export { type ErrorCode, TileweldError } from "./core/error.ts";
export { type BackendInfo, type BackendOptions, backendInfo } from "./grid/choose-backend.ts";
export { findPlatforms, type Platform, type PlatformEnd, Platforms } from "./grid/find-platforms.ts";
export type { Grid, GridLike } from "./grid/grid.ts";
export { type MergeOptions, mergeRects, type Rect, Rects } from "./grid/merge-rects.ts";
export { type Outline, Outlines, traceOutlines } from "./grid/trace-outlines.ts";
export { type PackedShapes, packShapes, unpackShapes } from "./pool/packed-shapes.ts";
export { type SvgOptions, toSvg } from "./svg/to-svg.ts";
export type { MaterialOptions, TerrainOptions, TileInfo } from "./terrain/options.ts";
export type { Ground } from "./terrain/queries/platforms.ts";
export type { TileHit } from "./terrain/queries/tile-at.ts";
export type { ChosenLayer, DroppedShape, TerrainReport, TerrainWarning } from "./terrain/report.ts";
export type { Names, Rule } from "./terrain/rules.ts";
export type {
  BoxShape,
  ChainShape,
  CircleShape,
  Filter,
  Material,
  PolygonShape,
  Region,
  Shape,
} from "./terrain/shape.ts";
export { createTerrain, type Terrain } from "./terrain/terrain.ts";
export type { TileShapeName } from "./terrain/tile-shapes.ts";
