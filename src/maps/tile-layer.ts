import { once } from "../core/once.ts";
import { boxAt, joinBoxes } from "../geometry/box.ts";
import type { Lattice } from "../geometry/lattice.ts";
import type { CellBlock, Layer, PlacedTile, Tile, TileLayer } from "../rules/tile-map.ts";
import { checkGridSize, pastLimit } from "./limits.ts";

/** A cell value without Tiled's four flip bits. */
export const GID_MASK = 0x0fff_ffff;
export const FLIP_X = 1 << 31;
export const FLIP_Y = 1 << 30;
/** On a hexagonal map, a turn of 60°. */
export const SWAP_AXES = 1 << 29;
export const MAX_GRID_VALUE = 0xffff;

/** A rectangle of cells. */
export type CellRange = Pick<CellBlock, "column" | "row" | "width" | "height">;

interface LayerContents extends Pick<TileLayer, "lattice" | "size" | "clip" | "tileOf" | "describedTiles"> {
  /** Called once, when the cells are first asked for. */
  decode(): readonly CellBlock[];
}

/** A layer with its cells, and the views of them that every format shares. `place` names it in messages. */
export function tileLayer(layer: Layer, { decode, ...cells }: LayerContents, place: string): TileLayer {
  const blocks = once(decode);
  const views = {
    get blocks() {
      return blocks();
    },
    tiles: () => placedTiles(blocks(), cells.tileOf),
    toGrid: () => gridOf(blocks(), place),
  };
  // Spreading takes several times as long.
  return Object.assign(views, layer, cells);
}

/** The values in 16 bits, as the kernel takes them, if all fit. */
export function narrowed(values: Uint32Array): CellBlock["values"] {
  const shorts = new Uint16Array(values.length);
  for (let at = 0; at < values.length; at++) {
    if (values[at] > 0xffff) return values;
    shorts[at] = values[at];
  }
  return shorts;
}

export function squareLattice(x: number, y: number, cellSize: number): Lattice {
  return { x, y, columnStep: [cellSize, 0], rowStep: [0, cellSize] };
}

/** Remembers each tile that `create` makes. */
export function cachedTiles(create: (value: number) => Tile | undefined): (value: number) => Tile | undefined {
  const tiles = new Map<number, Tile>();
  return function tileOf(value): Tile | undefined {
    let tile = tiles.get(value);
    if (tile) return tile;
    // `gid | 0x80000000` is negative in JavaScript.
    if (value < 0 && (value | 0) === value) return tileOf(value >>> 0);
    tile = value >>> 0 === value ? create(value) : undefined;
    if (tile) tiles.set(value, tile);
    return tile;
  };
}

function* placedTiles(blocks: readonly CellBlock[], tileOf: TileLayer["tileOf"]): Generator<PlacedTile> {
  for (const { column, row, width, height, values } of blocks) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const value = values[y * width + x];
        if (value !== 0) yield { column: column + x, row: row + y, ...(tileOf(value) as Tile) };
      }
    }
  }
}

function gridOf(blocks: readonly CellBlock[], place: string): ReturnType<TileLayer["toGrid"]> {
  const bounds = boundsOf(blocks);
  checkGridSize(bounds, place);
  const cells = new Uint16Array(bounds.width * bounds.height);
  const standIns = standInsFor(blocks, place);
  for (const { column, row, width, height, values } of blocks) {
    for (let y = 0; y < height; y++) {
      const start = (row - bounds.row + y) * bounds.width + column - bounds.column;
      for (let x = 0; x < width; x++) {
        const gid = values[y * width + x] & GID_MASK;
        cells[start + x] = gid <= MAX_GRID_VALUE ? gid : (standIns.get(gid) as number);
      }
    }
  }
  return { ...bounds, cells, largeGids: new Map(Array.from(standIns, ([gid, cell]) => [cell, gid])) };
}

export function boundsOf(blocks: readonly CellRange[]): CellRange {
  const boxes = blocks.map(({ column, row, width, height }) => boxAt(column, row, width, height));
  const { minX, minY, maxX, maxY } = boxes.reduce(joinBoxes, boxes[0] ?? boxAt(0, 0, 0, 0));
  return { column: minX, row: minY, width: maxX - minX, height: maxY - minY };
}

/** For each GID that does not fit 16 bits, a number that the layer does not use. */
function standInsFor(blocks: readonly CellBlock[], place: string): Map<number, number> {
  const large = new Set<number>();
  for (const { values } of blocks) {
    for (let i = 0; i < values.length; i++) {
      if ((values[i] & GID_MASK) > MAX_GRID_VALUE) large.add(values[i] & GID_MASK);
    }
  }
  const standIns = new Map<number, number>();
  if (large.size === 0) return standIns;

  const used = new Uint8Array(MAX_GRID_VALUE + 1);
  for (const { values } of blocks) for (const value of values) used[value & GID_MASK] = 1;
  let free = MAX_GRID_VALUE + 1;
  for (const gid of large) {
    free = used.lastIndexOf(0, free - 1);
    if (free < 1) throw pastLimit(place, "its different tiles", `${MAX_GRID_VALUE} a grid`);
    standIns.set(gid, free);
  }
  return standIns;
}
