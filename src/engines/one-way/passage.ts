// The one-way rule: whether a platform holds a body that touches it. It knows no engine.
import type { Point } from "../engine.ts";
import { dot, heightOver } from "../points.ts";
import type { Surface } from "./surface.ts";

/** How far a body may be sunk in and still count as on top. It covers Box2D's slop, and v3's lift. */
export const REST_DEPTH = 0.04;
/** How much deeper a blow from above may press a body that the platform holds. */
const BLOW_DEPTH = 0.1;
/** Callbacks have no clock, so calls are taken to be from successive steps if a step this long explains them. */
const LONGEST_STEP = 1 / 10;
/** A landing body may have sunk in for this long, or for the step if that is longer. */
const LANDING_TIME = 1 / 30;
/** The cosine between the contact's normal and the platform's, below which the body is beside it or under it. */
export const MIN_FACING = 0.3;
/** A body that sinks slower than this rests on something. */
const SINKING_SPEED = 0.01;
/** A body that rises faster than this is jumping. */
const JUMPING_SPEED = 1;
/** Less movement than this is rounding. */
const STILL = 1e-4;

/** A body's centre of mass and its velocity. */
export interface Motion extends Point {
  readonly velocity: Point;
  readonly spin: number;
}

/** The deepest point of a contact. The normal points from the platform to the body. */
export interface Touch {
  readonly point: Point;
  readonly normal: Point;
  readonly depth: number;
  /** For an engine that reports a landing with the body already moved past it: the length of this step. */
  readonly step?: number;
  /** For an engine that spares slow bodies continuous collision: how far this one can move in a step without it. */
  readonly blindTravel?: number;
  /** For an engine whose body may have turned on since the touch: how far the shape reaches from its middle. */
  readonly reach?: number;
}

/** Whether a solid part of the body lies across this line. The touching fixture may be left out. */
export type CrossesLine = (from: Point, to: Point) => boolean;

/** A surface that a body touched at `motion`, with the deepest contact then and in the step before. */
interface Meeting {
  readonly surface: Surface;
  readonly motion: Motion;
  readonly held: boolean;
  readonly depth: number;
  readonly depthBefore: number;
}

/** One body's dealings with one-way platforms. */
export class Passage {
  readonly #restDepth: number;
  readonly #blowDepth: number;
  readonly #jumpingSpeed: number;
  #meetings: Meeting[] = [];
  #drop: { start: Motion; last: Motion; surface?: Surface } | undefined;

  constructor(unitsPerMeter: number) {
    this.#restDepth = REST_DEPTH * unitsPerMeter;
    this.#blowDepth = BLOW_DEPTH * unitsPerMeter;
    this.#jumpingSpeed = JUMPING_SPEED * unitsPerMeter;
  }

  /** Lets the body fall through whatever it touches now. */
  drop(motion: Motion): void {
    this.#drop = { start: motion, last: motion };
  }

  endDrop(): void {
    this.#drop = undefined;
  }

  isHeld(surface: Surface, touch: Touch, motion: Motion, crossesLine: CrossesLine): boolean {
    const { normal } = surface;
    if (dot(touch.normal, normal) < MIN_FACING) return false;
    // A meeting belongs to a line, not to a fixture, so that it lasts across chunk borders and edits.
    const recent = this.#meetings.filter((each) => followsOn(each.motion, motion, this.#blowDepth + each.depth));
    const last = recent.find((each) => isInLine(each.surface, surface));
    const isPassing = last?.held === false && this.#isStillPassing(last, motion);
    const moved = !last || hasMoved(last.motion, motion);
    // A continuous hit tells no depth, so a body that is passing is judged by its movement too.
    const staysIn = isPassing && (!moved || heightOver(motion, last.motion, normal) < -this.#restDepth);
    const sunk = last?.held ? Math.max(last.depth, last.depthBefore) + this.#blowDepth : 0;
    const allowed = this.#restDepth + (isPassing ? 0 : landingDepth(touch, motion, normal) + sunk);
    const held =
      !this.#isDropping(surface, touch, motion) &&
      !staysIn &&
      touch.depth <= allowed &&
      // A head that has cleared the platform must not hang there while the feet are still in it.
      (last?.held || !crossesLine(lowered(surface.from, normal, allowed), lowered(surface.to, normal, allowed)));

    const depth = held ? touch.depth : Math.max(touch.depth, this.#restDepth);
    this.#meetings = recent.filter((each) => each !== last);
    this.#meetings.push(
      last?.held === held && !moved
        ? { ...last, motion, depth: Math.max(last.depth, depth) }
        : { surface, motion, held, depth, depthBefore: last?.held ? last.depth : 0 },
    );
    return held;
  }

  /** A body that was let through, too slow to get clear unseen, is not landing, however fast it falls now. */
  #isStillPassing({ surface, motion: before, depth }: Meeting, now: Motion): boolean {
    const rise = Math.max(dot(before.velocity, surface.normal), 0) * LONGEST_STEP;
    const reach = Math.hypot(before.velocity.x, before.velocity.y) * LONGEST_STEP;
    return (
      rise < depth &&
      heightOver(now, before, surface.normal) < rise + this.#restDepth &&
      Math.hypot(now.x - before.x, now.y - before.y) < reach + this.#restDepth
    );
  }

  /** A drop lasts while the body keeps sinking, step after step, and spares the platforms below its start. */
  #isDropping(surface: Surface, touch: Touch, motion: Motion): boolean {
    const drop = this.#drop;
    if (!drop) return false;
    const { normal } = surface;
    const rise = dot(motion.velocity, normal);
    const moved = hasMoved(drop.last, motion);
    const goesOn = moved
      ? rise < -SINKING_SPEED &&
        heightOver(motion, drop.last, normal) < 0 &&
        followsOn(drop.last, motion, this.#blowDepth)
      : rise < this.#jumpingSpeed;
    if (!goesOn) {
      this.#drop = undefined;
      return false;
    }
    if (moved) drop.last = motion;
    if (drop.last === drop.start) drop.surface ??= surface;
    const depthAtStart = touch.depth + heightOver(motion, drop.start, normal);
    return depthAtStart > -this.#restDepth || (drop.surface !== undefined && isInLine(drop.surface, surface));
  }
}

function hasMoved(before: Point, now: Point): boolean {
  return Math.abs(now.x - before.x) + Math.abs(now.y - before.y) > STILL;
}

/** How deep a body that came from above can have sunk in. */
function landingDepth({ point, step = 0, blindTravel = 0, reach = 0 }: Touch, motion: Motion, normal: Point): number {
  // By now another corner of a tumbling body may be the deepest, and that one may have come down faster.
  const fastest = Math.abs(motion.spin) * reach - dot(motion.velocity, normal);
  const approach = Math.max(-dot(velocityAt(motion, point), normal), reach > 0 ? fastest : 0, 0);
  return Math.max(approach * Math.max(step, LANDING_TIME), Math.min(approach * LONGEST_STEP, blindTravel));
}

/** A body that is farther than one step could take it has been away since `before`. */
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
