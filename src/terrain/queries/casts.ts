// Rays and box casts, from their arguments to their hit.

import { lengthOf } from "../../geometry/ring.ts";
import { DRAWN, type Piece, SENSOR, SOLID } from "../model/model.ts";
import { fromWorldX, fromWorldY, toWorldX, toWorldY } from "../model/scale.ts";
import { castThroughCells, cellStop } from "./cell-ray.ts";
import { hitBehind, hitOf, nearestPiece, type TileHit, tileOfPiece } from "./hits.ts";
import type { Obstacles } from "./obstacles.ts";
import { type Motion, type Stop, sweep } from "./sweep.ts";
import { toMotion, type Vector } from "./units.ts";

export interface CastHit extends TileHit {
  /** Where the ray, or the box's centre, stops. */
  readonly x: number;
  readonly y: number;
  /** A unit vector out of the surface. From inside a solid, it points back along the cast. */
  readonly normal: Vector;
  /** The share of the way that was free, from 0 to 1. */
  readonly fraction: number;
}

export function castRay(obstacles: Obstacles, x: number, y: number, toX: number, toY: number): CastHit | undefined {
  const { model } = obstacles;
  const { scale } = model;
  const { cellWidth, cellHeight, unitsPerMeter } = scale;
  const down = scale.yUp ? -1 : 1;
  const dx = toX - x;
  const dy = toY - y;
  const isValid = Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(toX) && Number.isFinite(toY);
  const outcome =
    isValid && obstacles.pieceTraits === 0
      ? castThroughCells(
          model,
          fromWorldX(scale, x) / cellWidth,
          fromWorldY(scale, y) / cellHeight,
          (dx * unitsPerMeter) / cellWidth,
          (down * dy * unitsPerMeter) / cellHeight,
          obstacles.traits & DRAWN,
        )
      : "unsure";
  if (outcome !== "hit") return outcome === "clear" ? undefined : castBox(obstacles, x, y, 0, 0, toX, toY);

  const { fraction, column, row, normalX, normalY } = cellStop;
  const length = fraction === 0 ? lengthOf(dx, dy) || 1 : 0;
  return hitAt(
    // The face's own coordinate is exact.
    normalX === 0 ? x + fraction * dx : toWorldX(scale, (normalX > 0 ? column + 1 : column) * cellWidth),
    normalY === 0 ? y + fraction * dy : toWorldY(scale, (normalY > 0 ? row + 1 : row) * cellHeight),
    fraction === 0 ? { x: 0 - dx / length, y: 0 - dy / length } : { x: normalX, y: normalY * down + 0 },
    fraction,
    tileOfPiece(model, cellStop.piece as Piece, column, row, 0),
  );
}

export function castBox(
  obstacles: Obstacles,
  x: number,
  y: number,
  width: number,
  height: number,
  toX: number,
  toY: number,
): CastHit | undefined {
  const { scale } = obstacles.model;
  const motion = toMotion(scale, x, y, width, height, toX, toY);
  const stop = sweep(obstacles, motion);
  if (!stop) return undefined;

  const { fraction, face } = stop;
  const length = lengthOf(stop.normalX, stop.normalY) || 1;
  const normalX = stop.normalX / length + 0;
  const normalY = stop.normalY / length + 0;
  let stopX = motion.x + fraction * motion.dx;
  let stopY = motion.y + fraction * motion.dy;
  // Against a level or upright side, the place is known exactly.
  if (face && fraction > 0 && normalY === 0)
    stopX = normalX * (Math.max(normalX * face.x0, normalX * face.x1) + motion.halfWidth);
  if (face && fraction > 0 && normalX === 0)
    stopY = normalY * (Math.max(normalY * face.y0, normalY * face.y1) + motion.halfHeight);
  return hitAt(
    fraction === 0 || motion.dx === 0 ? x : toWorldX(scale, stopX),
    fraction === 0 || motion.dy === 0 ? y : toWorldY(scale, stopY),
    { x: normalX, y: scale.yUp ? 0 - normalY : normalY },
    fraction,
    tileOfStop(obstacles, motion, stop, stopX, stopY),
  );
}

function tileOfStop(
  obstacles: Obstacles,
  motion: Motion,
  { face, normalX, normalY }: Stop,
  x: number,
  y: number,
): TileHit {
  const { model } = obstacles;
  const [outX, outY] = [Math.sign(normalX), Math.sign(normalY)];
  if (face) return hitBehind(model, face, x - outX * motion.halfWidth, y - outY * motion.halfHeight);
  const accepts = ({ material }: Piece): boolean => obstacles.accepts(material);
  return hitOf(
    model,
    nearestPiece(model, x - outX, y - outY, obstacles.traits & (SOLID | SENSOR), accepts),
    x - outX,
    y - outY,
  );
}

/** Spreading the tile would take as long as a whole ray. */
function hitAt(x: number, y: number, normal: Vector, fraction: number, tile: TileHit): CastHit {
  const { column, row, grid, material, value, layer, level, object, properties } = tile;
  return {
    x,
    y,
    normal,
    fraction,
    column,
    row,
    grid,
    material,
    value,
    layer,
    level,
    object,
    class: tile.class,
    properties,
  };
}
