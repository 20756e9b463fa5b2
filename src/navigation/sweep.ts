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
import { EPSILON, type Range, touches } from "./range.ts";
import type { Space } from "./space.ts";

/** In tiles: the height of the bands for which obstacles are gathered, and of a slice beside a slope. */
const BAND = 6;
const SLOPE_SLICE = 0.5;
/** In tiles: how far beyond the beams obstacles are looked for. */
const VIEW = 0.5;
/** In tiles: how far the feet must rise above a floor to land on it. */
export const CLEARANCE = 0.06;
/** In tiles: a drop passes the one-way floors that are less than this below its start. */
export const DROP_DEPTH = 0.3;

/** A flight starts anywhere between `left` and `right`, at the height `y`. */
export interface Launch extends Range {
  readonly y: number;
  readonly apex: number;
  /** If not, the body is at its apex or has passed it. */
  readonly rises: boolean;
  readonly speed: number;
  /** The one-way floor that it drops through. */
  readonly through: Floor | undefined;
}

/** Where the body can be at the end of a slice, and the gap that it stays in to get there. */
export interface Beam extends Range {
  right: number;
  readonly gapLeft: number;
  readonly gapRight: number;
}

export interface Slice {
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

// The ranges that are blocked in the slice at hand, by their left ends. Every slice uses the same lists.
const blockedLefts: number[] = [];
const blockedRights: number[] = [];
let blockedCount = 0;

/** No landing is listed on the floors in `needless`. */
export function sweep(space: Space, launch: Launch, needless: ReadonlySet<Floor>): Landing[] {
  const { body } = space;
  const { left, right, apex, speed } = launch;
  const lowest = Math.max(launch.y - body.maxFall - 2 * EPSILON, space.bounds.bottom);
  const landings: Landing[] = [];
  const beams = [{ left, right, gapLeft: left, gapRight: right }];
  let slice: Slice = { y: launch.y, rises: launch.rises, spread: 0, beams, before: undefined };

  while (slice.beams.length > 0 && (slice.rises || slice.y > lowest)) {
    const { y, beams } = slice;
    const rises: boolean = slice.rises && y < apex;
    const end = rises ? Math.min(y + BAND, apex) : Math.max(y - BAND, lowest);
    const view = speed * Math.abs(body.fallTime(apex - end) - body.fallTime(apex - y)) + VIEW;
    const area = {
      left: beams[0].left - view,
      right: beams[beams.length - 1].right + view,
      bottom: rises ? y : end,
      top: rises ? end : y + 1 + 2 * body.radius * body.steepest,
    };
    const band: Band = { rises, end, obstacles: [], floors: [] };
    for (const { obstacles, floors } of space.sectorsIn(area)) {
      for (const obstacle of obstacles) if (touches(obstacle, area)) band.obstacles.push(obstacle);
      for (const floor of rises ? [] : floors) {
        if (!touches(floor, area) || isDroppedThrough(floor, launch)) continue;
        const thickness = thicknessOf(floor, apex, space);
        const isWanted = !needless.has(floor);
        if (isWanted || thickness > 0) band.floors.push({ floor, thickness, isWanted });
      }
    }
    do slice = nextSlice(space, launch, band, slice, landings);
    while (slice.y !== end && slice.beams.length > 0);
  }
  return landings;
}

/** What a sweep can meet on its way up or down to the height `end`. */
interface Band {
  readonly rises: boolean;
  readonly end: number;
  readonly obstacles: Obstacle[];
  readonly floors: { readonly floor: Floor; readonly thickness: number; readonly isWanted: boolean }[];
}

function nextSlice(space: Space, { apex, speed }: Launch, band: Band, before: Slice, landings: Landing[]): Slice {
  const { body } = space;
  const { y, beams } = before;
  const { rises } = band;
  const time = body.fallTime(apex - y);
  const view = speed * Math.abs(body.fallTime(apex - band.end) - time) + VIEW;
  const left = beams[0].left - view;
  const right = beams[beams.length - 1].right + view;

  // The slice ends at the next height where something in view begins or ends.
  const rest = Math.abs(band.end - y);
  let height = rest;
  for (const obstacle of band.obstacles) {
    const { changesFrom, changesTo } = obstacle;
    const far = rises ? changesTo - y : y - changesFrom;
    if (far <= EPSILON || obstacle.right < left || obstacle.left > right) continue;
    height = Math.min(height, distanceToChange(rises ? changesFrom - y : y - changesTo, far, obstacle.isSloped));
  }
  for (const { floor, thickness } of band.floors) {
    if (floor.kind === "solid" || floor.right < left || floor.left > right) continue;
    const far = y - floor.bottom + thickness;
    if (far > EPSILON) height = Math.min(height, distanceToChange(y - floor.top, far, floor.slope !== 0));
  }
  const end = height === rest ? band.end : rises ? y + height : y - height;
  const low = Math.min(y, end);
  const high = Math.max(y, end);

  blockedCount = 0;
  for (const obstacle of band.obstacles) {
    if (obstacle.top <= low + EPSILON || obstacle.bottom >= high - EPSILON) continue;
    if (obstacle.right > left && obstacle.left < right) block(obstacle.rangeBetween(low, high));
  }
  for (const { floor, thickness, isWanted } of band.floors) {
    if (floor.top <= low + EPSILON) continue;
    if (isWanted && floor.bottom < high + EPSILON) addLandings(landings, space, floor, before, low, apex);
    if (floor.bottom - thickness < high - EPSILON && thickness > 0) {
      block(floor.rangeBetween(low, high + thickness));
    }
  }
  const spread = speed * Math.abs(body.fallTime(apex - end) - time);
  return { y: end, rises, spread, beams: spreadBeams(beams, left, right, spread), before };
}

/** How far a slice can go, with a thing that begins `near` ahead and ends `far` ahead. */
function distanceToChange(near: number, far: number, isSloped: boolean): number {
  if (near > EPSILON) return near;
  return isSloped ? Math.min(far, SLOPE_SLICE) : far;
}

function isDroppedThrough(floor: Floor, { through, y }: Launch): boolean {
  return through !== undefined && floor.kind !== "solid" && (floor === through || floor.bottom > y - DROP_DEPTH);
}

/**
 * A one-way floor catches a body that comes in from the side just below it, and a faster body from lower down.
 * The corners of a one-way slope catch any box that lies across it.
 */
export function thicknessOf(floor: Floor, apex: number, { body }: Space): number {
  if (floor.kind === "solid" || floor.kind === "rung") return 0;
  const speed = body.gravity * body.fallTime(apex - floor.top);
  return Math.min(0.2 + 4 * body.skin + speed / 30, 0.9) + 2 * body.radius * Math.abs(floor.slope);
}

function addLandings(landings: Landing[], space: Space, floor: Floor, slice: Slice, low: number, apex: number): void {
  const high = Math.min(slice.y, apex - CLEARANCE - (floor.kind === "solid" ? 0 : space.body.skin));
  if (high < floor.bottom - EPSILON || high < low) return;
  const range = floor.rangeBetween(low, high);
  for (const beam of slice.beams) {
    if (beam.left > range.right || beam.right < range.left) continue;
    const footing = space.footingOn(floor);
    const left = Math.max(beam.left, range.left, footing.left);
    const right = Math.min(beam.right, range.right, footing.right);
    if (right - left > 100 * EPSILON) landings.push({ left, right, floor, slice });
  }
}

/** Keeps the short list in order as it grows, which is several times as fast as `sort`. */
function block({ left, right }: Range): void {
  let at = blockedCount++;
  for (; at > 0 && blockedLefts[at - 1] > left; at--) {
    blockedLefts[at] = blockedLefts[at - 1];
    blockedRights[at] = blockedRights[at - 1];
  }
  blockedLefts[at] = left;
  blockedRights[at] = right;
}

/** The beams, each grown by `spread` within the gaps that the blocked ranges leave between `from` and `to`. */
function spreadBeams(beams: readonly Beam[], from: number, to: number, spread: number): Beam[] {
  const grown: Beam[] = [];
  let gapLeft = from;
  for (let index = 0; index <= blockedCount; index++) {
    const gapRight = index < blockedCount ? Math.min(blockedLefts[index], to) : to;
    let last: Beam | undefined;
    for (let at = 0; at < beams.length && gapRight - gapLeft > EPSILON; at++) {
      const beam = beams[at];
      if (beam.right < gapLeft - EPSILON || beam.left > gapRight + EPSILON) continue;
      const left = Math.max(beam.left - spread, gapLeft);
      const right = Math.min(beam.right + spread, gapRight);
      if (last && last.right >= left) last.right = right;
      else {
        last = { left, right, gapLeft, gapRight };
        grown.push(last);
      }
    }
    if (index < blockedCount) gapLeft = Math.max(gapLeft, blockedRights[index]);
  }
  return grown;
}
