// A shape's points, in the forms that engines take.
import type { BoxShape, ChainShape, Shape } from "../terrain/shape.ts";
import type { Point } from "./engine.ts";

type Pair = readonly [x: number, y: number];

/** x0, y0, x1, y1, … A circle gives its bounding square. */
export function cornersOf(shape: Shape): readonly number[] {
  if (shape.type === "chain" || shape.type === "polygon") return shape.points;
  const radius = shape.type === "circle" ? shape.radius : 0;
  const minX = shape.x - radius;
  const minY = shape.y - radius;
  const maxX = shape.x + (shape.type === "box" ? shape.width : radius);
  const maxY = shape.y + (shape.type === "box" ? shape.height : radius);
  return [minX, minY, maxX, minY, maxX, maxY, minX, maxY];
}

export function ghostsOf({ before, after }: ChainShape): [before: Pair, after: Pair] {
  if (!before || !after) throw new Error("an open chain lacks its ghost points");
  return [before, after];
}

/** Relative to a body at `origin`. */
export function localPoint(x: number, y: number, origin: Point): Point {
  return { x: x - origin.x, y: y - origin.y };
}

export function localPoints(points: readonly number[], origin: Point): Point[] {
  const local: Point[] = [];
  for (let i = 0; i < points.length; i += 2) local.push(localPoint(points[i], points[i + 1], origin));
  return local;
}

export function localCenter(box: BoxShape, origin: Point): Point {
  return localPoint(box.x + box.width / 2, box.y + box.height / 2, origin);
}

export function localGhosts(chain: ChainShape, origin: Point): [before: Point, after: Point] {
  const [before, after] = ghostsOf(chain);
  return [localPoint(before[0], before[1], origin), localPoint(after[0], after[1], origin)];
}
