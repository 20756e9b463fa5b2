export { type ErrorCode, TileweldError } from "./core/error.ts";
export { type BackendInfo, type BackendOptions, backendInfo } from "./grid/choose-backend.ts";
export { findPlatforms, type Platform, type PlatformEnd, Platforms } from "./grid/find-platforms.ts";
export type { Grid, GridLike } from "./grid/grid.ts";
export { type MergeOptions, mergeRects, type Rect, Rects } from "./grid/merge-rects.ts";
export { type Outline, Outlines, traceOutlines } from "./grid/trace-outlines.ts";
export { type PackedShapes, packShapes, unpackShapes } from "./pool/packed-shapes.ts";
export { type SvgOptions, toSvg } from "./svg/to-svg.ts";
export { type Scenery, traceScenery } from "./svg/trace-scenery.ts";
export type { ChangedCell, TerrainChange } from "./terrain/edits/changes.ts";
export type { LayerChoice } from "./terrain/edits/layers.ts";
export type { SavedEdits, SavedLayer } from "./terrain/edits/saved.ts";
export type { MaterialOptions, TerrainOptions, TileInfo } from "./terrain/options.ts";
export type { CastHit } from "./terrain/queries/casts.ts";
export type { Ground } from "./terrain/queries/ground.ts";
export type { TileHit } from "./terrain/queries/hits.ts";
export type { WorldLevel, WorldObject } from "./terrain/queries/objects.ts";
export type { CastOptions } from "./terrain/queries/obstacles.ts";
export type { Vector } from "./terrain/queries/units.ts";
export type { ChosenLayer, DroppedShape, TerrainReport, TerrainWarning } from "./terrain/report.ts";
export type { Names, Rule } from "./terrain/rules.ts";
export type {
  BoxShape,
  ChainShape,
  CircleShape,
  Edge,
  Filter,
  FollowOptions,
  LoopChain,
  Material,
  ObjectInfo,
  OpenChain,
  PolygonShape,
  Region,
  SensorArea,
  Shape,
  ShapeBatch,
  ShapeChanges,
  ShapeFeed,
  ShapeSource,
} from "./terrain/shape.ts";
export { createTerrain, type Terrain } from "./terrain/terrain.ts";
export type { ObjectId, Properties, PropertyValue, TileMap } from "./terrain/tile-map.ts";
export type { TileShapeName } from "./terrain/tile-shapes.ts";
