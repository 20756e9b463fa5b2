// Which tile or object is at a point, or behind a face.

import { squareAround } from "../../geometry/box.ts";
import { lengthOf, nearestAlong, type Point } from "../../geometry/ring.ts";
import { ROUNDING } from "../../geometry/smooth.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import { cellAt } from "../model/lattice.ts";
import {
  ANY,
  LINE,
  type Model,
  ONE_WAY,
  type Piece,
  type Placed,
  type Provenance,
  SENSOR,
  SOLID,
} from "../model/model.ts";
import { distanceToPiece, piecesIn, topFirst } from "../model/pieces.ts";
import type { Face, Faces } from "./faces.ts";

export interface TileHit extends Provenance {
  /** The cell, as `setTile` counts them. For an object, the main grid's cell at that point. */
  readonly column: number;
  readonly row: number;
  /** Which grid the cell is of. It is 0 unless the map has layers whose cells do not line up with the first's. */
  readonly grid: number;
  readonly material: string;
}

/** How far a probe stands from a face. */
const PROBE = 2 * ROUNDING;
/** A contact's normal is within about 70° of its face's. */
const LEAST_AGREEMENT = 1 / 3;

/** The pieces at a point: those that stop bodies, and then sensors, each the topmost first. */
export function piecesAt(faces: Faces, x: number, y: number, also: readonly Placed[] = []): Placed[] {
  const { model } = faces;
  const reach = model.tolerances.contact / 60;
  const near = piecesIn(model, squareAround(x, y, reach), ANY);
  const found = near
    .concat(also.filter(({ piece }) => !near.some((placed) => placed.piece === piece)))
    .filter((placed) => distanceToPiece(placed, x, y) <= (placed.piece.rings.length > 0 ? 0 : reach));
  if (!found.some(({ piece }) => piece.traits & SOLID) && faces.isSolid(x, y)) {
    found.push(nearestPiece(model, x, y, SOLID, () => true));
  }
  return found.sort(
    (a, b) => Number((a.piece.traits & SENSOR) > 0) - Number((b.piece.traits & SENSOR) > 0) || topFirst(a, b),
  );
}

/** What a contact touches. `normal` is a unit vector with y down. */
export function hitOfContact(faces: Faces, x: number, y: number, [normalX, normalY]: Point): TileHit | undefined {
  const { model } = faces;
  const reach = model.tolerances.contact;
  let nearest: Face | undefined;
  let least = reach;
  for (const face of faces.near(squareAround(x, y, reach), SOLID | LINE | ONE_WAY)) {
    const [dx, dy] = [face.x1 - face.x0, face.y1 - face.y0];
    const agreement = (dy * normalX - dx * normalY) / lengthOf(dx, dy);
    const along = nearestAlong(face.x0, face.y0, dx, dy, x, y);
    // Of two faces at a corner, the one that agrees better wins.
    const distance = lengthOf(face.x0 + along * dx - x, face.y0 + along * dy - y) - agreement * PROBE;
    if (agreement > LEAST_AGREEMENT && distance < least) [nearest, least] = [face, distance];
  }
  if (nearest) return hitBehind(model, nearest, x, y);

  // It is with a sensor, or with a face that lies under another solid.
  const behind = [reach / 2, reach / 16, reach].flatMap((depth) => {
    const [probeX, probeY] = [x - normalX * depth, y - normalY * depth];
    return piecesAt(faces, probeX, probeY).map((placed) => ({ placed, probeX, probeY }));
  });
  const best = behind.find(({ placed }) => !(placed.piece.traits & SENSOR)) ?? behind[0];
  return best && hitOf(model, best.placed, best.probeX, best.probeY);
}

/** The piece behind the point of a face that is nearest to (x, y). */
export function hitBehind(model: Model, face: Face, x: number, y: number): TileHit {
  const [dx, dy] = [face.x1 - face.x0, face.y1 - face.y0];
  const inset = Math.min(PROBE / lengthOf(dx, dy), 0.5);
  const along = Math.min(Math.max(nearestAlong(face.x0, face.y0, dx, dy, x, y), inset), 1 - inset);
  const [probeX, probeY] = [face.x0 + along * dx - inset * dy, face.y0 + along * dy + inset * dx];
  const placed = nearestPiece(model, probeX, probeY, face.traits, ({ material }) => material === face.material);
  return hitOf(model, placed, probeX, probeY);
}

/**
 * The topmost that holds the point. On a filler or a ramp none does, and the nearest stands in.
 * The point must be in or on the boundary of something that is accepted.
 */
export function nearestPiece(
  model: Model,
  x: number,
  y: number,
  traits: number,
  accept: (piece: Piece) => boolean,
): Placed {
  const { hairline, ramp } = model.tolerances;
  for (let reach = 1; reach < CHUNK_SIDE * ramp; reach = Math.max(4 * reach, 2 * hairline)) {
    let nearest: Placed | undefined;
    let least = Infinity;
    for (const placed of piecesIn(model, squareAround(x, y, reach), traits)) {
      const distance = accept(placed.piece) ? distanceToPiece(placed, x, y) : Infinity;
      if (distance < least || (nearest && distance === least && topFirst(placed, nearest) < 0)) {
        nearest = placed;
        least = distance;
      }
    }
    if (nearest && least <= reach) return nearest;
  }
  throw new Error("the boundary has a face with no piece behind it");
}

export function hitOf(model: Model, { piece, cell }: Placed, x: number, y: number): TileHit {
  const { column, row } = cell ?? cellAt(model.sheets[0].lattice, x, y);
  return tileOfPiece(model, piece, column, row, cell?.grid ?? 0);
}

export function tileOfPiece(
  { roles }: Model,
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
    material: roles[material].name,
    value,
    layer,
    level,
    object,
    class: source.class,
    properties,
  };
}
