// Every flight from one take-off height to one apex, found at once.
//
// A body steers freely in the air, but its height at each moment is fixed. So the places that it can be in at a height
// are a few ranges of x, called beams. The sweep goes up to the apex and down again in slices. In each, the beams
// spread at the body's speed within the gaps between obstacles, and land on the floors that they meet.
//
//           ·········· apex
//         ·····┌────┐···
//        ····  └────┘ ···      a beam splits at an obstacle,
//     ___···           ····    and beams that meet again join
import type { Floor } from "./floor.ts";
import type { Obstacle } from "./obstacle.ts";
import { clamp, clampInside, EPSILON, type Range, touches } from "./range.ts";
import type { Space } from "./space.ts";

/** In tiles: the tallest slice, and the tallest beside a slope. */
const SLICE = 6;
const SLOPE_SLICE = 1 / 3;
/** In tiles: how far beyond the beams obstacles are looked for. */
const VIEW = 0.5;
/** In tiles: how far a flight keeps from walls where there is room. */
const WALL_MARGIN = 0.08;
/** In tiles: how far the feet must rise above a floor to land on it. */
export const CLEARANCE = 0.06;
/** In tiles: a drop passes the one-way floors that are less than this below its start. */
export const DROP_DEPTH = 0.3;

export interface Launch extends Range {
  readonly y: number;
  readonly apex: number;
  /** If not, the body is at its apex or has passed it. */
  readonly rises: boolean;
  readonly speed: number;
  /** The one-way floor that it drops through. */
  readonly through?: Floor;
}

/** Where the body can be at the end of a slice, and the gap that it stays in to get there. */
interface Beam extends Range {
  right: number;
  readonly gap: Range;
}

interface Slice {
  /** The height at which it ends. */
  readonly y: number;
  readonly rises: boolean;
  /** How far the body can move sideways in it. */
  readonly spread: number;
  readonly beams: readonly Beam[];
  readonly before: Slice | undefined;
}

/** A part of a floor that the body can come down on from the end of `slice`. */
export interface Landing extends Range {
  readonly floor: Floor;
  readonly slice: Slice;
}

/** Until it passes the height `y`, a flying body stays between `left` and `right`, and steers for `aim`. */
export interface Gate extends Range {
  readonly y: number;
  readonly rises: boolean;
  readonly aim: number;
}

export interface Sweep {
  readonly landings: Landing[];
  /** The heights at which a rising body can bump its head. */
  readonly ceilings: number[];
}

export function sweep(space: Space, launch: Launch): Sweep {
  const { body } = space;
  const { apex, speed } = launch;
  const lowest = Math.max(launch.y - body.maxFall - 2 * EPSILON, space.bounds.bottom);
  const found: Sweep = { landings: [], ceilings: [] };
  const beams = [{ left: launch.left, right: launch.right, gap: launch }];
  let slice: Slice = { y: launch.y, rises: launch.rises, spread: 0, beams, before: undefined };

  while (slice.beams.length > 0 && (slice.rises || slice.y > lowest)) {
    const { y, beams } = slice;
    const rises: boolean = slice.rises && y < apex;
    const time = body.fallTime(apex - y);
    let end = rises ? Math.min(y + SLICE, apex) : Math.max(y - SLICE, lowest);
    const view = speed * Math.abs(body.fallTime(apex - end) - time) + VIEW;
    const left = beams[0].left - view;
    const right = beams[beams.length - 1].right + view;
    const area = { left, right, bottom: rises ? y : end, top: rises ? end : y + 1 + 2 * body.radius };
    const sectors = space.sectorsIn(area);

    // The slice ends at the next height where something in view begins or ends.
    const endAt = (bottom: number, top: number, isSloped: boolean): boolean => {
      const [near, far] = rises ? [bottom - y, top - y] : [y - top, y - bottom];
      if (far <= EPSILON) return near > -EPSILON; // a flat floor at this very height
      const distance = near > EPSILON ? near : isSloped ? Math.min(far, SLOPE_SLICE) : far;
      end = rises ? Math.min(end, y + distance) : Math.max(end, y - distance);
      return near <= EPSILON;
    };
    const obstacles: Obstacle[] = [];
    const floors: Floor[] = [];
    for (const sector of sectors) {
      for (const obstacle of sector.obstacles) {
        if (touches(obstacle, area) && endAt(obstacle.bottom, obstacle.top, obstacle.isSloped))
          obstacles.push(obstacle);
      }
      if (rises) continue;
      for (const floor of sector.floors) {
        if (!touches(floor, area) || isDroppedThrough(floor, launch)) continue;
        if (endAt(floor.bottom - thicknessOf(floor, apex, space), floor.top, floor.slope !== 0)) floors.push(floor);
      }
    }

    const [low, high] = rises ? [y, end] : [end, y];
    const blocked: Range[] = [];
    for (const obstacle of obstacles) {
      const range = obstacle.rangeBetween(low, high);
      blocked.push(range);
      const isCeiling = rises && obstacle.bottom > y - EPSILON;
      if (isCeiling && beams.some((beam) => overlap(beam, range))) found.ceilings.push(y);
    }
    for (const floor of floors) {
      if (floor.bottom < y + EPSILON) addLandings(found.landings, space, floor, slice, end, apex);
      if (floor.kind === "solid" || floor.kind === "rung") continue;
      blocked.push(floor.rangeBetween(low, high + thicknessOf(floor, apex, space)));
    }
    const spread = speed * Math.abs(body.fallTime(apex - end) - time);
    slice = { y: end, rises, spread, beams: spreadBeams(beams, blocked, left, right, spread), before: slice };
  }
  return found;
}

