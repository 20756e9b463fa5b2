// Makes a run of welded pieces fit for Box2D, which cannot hold a segment shorter than its linear slop.

import type { Point, Run } from "../geometry/cut.ts";
import { distanceBetween, turnAt } from "../geometry/ring.ts";
import { PROBE } from "./labels.ts";

export const MIN_SEGMENT_METERS = 0.006;

/** Removes corners that make a segment too short, or that rounding made. Returns whether anything is left. */
export function tidyRun({ points, before, after }: Run, shortest: number): boolean {
  const fixedEnds = before ? 2 : 0;
  for (let removed = true; removed; ) {
    removed = false;
    for (let at = fixedEnds; at < points.length - fixedEnds && points.length >= 6; at += 2) {
      const previous = (at || points.length) - 2;
      const next = (at + 2) % points.length;
      const across = distanceBetween(points, previous, next);
      const nearest = Math.min(across, distanceBetween(points, previous, at), distanceBetween(points, at, next));
      if (nearest >= shortest && Math.abs(turnAt(points, previous, at, next)) > PROBE * across) continue;
      points.splice(at, 2);
      removed = true;
    }
  }
  if (!before || !after) return points.length >= 6;
  if (distanceBetween(points, 0, 2) < shortest) return false;
  straightenNearGhost(before, points, 0, 2, shortest);
  straightenNearGhost(after, points, points.length - 2, points.length - 4, shortest);
  return true;
}

/** A ghost too near its end point has no direction worth keeping, so it goes straight on instead. */
function straightenNearGhost(ghost: Point, points: number[], end: number, inner: number, shortest: number): void {
  if (Math.hypot(ghost[0] - points[end], ghost[1] - points[end + 1]) >= shortest) return;
  ghost[0] = 2 * points[end] - points[inner];
  ghost[1] = 2 * points[end + 1] - points[inner + 1];
}
