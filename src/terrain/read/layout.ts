// Fixes a terrain's scale, and where each layer's cells stand in it.

import { TileweldError } from "../../core/error.ts";
import { boxAround, boxAt } from "../../geometry/box.ts";
import { boxOfCells, cellOutline, isOrthogonal, type Lattice } from "../../geometry/lattice.ts";
import type { Point } from "../../geometry/point.ts";
import type { SourceLayer, SourceMap } from "../../rules/grid-map.ts";
import type { Settings } from "../../rules/options.ts";
import { type Scale, unitsPerPixelFor } from "../model/scale.ts";

/** Twice Box2D's linear slop. */
const MIN_TILE_METERS = 0.01;
const MAX_TILE_METERS = 1e6;

export class Layout {
  readonly scale: Scale;
  /** A grid or a CSV map counts in cells, and the option `tileSize` stretches them to pixels. */
  readonly #stretchX: number;
  readonly #stretchY: number;

  /** Takes the lattice and the size of the layer whose cells the terrain counts. */
  constructor(map: SourceMap, main: Lattice, size: SourceLayer["size"], settings: Settings) {
    if (settings.tileSize && map.tileWidth !== undefined) {
      throw new TileweldError("invalid-option", `tileSize is for grids and CSV; ${map.source} states its own`);
    }
    this.#stretchX = settings.tileSize?.width ?? 1;
    this.#stretchY = settings.tileSize?.height ?? 1;
    const isUpright = isOrthogonal(main);
    const width = (isUpright ? main.columnStep[0] : (map.tileWidth ?? 1)) * this.#stretchX;
    const height = (isUpright ? main.rowStep[1] : (map.tileHeight ?? 1)) * this.#stretchY;
    // Chunks start at the layer's top-left, which on an isometric map is not where its first cell is.
    const box = isUpright
      ? undefined
      : boxOfCells(main, boxAt(0, 0, size?.width || 1, size?.height || 1), boxAround(cellOutline(main)));
    const left = (box?.minX ?? main.x) * this.#stretchX;
    const top = (box?.minY ?? main.y) * this.#stretchY;
    this.scale = scaleOf(width, height, settings, left, top);
  }

  toUnits({ x, y, columnStep, rowStep, stagger }: Lattice): Lattice {
    const { unitsPerPixel, originX, originY } = this.scale;
    const toX = (pixels: number): number => Math.round(pixels * this.#stretchX * unitsPerPixel) + 0;
    const toY = (pixels: number): number => Math.round(pixels * this.#stretchY * unitsPerPixel) + 0;
    return {
      x: toX(x) - originX,
      y: toY(y) - originY,
      columnStep: [toX(columnStep[0]), toY(columnStep[1])],
      rowStep: [toX(rowStep[0]), toY(rowStep[1])],
      stagger: stagger && { ...stagger, shift: toX(stagger.shift), outline: stagger.outline.map(toX) },
    };
  }
}

/** For cells of this size in pixels, whose top-left corner is at the pixel (`left`, `top`). */
function scaleOf(width: number, height: number, settings: Settings, left: number, top: number): Scale {
  const { pixelsPerMeter, yUp, origin } = settings;
  checkTileMeters(width, height, pixelsPerMeter ?? width, width === 1 && !settings.tileSize);
  // Stretched so that a tile of any fractional size is a whole number of units.
  const rough = unitsPerPixelFor(Math.max(width, height));
  const unitsPerPixel = Number.isInteger(rough * width) ? rough : Math.round(rough * width) / width;
  const cellWidth = Math.round(width * unitsPerPixel);
  return {
    unitsPerPixel,
    unitsPerMeter: pixelsPerMeter === undefined ? cellWidth : unitsPerPixel * pixelsPerMeter,
    cellWidth,
    cellHeight: Math.round(height * unitsPerPixel),
    originX: Math.round(left * unitsPerPixel) + 0,
    originY: Math.round(top * unitsPerPixel) + 0,
    yUp,
    worldX: origin?.x ?? 0,
    worldY: origin?.y ?? 0,
  };
}

/** The column and row of `grid` that are cell (0, 0) of `layer`, if all their cells line up. Both are in units. */
export function cellOffset(grid: Lattice, layer: Lattice): Point | undefined {
  const column = (layer.x - grid.x) / grid.columnStep[0];
  const row = (layer.y - grid.y) / grid.rowStep[1];
  const isSamePlace = grid.x === layer.x && grid.y === layer.y;
  if (!isSamePlace && !(isOrthogonal(grid) && Number.isInteger(column) && Number.isInteger(row))) return undefined;
  if (grid !== layer && stepsOf(grid) !== stepsOf(layer)) return undefined;
  return isSamePlace ? { x: 0, y: 0 } : { x: column, y: row };
}

function stepsOf({ columnStep, rowStep, stagger }: Lattice): string {
  return `${columnStep} ${rowStep} ${stagger ? JSON.stringify(stagger) : ""}`;
}

function checkTileMeters(width: number, height: number, pixelsPerMeter: number, isOnePixel: boolean): void {
  const [shorter, longer] = [Math.min(width, height) / pixelsPerMeter, Math.max(width, height) / pixelsPerMeter];
  if (shorter >= MIN_TILE_METERS && longer <= MAX_TILE_METERS) return;
  throw new TileweldError(
    "invalid-option",
    `at ${pixelsPerMeter} pixelsPerMeter a ${width}×${height} px tile is ${shorter} m; Box2D needs from ` +
      `${MIN_TILE_METERS} to ${MAX_TILE_METERS} m${isOnePixel ? ". Give the tile's size in pixels as tileSize" : ""}`,
  );
}
