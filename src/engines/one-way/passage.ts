// The one-way rule: whether a platform holds a body that touches it. It knows no engine.
import type { Point } from "../engine.ts";

/** How far a body may be sunk in and still count as on top. It covers Box2D's slop and skin. */
const REST_DEPTH = 0.04;
/** How much deeper a blow from above may press a body that the platform holds. */
const BLOW_DEPTH = 0.1;
/** Engines do not tell a callback the time step. A landing body may have sunk in for this long. */
const LONGEST_STEP = 1 / 30;
/** The cosine between the contact's normal and the platform's, below which the body is beside it or under it. */
const MIN_FACING = 0.4;
/** A body that leaves the surface faster than this is jumping, not being pushed out. */
const RISING_SPEED = 0.5;
/** A body that sinks slower than this rests on something. */
const SINKING_SPEED = 0.01;
/** Less movement than this is rounding. */
const STILL = 1e-4;
const MAX_HOLDS = 4;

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

/** One body's dealings with one-way platforms. */
export class Passage {
  /** The surfaces that last held the body, and how deep it was in each. */
  #holds: { surface: Surface; depth: number }[] = [];
  #drop: { start: Point; last: Point; surface?: Surface } | undefined;

  /** Lets the body fall through whatever it touches at `position`. */
  drop(position: Point): void {
    this.#drop = { start: position, last: position };
  }

  isHeld(surface: Surface, touch: Touch, motion: Motion, crossesLine: CrossesLine): boolean {
    const { normal } = surface;
    if (dot(touch.normal, normal) < MIN_FACING) return false;
    // A hold belongs to a line, not to a fixture, so that it lasts across chunk borders and edits.
    const index = this.#holds.findIndex((hold) => isInLine(hold.surface, surface));
    const hold = index < 0 ? undefined : this.#holds.splice(index, 1)[0];
    if (this.#isDropping(surface, touch, motion)) return false;

    const approach = -dot(velocityAt(motion, touch.point), normal);
    let allowed = REST_DEPTH + Math.max(approach, 0) * LONGEST_STEP;
    if (hold) allowed += hold.depth + (approach > -RISING_SPEED ? BLOW_DEPTH : 0);
    if (touch.depth > allowed) return false;
    // A head that has cleared the platform must not hang there while the feet are still in it.
    if (!hold && crossesLine(shifted(surface.from, normal, -allowed), shifted(surface.to, normal, -allowed)))
      return false;

    if (this.#holds.push({ surface, depth: Math.max(touch.depth, 0) }) > MAX_HOLDS) this.#holds.shift();
    return true;
  }

  /** A drop lasts while the body keeps sinking, step after step, and spares the platforms below its start. */
  #isDropping(surface: Surface, touch: Touch, motion: Motion): boolean {
    const drop = this.#drop;
    if (!drop) return false;
    const { normal } = surface;
    const movedX = Math.abs(motion.x - drop.last.x);
    const movedY = Math.abs(motion.y - drop.last.y);
    if (movedX + movedY > STILL) {
      const followsOn = movedX <= reach(motion.velocity.x) && movedY <= reach(motion.velocity.y);
      const sinks = heightOver(motion, drop.last, normal) < 0 && dot(motion.velocity, normal) < -SINKING_SPEED;
      if (!followsOn || !sinks) {
        this.#drop = undefined;
        return false;
      }
      drop.last = motion;
    }
    if (drop.last === drop.start) drop.surface ??= surface;
    const depthAtStart = touch.depth + heightOver(motion, drop.start, normal);
    return depthAtStart > -REST_DEPTH || (drop.surface !== undefined && isInLine(drop.surface, surface));
  }
}

/** How far `point` lies from `base` along `normal`. */
export function heightOver(point: Point, base: Point, normal: Point): number {
  return (point.x - base.x) * normal.x + (point.y - base.y) * normal.y;
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

/** The farthest that a body at this velocity moves between two callbacks. */
function reach(velocity: number): number {
  return 2 * LONGEST_STEP * Math.abs(velocity) + BLOW_DEPTH;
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

function shifted(point: Point, direction: Point, distance: number): Point {
  return { x: point.x + direction.x * distance, y: point.y + direction.y * distance };
}
