// One way through a sweep, as the gates that a flying body must pass.
import type { Body } from "./body.ts";
import { clamp, clampInside, EPSILON, type Range } from "./range.ts";
import type { Beam, Landing, Launch } from "./sweep.ts";

/** In tiles: how far a flight keeps from walls where there is room. */
const WALL_MARGIN = 0.08;

/** Until it passes the height `y`, a flying body stays between `left` and `right`, and steers for `aim`. */
export interface Gate extends Range {
  readonly y: number;
  readonly rises: boolean;
  readonly aim: number;
}

/** Follows the slices back from a landing at `x`. Each gate's aim is as near to the next one's as it allows. */
export function gatesTo(landing: Landing, x: number, lastAim: number): Gate[] {
  const gates: Gate[] = [];
  let [left, right, aim] = [x, x, lastAim];
  for (let slice = landing.slice; slice.before; slice = slice.before) {
    const beam = nearestBeam(slice.beams, left, right, aim);
    left = Math.max(clamp(left, beam.left, beam.right) - slice.spread, beam.gapLeft);
    right = Math.min(clamp(right, beam.left, beam.right) + slice.spread, beam.gapRight);
    aim = clampInside(aim, beam.gapLeft, beam.gapRight, WALL_MARGIN);
    gates.push({ left: beam.gapLeft, right: beam.gapRight, y: slice.y, rises: slice.rises, aim });
  }
  return gates.reverse();
}

/** The gates of a flight that turns at a lower apex. */
export function gatesBelow(gates: readonly Gate[], apex: number): Gate[] {
  return gates.filter((gate, index) => (gate.rises ? index === 0 || gates[index - 1].y < apex : gate.y < apex));
}

/** The part of a launch from which a body has the time to pass every gate and land at `x`, if there is one. */
export function takeOffsFor(body: Body, launch: Launch, gates: readonly Gate[], x: number): Range | undefined {
  const { apex, speed } = launch;
  let [left, right] = [x, x];
  for (let at = gates.length - 1; at >= 0; at--) {
    const gate = gates[at];
    if (left > gate.right + 10 * EPSILON || right < gate.left - 10 * EPSILON) return undefined;
    const start = at > 0 ? gates[at - 1].y : launch.y;
    const spread = speed * Math.abs(body.fallTime(apex - gate.y) - body.fallTime(apex - start));
    left = Math.max(left - spread, gate.left);
    right = Math.min(right + spread, gate.right);
  }
  if (left > launch.right + 10 * EPSILON || right < launch.left - 10 * EPSILON) return undefined;
  return { left: clamp(left, launch.left, launch.right), right: clamp(right, launch.left, launch.right) };
}

/** Of the beams that touch a range, the nearest to `x`. */
function nearestBeam(beams: readonly Beam[], left: number, right: number, x: number): Beam {
  let best = beams[0];
  let least = Infinity;
  for (const beam of beams) {
    const distance = Math.abs(clamp(x, beam.left, beam.right) - x);
    if (beam.left > right + 10 * EPSILON || beam.right < left - 10 * EPSILON || distance >= least) continue;
    best = beam;
    least = distance;
  }
  return best;
}
