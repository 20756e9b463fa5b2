// An engine replaces a chain whole, and wakes what stands on it, so long chains make edits dear.

import type { Run } from "../../geometry/cut.ts";
import { hashPoint } from "../../geometry/ring.ts";

const MAX_WHOLE_CORNERS = 64;

/** Cuts a long run at about one corner in 32. A corner's place alone decides, so an edit moves no other cut. */
export function shorten(run: Run, into: Run[]): void {
  const { label, points, before, after } = run;
  const cuts: number[] = [];
  const margin = before ? 2 : 0;
  for (let at = margin; points.length > 2 * MAX_WHOLE_CORNERS && at < points.length - margin; at += 2) {
    if (hashPoint(points[at], points[at + 1]) >>> 27 === 0) cuts.push(at);
  }
  if (cuts.length < 2) {
    into.push(run);
    return;
  }

  // With a point added at each end, every piece finds its ghosts beside it.
  const path = before && after ? [...before, ...points, ...after] : [...points.slice(-2), ...points, ...points];
  const ends = before ? [0, ...cuts, points.length - 2] : [...cuts, cuts[0] + points.length];
  for (let piece = 1; piece < ends.length; piece++) {
    const [first, last] = [ends[piece - 1] + 2, ends[piece] + 2];
    into.push({
      label,
      points: path.slice(first, last + 2),
      before: [path[first - 2], path[first - 1]],
      after: [path[last + 2], path[last + 3]],
    });
  }
}
