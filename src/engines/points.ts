// Points and directions, and a shape's points in the forms that engines take.

import { type Box, boxAround } from "../geometry/box.ts";
import type { Point } from "../geometry/point.ts";
import type { BoxShape, OpenChain } from "../terrain/shape.ts";
import type { Motion } from "./engine.ts";

export function subtract(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

/** Where x0, y0, x1, y1, … lie on an unturned body that stands at `origin`. */
export function localPoints(points: readonly number[], origin: Point): Point[] {
  const local: Point[] = [];
  for (let i = 0; i < points.length; i += 2) local.push({ x: points[i] - origin.x, y: points[i + 1] - origin.y });
  return local;
}

export function localCenter({ x, y, width, height }: BoxShape, origin: Point): Point {
  return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y };
}

export function localGhosts({ before, after }: OpenChain, origin: Point): Point[] {
  return localPoints([before[0], before[1], after[0], after[1]], origin);
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

/** How far `point` lies from `base` along `normal`. */
export function heightOver(point: Point, base: Point, normal: Point): number {
  return (point.x - base.x) * normal.x + (point.y - base.y) * normal.y;
}

export function turn({ x, y }: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function scale({ x, y }: Point, factor: number): Point {
  return { x: x * factor, y: y * factor };
}

/** Copies what may be an engine's own vectors. */
export function motion(center: Point, velocity: Point, spin: number): Motion {
  return { x: center.x, y: center.y, velocity: copyPoint(velocity), spin };
}

/** The velocity of another point of the same body. */
export function velocityAt({ x, y, velocity, spin }: Motion, point: Point): Point {
  return { x: velocity.x - spin * (point.y - y), y: velocity.y + spin * (point.x - x) };
}

export function boxAroundPoints(points: readonly Point[]): Box {
  return boxAround(points.flatMap(({ x, y }) => [x, y]));
}

/** From an engine's two corners, less the `skin` that it has added on each side. */
export function boxBetween(min: Point, max: Point, skin = 0): Box {
  return { minX: min.x + skin, minY: min.y + skin, maxX: max.x - skin, maxY: max.y - skin };
}

export function copyPoint({ x, y }: Point): Point {
  return { x, y };
}
