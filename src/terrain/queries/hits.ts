// Which tile or object is at a point, or behind an edge.

import { squareAround } from "../../geometry/box.ts";
import { cellAt } from "../../geometry/lattice.ts";
import type { Point } from "../../geometry/point.ts";
import { lengthOf, nearestAlong, ringsHold } from "../../geometry/ring.ts";
import { distanceToSegment } from "../../geometry/segment.ts";
import { ROUNDING } from "../../geometry/smooth.ts";
import { type BoundaryEdge, compareBoundaryEdges } from "../boundary/edge.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import { piecesIn } from "../model/find-pieces.ts";
import { ANY, IRREGULAR, LINE, ONE_WAY, SENSOR, SOLID } from "../model/flags.ts";
import type { Model } from "../model/model.ts";
import { distanceToPiece, type Piece, type PlacedPiece, type Provenance, topFirst } from "../model/piece.ts";
import { offsetInBlock } from "../model/tile-grid.ts";
import type { EdgeIndex } from "./edge-index.ts";
import { isInsideSolid } from "./inside.ts";

export interface TileHit extends Provenance {
  /** The cell, as `setTile` counts them. For an object, the main grid's cell at that point. */
  readonly column: number;
  readonly row: number;
  /** Which grid the cell is of. It is 0 unless the map has layers whose cells do not line up with the first's. */
  readonly grid: number;
  readonly material: string;
}

/** In units. The piece behind an edge is looked for this far behind it. */
const PROBE = 2 * ROUNDING;
/** In units. The probe keeps this far from the edge's ends, so that it is still inside a sharp tip. */
const PROBE_INSET = 16 * PROBE;
/** A cosine: a contact's normal is within about 70° of its edge's. */
const LEAST_AGREEMENT = 1 / 3;

/**
 * What is at a point: first what stops bodies and then sensors, each the topmost first.
 * `hidden` has the pieces there that the model leaves out, since another layer covers them.
 */
export function hitsAt(index: EdgeIndex, x: number, y: number, hidden: readonly PlacedPiece[] = []): TileHit[] {
  return withoutRepeats(piecesAt(index, x, y, hidden)).map((placed) => hitOfPlaced(index.model, placed, x, y));
}

/** A tile or object of several figures is one hit for each of its materials. */
export function withoutRepeats(pieces: readonly PlacedPiece[]): PlacedPiece[] {
  const areOne = (a: PlacedPiece, b: PlacedPiece): boolean =>
    a.piece.source === b.piece.source && a.piece.material === b.piece.material && a.x === b.x && a.y === b.y;
  return pieces.filter((placed, at) => pieces.findIndex((other) => areOne(placed, other)) === at);
}

function piecesAt(index: EdgeIndex, x: number, y: number, hidden: readonly PlacedPiece[] = []): PlacedPiece[] {
  const { model } = index;
  const reach = model.tolerances.onLine;
  const near = piecesIn(model, squareAround(x, y, reach), ANY);
  const found = near
    .concat(hidden.filter(({ piece }) => !near.some((placed) => placed.piece === piece)))
    .filter((placed) => distanceToPiece(placed, x, y) <= (placed.piece.rings.length > 0 ? 0 : reach));
  if (!found.some(({ piece }) => piece.flags & SOLID) && isInsideSolid(index, x, y)) {
    found.push(nearestPiece(model, x, y, SOLID, () => true));
  }
  const sensorsLast = ({ piece }: PlacedPiece): number => (piece.flags & SENSOR ? 1 : 0);
  return found.sort((a, b) => sensorsLast(a) - sensorsLast(b) || topFirst(a, b));
}

/** What a contact touches. `normal` is a unit vector with y down. */
export function hitOfContact(index: EdgeIndex, x: number, y: number, normal: Point): TileHit | undefined {
  const { model } = index;
  const reach = model.tolerances.contact;
  let nearest: BoundaryEdge | undefined;
  let least = reach;
  for (const edge of index.near(squareAround(x, y, reach), SOLID | LINE | ONE_WAY).sort(compareBoundaryEdges)) {
    const dx = edge.x1 - edge.x0;
    const dy = edge.y1 - edge.y0;
    const agreement = (dy * normal.x - dx * normal.y) / lengthOf(dx, dy);
    // Of two edges at a corner, the one that agrees better wins.
    const distance = distanceToSegment(edge, x, y) - agreement * PROBE;
    if (agreement > LEAST_AGREEMENT && distance < least) [nearest, least] = [edge, distance];
  }
  if (nearest) return hitBehind(index, nearest, x, y);

  // It is with a sensor, or with an edge that lies under another solid.
  const behind = [reach / 2, reach / 16, reach].flatMap((depth) => {
    const probe = { x: x - normal.x * depth, y: y - normal.y * depth };
    return piecesAt(index, probe.x, probe.y).map((placed) => ({ placed, probe }));
  });
  const best = behind.find(({ placed }) => !(placed.piece.flags & SENSOR)) ?? behind[0];
  return best && hitOfPlaced(model, best.placed, best.probe.x, best.probe.y);
}

