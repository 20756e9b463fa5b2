// Checks a query's arguments, and converts them from world units to the model's.

import { checkFinite } from "../../core/arguments.ts";
import { describe, TileweldError } from "../../core/error.ts";
import type { Point } from "../../geometry/ring.ts";
import { fromWorldX, fromWorldY, type Scale } from "../model/scale.ts";
import { TOUCH } from "../model/tolerances.ts";
import type { Motion } from "./sweep.ts";

/** In cells. */
const MAX_BOX_SIDE = 4096;
/** In units. Nothing lies this far out, and beyond it a number no longer counts whole cells. */
const FAR = 2 ** 51;

export interface Vector {
  readonly x: number;
  readonly y: number;
}

export function unitsX(scale: Scale, x: number): number {
  checkFinite(x, "x");
  return Math.min(Math.max(fromWorldX(scale, x), -FAR), FAR);
}

export function unitsY(scale: Scale, y: number): number {
  checkFinite(y, "y");
  return Math.min(Math.max(fromWorldY(scale, y), -FAR), FAR);
}

export function toHalfSize({ unitsPerMeter, cellWidth, cellHeight }: Scale, width: number, height: number): Point {
  checkFinite(width, "width", 0);
  checkFinite(height, "height", 0);
  if (Math.max(width / cellWidth, height / cellHeight) * unitsPerMeter > MAX_BOX_SIDE * (1 + Number.EPSILON)) {
    throw new TileweldError("limit-exceeded", `a ${width}×${height} box is over ${MAX_BOX_SIDE} tiles a side`);
  }
  // A box with no width still has an inside, which no face's end slips through.
  const least = width + height > 0 ? 2 * TOUCH : 0;
  return [Math.max((width * unitsPerMeter) / 2, least), Math.max((height * unitsPerMeter) / 2, least)];
}

export function toMotion(
  scale: Scale,
  x: number,
  y: number,
  width: number,
  height: number,
  toX: number,
  toY: number,
): Motion {
  checkFinite(x, "x");
  checkFinite(y, "y");
  checkFinite(toX, "toX");
  checkFinite(toY, "toY");
  const [halfWidth, halfHeight] = toHalfSize(scale, width, height);
  const [fromX, fromY] = [fromWorldX(scale, x), fromWorldY(scale, y)];
  const [dx, dy] = [fromWorldX(scale, toX) - fromX, fromWorldY(scale, toY) - fromY];
  if (!(Math.max(Math.abs(fromX), Math.abs(fromY)) <= FAR && Math.max(Math.abs(dx), Math.abs(dy)) <= FAR ** 2)) {
    const limit = "it must start within 2^32 tiles of the map, and be at most 2^83 tiles long";
    throw new TileweldError("limit-exceeded", `cannot cast from (${x}, ${y}) to (${toX}, ${toY}): ${limit}`);
  }
  return { x: fromX, y: fromY, dx, dy, halfWidth, halfHeight };
}

/** A unit vector with y down, or undefined for one of no length. */
export function toNormal({ yUp }: Scale, normal: Vector | Readonly<Point>): Point | undefined {
  if (typeof normal !== "object" || normal === null) {
    throw new TileweldError("invalid-argument", `normal must be { x, y } or [x, y], not ${describe(normal)}`);
  }
  const [x, y] = "x" in normal ? [normal.x, normal.y] : normal;
  checkFinite(x, "normal.x");
  checkFinite(y, "normal.y");
  const length = Math.hypot(x, y);
  return length > 0 ? [x / length, (yUp ? -y : y) / length] : undefined;
}
