export type { Lattice } from "../geometry/lattice.ts";
export type {
  CellBlock,
  Figure,
  Layer,
  LayerKind,
  Level,
  MapObject,
  ObjectId,
  ObjectLayer,
  PlacedImage,
  PlacedTile,
  Properties,
  PropertyValue,
  Tile,
  TileImage,
  TileLayer,
  TileMap,
  Transform,
} from "../rules/tile-map.ts";
export type { FileContent } from "./document.ts";
export { imagesOf } from "./images.ts";
export { loadMap } from "./load.ts";
export type { LoadMapOptions, ParseMapOptions, PathLike, Supplied } from "./options.ts";
export { parseMap } from "./parse.ts";