/** The tile or object behind the point of an edge that is nearest to (x, y). */
export function hitBehind(index: EdgeIndex, edge: BoundaryEdge, x: number, y: number): TileHit {
  const { model } = index;
  const dx = edge.x1 - edge.x0;
  const dy = edge.y1 - edge.y0;
  const depth = PROBE / lengthOf(dx, dy);
  const inset = Math.min((depth * PROBE_INSET) / PROBE, 0.5);
  const along = Math.min(Math.max(nearestAlong(edge.x0, edge.y0, dx, dy, x, y), inset), 1 - inset);
  const probeX = edge.x0 + along * dx - depth * dy;
  const probeY = edge.y0 + along * dy + depth * dx;

  // Among full cells and regular slopes, the cell tells.
  const { cellWidth, cellHeight } = model.scale;
  const column = Math.floor(probeX / cellWidth) | 0;
  const row = Math.floor(probeY / cellHeight) | 0;
  const { flags, cells } = index.chunkAt(column, row);
  const { solid } = model.tileGrids[0].stacks[cells[offsetInBlock(column, row)]];
  const isOfCell = edge.flags === SOLID && !(flags & IRREGULAR) && solid?.material === edge.material;
  if (isOfCell && (solid.isFull || ringsHold(solid.rings, probeX - column * cellWidth, probeY - row * cellHeight))) {
    return hitOfPiece(model, solid, column, row, 0);
  }
  // A ladder's top is a one-way edge with a sensor behind it.
  const wanted = edge.flags === ONE_WAY ? ONE_WAY | SENSOR : edge.flags;
  const accept = ({ material }: Piece): boolean => material === edge.material;
  // The piece behind an edge is within a hairline of it. If only one is that near, its corners need not be read.
  const near = piecesIn(model, squareAround(probeX, probeY, 2 * model.tolerances.hairline), wanted);
  const behind =
    near.length === 1 && accept(near[0].piece) ? near[0] : nearestPiece(model, probeX, probeY, wanted, accept);
  return hitOfPlaced(model, behind, probeX, probeY);
}

/**
 * The topmost piece that holds the point. On a filler or a ramp none does, and the nearest stands in.
 * The point must be in or on the boundary of something that is accepted.
 */
export function nearestPiece(
  model: Model,
  x: number,
  y: number,
  flags: number,
  accept: (piece: Piece) => boolean,
): PlacedPiece {
  const { hairline, ramp } = model.tolerances;
  for (let reach = 1; reach < CHUNK_SIDE * ramp; reach = Math.max(4 * reach, 2 * hairline)) {
    let nearest: PlacedPiece | undefined;
    let least = Infinity;
    for (const placed of piecesIn(model, squareAround(x, y, reach), flags)) {
      const distance = accept(placed.piece) ? distanceToPiece(placed, x, y) : Infinity;
      if (distance < least || (nearest && distance === least && topFirst(placed, nearest) < 0)) {
        nearest = placed;
        least = distance;
      }
    }
    if (nearest && least <= reach) return nearest;
  }
  throw new Error("the boundary has an edge with no piece behind it");
}

/** An object has no cell of its own, and takes the one at (x, y). */
export function hitOfPlaced(model: Model, { piece, cell }: PlacedPiece, x: number, y: number): TileHit {
  const { column, row } = cell ?? cellAt(model.tileGrids[0].lattice, x, y);
  return hitOfPiece(model, piece, column, row, cell?.grid ?? 0);
}

export function hitOfPiece(
  { materials }: Model,
  { material, source }: Piece,
  column: number,
  row: number,
  grid: number,
): TileHit {
  const { value, layer, level, object, properties } = source;
  return {
    column,
    row,
    grid,
    material: materials[material].name,
    value,
    layer,
    level,
    object,
    class: source.class,
    properties,
  };
}
