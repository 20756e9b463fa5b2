// Makes runs of welded pieces fit for Box2D, which cannot hold a segment shorter than its linear slop, and smooths
// the hairline steps that a body would catch on.

import type { Point, Run } from "../../geometry/cut.ts";
import { distanceBetween, lengthOf, type Points, turnAt } from "../../geometry/ring.ts";
import type { Scale } from "../model/scale.ts";
import { PROBE } from "./labels.ts";

export const MIN_SEGMENT_METERS = 0.006;
/** A step is smoothed into a side that is at least this many times as long. */
const STEP_RUN = 4;

/** Takes runs in the order that they were cut. One too short to keep is handed to its neighbour, to leave no gap. */
export function tidyRuns(runs: readonly Run[], scale: Scale): Run[] {
  const shortest = MIN_SEGMENT_METERS * scale.unitsPerMeter;
  const step = Math.max(scale.hairline, shortest);
  const isStub = ({ points }: Run, length: number): boolean =>
    points.length < 6 && distanceBetween(points, 0, 2) < length;

  const joined: Run[] = [];
  for (let run of runs) {
    removeCorners(run, shortest, step);
    const last = joined.at(-1);
    if (last && leadsInto(last, run) && (isStub(last, step) || isStub(run, step))) {
      const { label } = isStub(run, step) ? last : run;
      run = { label, points: last.points.concat(run.points.slice(2)), before: last.before, after: run.after };
      removeCorners(run, shortest, step);
      joined.pop();
    }
    joined.push(run);
  }

  const kept = joined.filter((run) => (run.before ? !isStub(run, shortest) : run.points.length >= 6));
  for (const { points, before, after } of kept) {
    if (before) straightenNearGhost(before, points, 0, 2, step);
    if (after) straightenNearGhost(after, points, points.length - 2, points.length - 4, step);
  }
  return kept;
}

function leadsInto({ points, after }: Run, next: Run): boolean {
  return !!after && !!next.before && points.at(-2) === next.points[0] && points.at(-1) === next.points[1];
}

/** Removes corners that make a segment too short, that rounding made, or that make a step lower than `step`. */
function removeCorners(run: Run, shortest: number, step: number): void {
  const { points } = run;
  const fixedEnds = run.before ? 2 : 0;
  for (let removed = true; removed; ) {
    removed = false;
    for (let at = fixedEnds; at < points.length - fixedEnds && points.length >= 6; at += 2) {
      const previous = (at || points.length) - 2;
      const next = (at + 2) % points.length;
      const across = distanceBetween(points, previous, next);
      const nearest = Math.min(across, distanceBetween(points, previous, at), distanceBetween(points, at, next));
      const isNeedless =
        nearest < shortest ||
        Math.abs(turnAt(points, previous, at, next)) <= PROBE * across ||
        (nearest < step && (isStep(run, at, 2, step) || isStep(run, at, -2, step)));
      if (!isNeedless) continue;
      points.splice(at, 2);
      removed = true;
    }
  }
}

/** Whether a long side comes to this corner, a short one follows, and the path then goes on as it came. */
function isStep(run: Run, at: number, way: 2 | -2, step: number): boolean {
  const path = [-1, 0, 1, 2].flatMap((count) => pointOf(run, at + count * way));
  const rise = distanceBetween(path, 2, 4);
  const goesOn = (path[2] - path[0]) * (path[6] - path[4]) + (path[3] - path[1]) * (path[7] - path[5]) > 0;
  return rise < step && distanceBetween(path, 0, 2) >= STEP_RUN * rise && goesOn;
}

/** Past its ends, a loop goes round and an open run has its ghosts. */
function pointOf({ points, before, after }: Run, at: number): Points {
  const start = (at + points.length) % points.length;
  return (at < 0 ? before : at >= points.length ? after : undefined) ?? points.slice(start, start + 2);
}

/** A ghost too near its end point has no direction worth keeping, so it goes straight on instead. */
function straightenNearGhost(ghost: Point, points: number[], end: number, inner: number, near: number): void {
  if (lengthOf(ghost[0] - points[end], ghost[1] - points[end + 1]) >= near) return;
  ghost[0] = 2 * points[end] - points[inner];
  ghost[1] = 2 * points[end + 1] - points[inner + 1];
}
