// The neutral map that readers fill and terrains are built from. All lengths are pixels, y down.

import type { Grid } from "../grid/grid.ts";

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
  /** In document order, hidden ones included. */
  readonly tileLayers: readonly TileLayer[];
  readonly objectLayers: readonly ObjectLayer[];
}

export interface Layer {
  readonly name: string;
  /** The names of its groups and its own, joined by "/". */
  readonly path: string;
  readonly class: string;
  /** Its own properties over those of its groups. */
  readonly properties: Properties;
  /** True where the format itself says that the layer is collision, as a CSV file's one layer is. */
  readonly collides?: boolean;
  /** LDtk: the level's identifier. */
  readonly level?: string;
  /** LDtk: names the world and depth. Levels on different planes overlap, so one terrain never holds two planes. */
  readonly plane?: string;
}

export interface TileLayer extends Layer {
  readonly lattice: Lattice;
  /** The declared size, from cell (0, 0). Absent on an infinite map. */
  readonly size?: { readonly width: number; readonly height: number };
  /** The cells: one block on a finite map, one a chunk on an infinite one. */
  readonly blocks: readonly CellBlock[];
  /** What a non-zero cell value stands for, whether or not the layer uses it. Undefined if the map has no such tile. */
  tileOf(value: number): Tile | undefined;
  /** The non-empty cells. */
  tiles(): Iterable<PlacedTile>;
  /**
   * The layer as a grid whose top-left cell is (`column`, `row`). A cell holds its value without flip bits.
   * A GID above 65,535 gets a number that the layer does not use, and `largeGids` leads from that number to the GID.
   */
  toGrid(): Grid & { column: number; row: number; largeGids?: ReadonlyMap<number, number> };
}

export interface CellBlock {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
  /** Row-major; 0 is empty. Tiled: the GID with its flip bits. LDtk: the IntGrid value. */
  readonly values: Uint32Array | Uint16Array;
  /** Set if any value is above 65,535. */
  readonly hasLargeValues?: boolean;
}

export interface Tile {
  /** The cell value that stands for this tile. */
  readonly value: number;
  /** Tiled: the id within its tileset. LDtk and CSV: the number in the file. */
  readonly id: number;
  /** Tiled: the tileset's name. Otherwise empty. */
  readonly tileset: string;
  /** Tiled: the tile's class. LDtk: the value's identifier. Empty if there is none. */
  readonly class: string;
  readonly properties: Properties;
  /** The material's name, where the format makes each value its own material (LDtk, CSV). */
  readonly material?: string;
  /** Collision shapes, measured from the cell's origin, with flips, scale and offsets applied. */
  readonly figures: readonly Figure[];
  /** How a flipped tile turns the unit square. A shape that is given in code is turned with it. */
  readonly flip?: Transform;
  /** Set when the tile's tileset could not be read: the message to fail with if a terrain needs the tile. */
  readonly unreadable?: string;
}

export interface PlacedTile extends Tile {
  readonly column: number;
  readonly row: number;
}

export interface ObjectLayer extends Layer {
  readonly objects: readonly MapObject[];
}

export interface MapObject {
  /** 0 where the file has none. */
  readonly id: number;
  readonly name: string;
  /** Its own class, else its template's, else its tile's. */
  readonly class: string;
  /** Its own properties over its template's, over its tile's. */
  readonly properties: Properties;
  /** Where the editor shows the object's anchor. */
  readonly x: number;
  readonly y: number;
  /** The tile of a tile object. */
  readonly tile?: Tile;
  /**
   * In map pixels, with layer offsets applied. None for a point or text.
   * A tile object has its tile's shapes or, if the tile has none, the box of its image.
   */
  readonly figures: readonly Figure[];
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

/**
 * Where a layer's cells stand. Cell (column, row) has its origin at
 * (x, y) + column · columnStep + row · rowStep, moved by `stagger.shift` on staggered rows or columns.
 */
export interface Lattice {
  /** The origin of cell (0, 0) before any stagger, with group, layer and level offsets applied. */
  readonly x: number;
  readonly y: number;
  readonly columnStep: readonly [x: number, y: number];
  readonly rowStep: readonly [x: number, y: number];
  /** Absent when a cell is the parallelogram of the two steps: orthogonal, isometric and oblique maps. */
  readonly stagger?: {
    /** "y": rows whose index has this `parity` move right by `shift`. "x": such columns move down. */
    readonly axis: "x" | "y";
    readonly parity: 0 | 1;
    readonly shift: number;
    /** The corners of a cell, measured from its origin. Neighbouring cells share whole edges. */
    readonly outline: readonly number[];
  };
}
