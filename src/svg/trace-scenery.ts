// Scenery is what a map has and a terrain did not take. Drawn under the shapes, it shows a missing floor at once.

import { checkTerrain } from "../core/arguments.ts";
import { describe, TileweldError } from "../core/error.ts";
import { boxAround } from "../geometry/box.ts";
import { cellOriginX, cellOriginY, cellOutline, type Lattice } from "../geometry/lattice.ts";
import { traceOutlines } from "../grid/trace-outlines.ts";
import type { Figure, MapObject, ObjectLayer, TileLayer } from "../rules/tile-map.ts";
import { cornersOfFigure } from "../terrain/read/figures.ts";
import type { Terrain } from "../terrain/terrain.ts";

export interface Scenery {
  /** How many of the layer's tiles or objects do not collide. */
  readonly count: number;
  /** Their outlines, as x0, y0, x1, y1, … in map pixels. Fill them by the non-zero rule. */
  readonly rings: readonly number[][];
  /** Their polylines. */
  readonly lines: readonly number[][];
}

/** In pixels. */
const CURVE_TOLERANCE = 0.1;
/** Places in a cell, as shares of its size. Every named tile shape holds one of them. */
const PROBES = [0.5, 0.5, 0.1, 0.1, 0.9, 0.1, 0.9, 0.9, 0.1, 0.9];
/** A tile is looked for in this many of its cells, since an edit may have taken it out of some. */
const SAMPLES = 8;

/** The outlines of all on a layer that does not collide in `terrain`, or of all on it. It throws if the layer is damaged. */
export function traceScenery(layer: TileLayer | ObjectLayer, terrain?: Terrain): Scenery {
  if (typeof layer !== "object" || layer === null || !("objects" in layer || "lattice" in layer)) {
    throw new TileweldError("invalid-argument", `traceScenery takes a layer of a map, not ${describe(layer)}`);
  }
  if (terrain !== undefined) checkTerrain(terrain, "traceScenery");
  const isChosen = terrain?.report.layers.some(({ path, level }) => path === layer.path && level === layer.level);
  const collider = isChosen ? terrain : undefined;
  return "objects" in layer ? traceObjects(layer, collider) : traceTiles(layer, collider);
}

function traceObjects(layer: ObjectLayer, terrain: Terrain | undefined): Scenery {
  const objects = layer.objects.filter((object) => object.figures.length > 0 && !(terrain && isIn(terrain, object)));
  const figures = objects.flatMap((object) => object.figures);
  return {
    count: objects.length,
    rings: figures.filter(({ type }) => type !== "polyline").map(cornersOf),
    lines: figures.filter(({ type }) => type === "polyline").map(cornersOf),
  };
}

function isIn(terrain: Terrain, { id }: MapObject): boolean {
  try {
    return terrain.isObjectEnabled(id);
  } catch (error) {
    if (error instanceof TileweldError) return false;
    throw error;
  }
}

function traceTiles(layer: TileLayer, terrain: Terrain | undefined): Scenery {
  const grid = layer.toGrid();
  const colliding = terrain ? collidingValues(layer, terrain) : new Set<number>();
  const cells = new Uint16Array(grid.cells.length);
  let count = 0;
  forEachCell(layer, (value, column, row) => {
    if (colliding.has(value)) return;
    cells[(row - grid.row) * grid.width + column - grid.column] = 1;
    count++;
  });
  if (count === 0) return { count, rings: [], lines: [] };

  const lattice = latticeOf(layer, terrain);
  const rings: number[][] = [];
  if (lattice.stagger) {
    forEachCell(layer, (value, column, row) => {
      if (!colliding.has(value)) rings.push(placed(cellOutline(lattice), lattice, column, row));
    });
  } else {
    for (const { points } of traceOutlines({ width: grid.width, height: grid.height, cells })) {
      const place = (_: number, at: number): number =>
        (at & 1 ? cellOriginY : cellOriginX)(lattice, grid.column + points[at & ~1], grid.row + points[at | 1]);
      rings.push(Array.from(points, place));
    }
  }
  return { count, rings, lines: [] };
}

/** The cell values that the terrain reports where the layer has them. */
function collidingValues(layer: TileLayer, terrain: Terrain): Set<number> {
  const lattice = latticeOf(layer, terrain);
  const { minX, minY, maxX, maxY } = boxAround(cellOutline(lattice));
  const inCell = PROBES.map((share, at) => (at & 1 ? minY + share * (maxY - minY) : minX + share * (maxX - minX)));
  const colliding = new Set<number>();
  const tries = new Map<number, number>();
  let count = 0;
  forEachCell(layer, (value, column, row) => {
    count++;
    const tried = tries.get(value) ?? 0;
    if (tried === SAMPLES || colliding.has(value)) return;
    tries.set(value, tried + 1);
    const probes = placed([...inCell, ...(layer.tileOf(value)?.figures ?? []).flatMap(probesOf)], lattice, column, row);
    for (let at = 0; at < probes.length && !colliding.has(value); at += 2) {
      const { x, y } = terrain.toWorld(probes[at], probes[at + 1]);
      if (terrain.tilesAt(x, y).some((hit) => hit.layer === layer.path && hit.value === value)) colliding.add(value);
    }
  });
  const isWhole = terrain.report.layers.some(
    (chosen) => chosen.path === layer.path && chosen.level === layer.level && chosen.count === count && !chosen.ignored,
  );
  return isWhole && colliding.size > 0 ? new Set(tries.keys()) : colliding;
}

/** Points on a line, or inside a figure: a polygon holds the middle of some three corners in a row. */
function probesOf(figure: Figure): number[] {
  const corners = cornersOf(figure);
  if (figure.type === "polyline") return corners;
  return corners.map(
    (value, at) => (value + corners[(at + 2) % corners.length] + corners[(at + 4) % corners.length]) / 3,
  );
}

function forEachCell({ blocks }: TileLayer, visit: (value: number, column: number, row: number) => void): void {
  for (const { column, row, width, values } of blocks) {
    for (let at = 0; at < values.length; at++) {
      if (values[at] !== 0) visit(values[at], column + (at % width), row + Math.floor(at / width));
    }
  }
}

/** The cells of a CSV file have the size that the terrain was given. */
function latticeOf({ kind, lattice }: TileLayer, terrain: Terrain | undefined): Lattice {
  if (kind !== "grid" || !terrain) return lattice;
  const { tileWidth, tileHeight, pixelsPerMeter } = terrain;
  return { ...lattice, columnStep: [tileWidth * pixelsPerMeter, 0], rowStep: [0, tileHeight * pixelsPerMeter] };
}

function placed(points: readonly number[], lattice: Lattice, column: number, row: number): number[] {
  const origin = [cellOriginX(lattice, column, row), cellOriginY(lattice, column, row)];
  return points.map((value, at) => value + origin[at & 1]);
}

function cornersOf(figure: Figure): number[] {
  return [...cornersOfFigure(figure, CURVE_TOLERANCE)];
}
