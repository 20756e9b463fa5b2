// A shape's world coordinates, as engines take them: relative to the body.
import type { BoxShape, ChainShape } from "../terrain/shape.ts";
import type { Point } from "./engine.ts";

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

/** The two ghost points of an open chain. */
export function localGhosts({ before, after }: ChainShape, origin: Point): [before: Point, after: Point] {
  if (!before || !after) throw new Error("an open chain lacks its ghost points");
  return [localPoint(before[0], before[1], origin), localPoint(after[0], after[1], origin)];
}