/** The gates of a flight that lands at `x`, and the range of take-offs from which it can pass them all. */
export function trace(landing: Landing, x: number, lastAim: number): { gates: Gate[]; takeOffs: Range } {
  const gates: Gate[] = [];
  let [left, right, aim] = [x, x, lastAim];
  for (let slice = landing.slice; ; slice = slice.before) {
    const beam = nearestBeam(slice.beams, left, right, aim);
    const { gap } = beam;
    left = clamp(left, beam.left, beam.right);
    right = clamp(right, beam.left, beam.right);
    if (!slice.before) return { gates: gates.reverse(), takeOffs: { left, right } };
    left = Math.max(left - slice.spread, gap.left);
    right = Math.min(right + slice.spread, gap.right);
    aim = clampInside(aim, gap.left, gap.right, WALL_MARGIN);
    gates.push({ left: gap.left, right: gap.right, y: slice.y, rises: slice.rises, aim });
  }
}

function isDroppedThrough(floor: Floor, { through, y }: Launch): boolean {
  return through !== undefined && floor.kind !== "solid" && (floor === through || floor.bottom > y - DROP_DEPTH);
}

/** A one-way floor catches a body that comes in from the side just below it, and a faster body from lower down. */
function thicknessOf(floor: Floor, apex: number, { body }: Space): number {
  if (floor.kind === "solid" || floor.kind === "rung") return 0;
  const speed = body.gravity * body.fallTime(apex - floor.top);
  // The corners of a slope catch a box that lies across it.
  return Math.min(0.2 + 4 * body.skin + speed / 30, 0.9) + 2 * body.radius * Math.abs(floor.slope);
}

function addLandings(landings: Landing[], space: Space, floor: Floor, slice: Slice, end: number, apex: number): void {
  const highest = Math.min(slice.y, apex - CLEARANCE - (floor.kind === "solid" ? 0 : space.body.skin));
  if (highest < floor.bottom - EPSILON || highest < end) return;
  const range = floor.rangeBetween(end, highest);
  for (const beam of slice.beams) {
    if (!overlap(beam, range)) continue;
    const footing = space.footingOn(floor);
    const left = Math.max(beam.left, range.left, footing.left);
    const right = Math.min(beam.right, range.right, footing.right);
    if (right - left > 100 * EPSILON) landings.push({ left, right, floor, slice });
  }
}

function spreadBeams(beams: readonly Beam[], blocked: Range[], from: number, to: number, spread: number): Beam[] {
  const grown: Beam[] = [];
  blocked.push({ left: to, right: Infinity });
  blocked.sort((a, b) => a.left - b.left);
  let left = from;
  for (const range of blocked) {
    const right = range.left;
    let last: Beam | undefined;
    for (const beam of right - left > EPSILON ? beams : []) {
      if (beam.right < left - EPSILON || beam.left > right + EPSILON) continue;
      const [least, most] = [Math.max(beam.left - spread, left), Math.min(beam.right + spread, right)];
      if (last && last.right >= least) last.right = most;
      else {
        last = { left: least, right: most, gap: { left, right } };
        grown.push(last);
      }
    }
    left = Math.max(left, range.right);
  }
  return grown;
}

/** Of the beams that touch a range, the nearest to `x`. */
function nearestBeam(beams: readonly Beam[], left: number, right: number, x: number): Beam {
  let best = beams[0];
  let least = Infinity;
  for (const beam of beams) {
    const miss = Math.max(beam.left - right, left - beam.right, 0);
    const distance = miss > 10 * EPSILON ? 1e9 + miss : Math.abs(clamp(x, beam.left, beam.right) - x);
    if (distance < least) [best, least] = [beam, distance];
  }
  return best;
}

function overlap(a: Range, b: Range): boolean {
  return a.left <= b.right && b.left <= a.right;
}
