// The neutral map that readers fill and terrains are built from. All lengths are pixels, y down.

import type { Lattice } from "../geometry/lattice.ts";
import type { Grid } from "../grid/grid.ts";
import type { Conventions } from "./conventions.ts";

export type PropertyValue = string | number | boolean | null | readonly PropertyValue[] | Properties;
export interface Properties {
  readonly [name: string]: PropertyValue;
}

export interface TileMap {
  /** The path or URL that the map came from, for messages. */
  readonly source: string;
  /** The size of a cell. Absent where the file states none, as in CSV. */
  readonly tileWidth?: number;
  readonly tileHeight?: number;
  readonly properties: Properties;
  /** The levels of an LDtk project or the maps of a Tiled world. Empty for any other map. */
  readonly levels: readonly Level[];
  /** In document order, hidden ones included. Of an LDtk project, the IntGrid layers. */
  readonly tileLayers: readonly TileLayer[];
  /** LDtk's Tiles layers and auto-layers. A terrain takes them as further tile layers. */
  readonly artLayers: readonly TileLayer[];
  readonly objectLayers: readonly ObjectLayer[];
  /** Damage that did not stop the map from loading, one message each. */
  readonly warnings: readonly string[];
  /** @internal For `imagesOf`: the layers that the editor draws, the bottom one first. */
  readonly drawnLayers: readonly DrawnLayer[];
  /** Set where a running game has said which tiles collide, as Phaser's `setCollision` does. Nothing is then guessed or refused. */
  readonly isDecided?: true;
  /** @internal For `createTerrain`: how files say what collides. */
  readonly conventions?: Conventions;
}

/** @internal */
export interface DrawnLayer {
  readonly layer: TileLayer | ObjectLayer;
  /** Tiled's `renderorder` of the cells, or `draworder` of the objects. */
  readonly order?: unknown;
  /** LDtk may stack several tiles in a cell, and so lists a layer's images itself. */
  readonly images?: () => Iterable<PlacedImage>;
}

export interface Level {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly properties: Properties;
  /** LDtk: names the world and depth. */
  readonly plane?: string;
}

/** Tiled has "tiles" and "objects"; LDtk "intGrid", "tiles", "autoTiles" and "entities". CSV and arrays are a "grid". */
export type LayerKind = "tiles" | "objects" | "intGrid" | "autoTiles" | "entities" | "grid";

export interface Layer {
  readonly name: string;
  /** The names of its groups and its own, joined by "/". */
  readonly path: string;
  readonly kind: LayerKind;
  readonly class: string;
  /** Its own properties over those of its groups. */
  readonly properties: Properties;
  /** False if the layer or one of its groups is hidden. */
  readonly visible: boolean;
  /** From 0 to 1, multiplied by that of its groups. */
  readonly opacity: number;
  /** Set if it scrolls at another speed than the camera, as a backdrop does. */
  readonly parallax?: true;
  /** True where the format itself says that the layer is collision, as a CSV file's one layer is. */
  readonly collides?: boolean;
  /** The name of its level, in a map that has levels. */
  readonly level?: string;
  /** LDtk: names the world and depth. Levels on different planes overlap, so one terrain never holds two planes. */
  readonly plane?: string;
}

export interface TileLayer extends Layer {
  readonly lattice: Lattice;
  /** The declared size, from cell (0, 0). Absent on an infinite map. */
  readonly size?: { readonly width: number; readonly height: number };
  /** Where a level ends inside the last column or row: the size, from the lattice's origin, that cells are cut to. */
  readonly clip?: { readonly width: number; readonly height: number };
  /**
   * The cells: one block on a finite map, one a chunk on an infinite one.
   * They may be decoded only when first asked for, and damaged data throws then.
   */
  readonly blocks: readonly CellBlock[];
  /**
   * The tiles that the file gives a class, properties, shapes or tags, whether or not this layer uses them.
   * Every other tile is plain, so these tell whether the cells are worth decoding.
   */
  describedTiles(): readonly Tile[];
  /** What a non-zero cell value stands for, whether or not the layer uses it. Undefined if the map has no such tile. */
  tileOf(value: number): Tile | undefined;
  /** The non-empty cells. */
  tiles(): Iterable<PlacedTile>;
  /**
   * The layer as a grid whose top-left cell is (`column`, `row`). A cell holds its value without flip bits.
   * A GID above 65,535 gets a number that the layer does not use, and `largeGids` leads from that number to the GID.
   */
  toGrid(): Grid & { column: number; row: number; largeGids?: ReadonlyMap<number, number> };
  /**
   * @internal Of a running game's layer: if the game now has the tile `value` in this cell, the value with the flips
   * and the collision that the game gives it there. An edit writes that in its place.
   */
  liveValue?(column: number, row: number, value: number): number | undefined;
  /** @internal The bits of a value that hold the running game's collision, and not what the file says. */
  readonly collisionBits?: number;
  /** @internal The value as saved edits hold it, if that may differ. Given the saved value, it gives the cell's. */
  savedValue?(value: number): number;
}

