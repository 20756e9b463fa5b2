// The one-way rule: whether a platform holds a body that touches it. It knows no engine.
import type { Point } from "../engine.ts";

/** How far a body may be sunk in and still count as on top. It covers Box2D's slop, and v3's lift. */
const REST_DEPTH = 0.04;
/** How much deeper a blow from above may press a body that the platform holds. */
const BLOW_DEPTH = 0.1;
/** Engines do not tell a callback the time step. A landing body may have sunk in for this long. */
const LONGEST_STEP = 1 / 30;
/** The cosine between the contact's normal and the platform's, below which the body is beside it or under it. */
const MIN_FACING = 0.3;
/** A body that sinks slower than this rests on something. */
const SINKING_SPEED = 0.01;
/** Less movement than this is rounding. */
const STILL = 1e-4;

/** A body's centre of mass and its velocity. */
export interface Motion extends Point {
  readonly velocity: Point;
  readonly spin: number;
}

/** A segment of a one-way chain, with its outward unit normal. */
export interface Surface {
  readonly from: Point;
  readonly to: Point;
  readonly normal: Point;
}

/** The deepest point of a contact. The normal points from the platform to the body. */
export interface Touch {
  readonly point: Point;
  readonly normal: Point;
  readonly depth: number;
}

/** Whether a solid part of the body lies across this line. The touching fixture may be left out. */
export type CrossesLine = (from: Point, to: Point) => boolean;

/** A surface that held a body at `motion`, with the deepest contact then and in the step before. */
interface Hold {
  readonly surface: Surface;
  readonly motion: Motion;
  readonly depth: number;
  readonly depthBefore: number;
}

/** One body's dealings with one-way platforms. */
export class Passage {
  readonly #restDepth: number;
  readonly #blowDepth: number;
  #holds: Hold[] = [];
  #drop: { start: Motion; last: Motion; surface?: Surface } | undefined;

  constructor(unitsPerMeter: number) {
    this.#restDepth = REST_DEPTH * unitsPerMeter;
    this.#blowDepth = BLOW_DEPTH * unitsPerMeter;
  }

  /** Lets the body fall through whatever it touches now. */
  drop(motion: Motion): void {
    this.#drop = { start: motion, last: motion };
  }

  isHeld(surface: Surface, touch: Touch, motion: Motion, crossesLine: CrossesLine): boolean {
    const { normal } = surface;
    if (dot(touch.normal, normal) < MIN_FACING) return false;
    // A hold belongs to a line, not to a fixture, so that it lasts across chunk borders and edits.
    const holds = this.#holds.filter((each) => followsOn(each.motion, motion, this.#blowDepth));
    const hold = holds.find((each) => isInLine(each.surface, surface));
    this.#holds = holds.filter((each) => each !== hold);
    if (this.#isDropping(surface, touch, motion)) return false;

    const approach = Math.max(-dot(velocityAt(motion, touch.point), normal), 0);
    const sunk = hold ? Math.max(hold.depth, hold.depthBefore) + this.#blowDepth : 0;
    const allowed = this.#restDepth + approach * LONGEST_STEP + sunk;
    if (touch.depth > allowed) return false;
    // A head that has cleared the platform must not hang there while the feet are still in it.
    if (!hold && crossesLine(lowered(surface.from, normal, allowed), lowered(surface.to, normal, allowed)))
      return false;

    this.#holds.push(
      hold && !hasMoved(hold.motion, motion)
        ? { ...hold, depth: Math.max(hold.depth, touch.depth) }
        : { surface, motion, depth: touch.depth, depthBefore: hold?.depth ?? 0 },
    );
    return true;
  }

  /** A drop lasts while the body keeps sinking, step after step, and spares the platforms below its start. */
  #isDropping(surface: Surface, touch: Touch, motion: Motion): boolean {
    const drop = this.#drop;
    if (!drop) return false;
    const { normal } = surface;
    if (hasMoved(drop.last, motion)) {
      const sinks = heightOver(motion, drop.last, normal) < 0 && dot(motion.velocity, normal) < -SINKING_SPEED;
      if (!sinks || !followsOn(drop.last, motion, this.#blowDepth)) {
        this.#drop = undefined;
        return false;
      }
      drop.last = motion;
    }
    if (drop.last === drop.start) drop.surface ??= surface;
    const depthAtStart = touch.depth + heightOver(motion, drop.start, normal);
    return depthAtStart > -this.#restDepth || (drop.surface !== undefined && isInLine(drop.surface, surface));
  }
}

/** How far `point` lies from `base` along `normal`. */
export function heightOver(point: Point, base: Point, normal: Point): number {
  return (point.x - base.x) * normal.x + (point.y - base.y) * normal.y;
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

function hasMoved(before: Point, now: Point): boolean {
  return Math.abs(now.x - before.x) + Math.abs(now.y - before.y) > STILL;
}

/** Callbacks have no clock. A body that is farther than one step could take it has been away since `before`. */
function followsOn(before: Motion, now: Motion, slack: number): boolean {
  const isInReach = (axis: "x" | "y"): boolean =>
    Math.abs(now[axis] - before[axis]) <=
    (Math.abs(before.velocity[axis]) + Math.abs(now.velocity[axis])) * LONGEST_STEP + slack;
  return isInReach("x") && isInReach("y");
}

function velocityAt(motion: Motion, point: Point): Point {
  return {
    x: motion.velocity.x - motion.spin * (point.y - motion.y),
    y: motion.velocity.y + motion.spin * (point.x - motion.x),
  };
}

function isInLine(a: Surface, b: Surface): boolean {
  return dot(a.normal, b.normal) > 1 - STILL && Math.abs(heightOver(b.from, a.from, a.normal)) < REST_DEPTH;
}

function lowered(point: Point, normal: Point, depth: number): Point {
  return { x: point.x - normal.x * depth, y: point.y - normal.y * depth };
}