export interface CellBlock {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
  /** Row-major; 0 is empty. Tiled: the GID with its flip bits. LDtk: the IntGrid value. In 16 bits if all fit. */
  readonly values: Uint32Array | Uint16Array;
}

export interface Tile {
  /** The cell value that stands for this tile. */
  readonly value: number;
  /** Tiled: the id within its tileset. LDtk and CSV: the number in the file. */
  readonly id: number;
  /** The tileset's name. Empty for an IntGrid value and in a grid. */
  readonly tileset: string;
  /** Tiled: the tile's class. LDtk: the value's identifier. Empty if there is none. */
  readonly class: string;
  readonly properties: Properties;
  /** LDtk: the name of an IntGrid value's group. */
  readonly group?: string;
  /** LDtk: the enum values that the tileset tags the tile with. */
  readonly tags?: readonly string[];
  readonly animated?: true;
  /** The running game's own answer, which outranks what the file says of the tile. */
  readonly collides?: "solid" | "oneWay" | false;
  /** The material's name, where the format makes each value its own material (LDtk, CSV). */
  readonly material?: string;
  /** Collision shapes, measured from the cell's origin, with flips, scale and offsets applied. */
  readonly figures: readonly Figure[];
  /** How a flipped tile turns the unit square. A shape that is given in code is turned with it. */
  readonly flip?: Transform;
  /** LDtk: set on a tile of another size than its cell. It fills its own square, to which `flip` scales the unit square. */
  readonly hasOwnSize?: true;
  /** Its `transform` leads to pixels from the cell's origin. Absent where the file names no image that may be read. */
  readonly image?: TileImage;
  /** Set when the tile's tileset could not be read: the message to fail with if a terrain needs the tile. */
  readonly unreadable?: string;
}

/** A rectangle of an image file, in that file's pixels, and where it is drawn. The file itself is never read. */
export interface TileImage {
  /** Resolved as any other reference of the map is: the path or URL to read. */
  readonly path: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Places the rectangle, whose top-left corner is taken as (0, 0), with its flips, scale and offsets. */
  readonly transform: Transform;
  /** Tiled: the colour, as "#rrggbb", that is drawn as clear. */
  readonly transparentColor?: string;
}

/** Its `transform` leads to map pixels. It belongs to a cell or to an `object`. */
export interface PlacedImage extends TileImage {
  /** From 0 to 1, with that of its layer. */
  readonly opacity: number;
  readonly layer: Layer;
  readonly column?: number;
  readonly row?: number;
  readonly object?: MapObject;
}

export interface PlacedTile extends Tile {
  readonly column: number;
  readonly row: number;
}

export interface ObjectLayer extends Layer {
  readonly objects: readonly MapObject[];
  /** @internal Of a running game's map: the objects before they were moved and scaled with its tile layers. */
  readonly objectsInFile?: readonly MapObject[];
}

export type ObjectId = number | string;

export interface MapObject {
  /** Tiled: its number, or 0 where the file has none; in a world, "level#number". LDtk: the entity's iid. */
  readonly id: ObjectId;
  readonly name: string;
  /** Its own class, else its template's, else its tile's. */
  readonly class: string;
  /** Its own properties over its template's, over its tile's. */
  readonly properties: Properties;
  /** LDtk: the tags of the entity's definition. */
  readonly tags?: readonly string[];
  /** Where the editor shows the object's anchor, or an entity's pivot. */
  readonly x: number;
  readonly y: number;
  /** As the editor states them, before rotation. 0 for points, polygons and polylines. */
  readonly width: number;
  readonly height: number;
  /** In degrees, clockwise about the anchor. */
  readonly rotation: number;
  readonly visible: boolean;
  /** The tile of a tile object. */
  readonly tile?: Tile;
  /** The image of a tile object. Its `transform` leads to map pixels. */
  readonly image?: TileImage;
  /**
   * In map pixels, with layer offsets applied. None for a point or text.
   * A tile object has its tile's shapes or, if the tile has none, the box of its image.
   */
  readonly figures: readonly Figure[];
  /** Set when its place or shape could not be read: the message to fail with if a terrain needs the object. */
  readonly unreadable?: string;
}

/** A collision shape as drawn. Polygons may wind either way, cross themselves or have no area. */
export type Figure = (
  | { readonly type: "polygon" | "polyline"; readonly points: readonly number[] }
  | {
      /** The unit circle under `transform`, swept from its centre minus `reach` to its centre plus `reach`. */
      readonly type: "round";
      readonly transform: Transform;
      /** Absent for an ellipse. For a capsule, the vector from its centre to the centre of one cap. */
      readonly reach?: readonly [x: number, y: number];
    }
) & {
  /** The class and properties of one shape inside a tile, which override the tile's. */
  readonly class?: string;
  readonly properties?: Properties;
};

/** Maps (x, y) to (a·x + c·y + e, b·x + d·y + f), as in SVG. */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];
