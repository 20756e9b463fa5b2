// Keeps track of the floor under a body, and moves the body along floors and ladders.

import { MAX_SLOPE } from "./body.ts";
import { liftTo, type Motion } from "./flight.ts";
import type { Floor } from "./floor.ts";
import { floorUnderFeet } from "./places.ts";
import { clamp } from "./range.ts";
import type { Space } from "./space.ts";

/** A body that moves less than this share of what it was asked to is slowed by friction, or blocked. */
const SLOWED = 0.75;
const BLOCKED = 0.2;

export class Walker {
  /** The floor that the body is on, or a little above. */
  floor: Floor | undefined;
  /** Whether the body touches that floor. */
  isOnFloor = false;
  /** Whether something stopped it from falling in the last step: a floor, or a thing that the terrain does not hold. */
  isSupported = false;
  /** For how many seconds it has been unable to move sideways. */
  blockedFor = 0;
  readonly #space: Space;
  /** The motion that the last step was given. */
  readonly #last: Motion = { x: 0, y: 0, velocityX: 0, velocityY: 0, seconds: 0 };
  /** Whether friction has slowed it, so that it is better off with its weight taken from its feet. */
  #treadsLightly = false;
  /** The share of a step's gravity that the engine has turned into movement by the end of that step. */
  #gravityShare = 1;

  constructor(space: Space) {
    this.#space = space;
  }

  /** Compares what the last step did with what it was asked to do. */
  observe({ x, y, velocityY }: Motion): void {
    const last = this.#last;
    if (last.seconds === 0) return;
    const pull = this.#space.body.gravity * last.seconds;
    this.isSupported = velocityY > last.velocityY - pull * 0.9;
    const isMoving = Math.abs(last.velocityX * last.seconds) > this.#space.body.skin / 4;
    const progress = !isMoving ? 1 : (x - last.x) / (last.velocityX * last.seconds);
    this.blockedFor = progress < BLOCKED ? this.blockedFor + last.seconds : 0;
    this.#treadsLightly = isMoving && (this.#treadsLightly || (progress < SLOWED && this.isOnFloor));
    if (this.isSupported) return;
    const share = (last.velocityY - (y - last.y) / last.seconds) / pull;
    if (share > 0.45 && share < 1.05) this.#gravityShare = share;
  }

  remember({ x, y, velocityX, velocityY, seconds }: Motion): void {
    const last = this.#last;
    last.x = x;
    last.y = y;
    last.velocityX = velocityX;
    last.velocityY = velocityY;
    last.seconds = seconds;
  }

  /** Follows the body to the floor that it is now on or above, if any. */
  locate({ x, y }: Motion): void {
    const space = this.#space;
    const { skin, stepHeight, jumpHeight, radius } = space.body;
    const tolerance = 3 * skin;
    let floor = this.floor?.isStale === false ? this.#follow(this.floor, x) : undefined;
    const gap = floor ? y - floor.heightAt(x) : Infinity;
    // A round body sits lower on a slope than a box does.
    const sink = floor?.kind === "solid" ? tolerance + (radius * MAX_SLOPE) / 2 : tolerance;
    this.isOnFloor = floor?.isHeld ? Math.abs(gap) < 0.75 : gap < tolerance && gap > -sink;
    if (!this.isOnFloor) {
      // After a step down, in a hop or on a crate, the body is still on its way along the floor below.
      if (gap < 0 || gap > stepHeight + jumpHeight + 1) floor = undefined;
      const touched = !floor || this.isSupported ? floorUnderFeet(space, x, y, tolerance) : undefined;
      this.isOnFloor = touched !== undefined;
      floor = touched ?? floor;
    }
    this.floor = floor;
  }

  /** Walks towards `toX` along the floor, up its steps and over its slopes. */
  walk(motion: Motion, start: Floor, toX: number): void {
    const space = this.#space;
    const { body } = space;
    const { x, y, seconds } = motion;
    const direction = toX > x ? 1 : -1;
    const pull = body.gravity * seconds;
    let distance = Math.min(Math.abs(toX - x), body.speed * seconds);
    let [rise, hop] = [0, -Infinity];

    // Look far enough ahead to begin the hop up a step in time.
    const sight = Math.min(Math.abs(toX - x), body.speed * (seconds + body.fallTime(body.stepHeight + body.skin)));
    for (let floor = start, from = 0; ; ) {
      const end = floor.endAt(direction);
      const to = Math.max((end - x) * direction, 0);
      rise += floor.slope * direction * (Math.min(to, distance) - Math.min(from, distance));
      const next = to < sight ? space.beyond(floor, direction) : "out of sight";
      if (typeof next === "string") break;
      const step = next.heightAt(end) - floor.heightAt(end);
      const height = next.heightAt(end) + body.skin - y;
      if (step > body.skin / 4 && height > 0 && to <= body.speed * (seconds + body.fallTime(step + body.skin))) {
        hop = Math.max(hop, liftTo(height + body.skin, body, seconds));
        if ((hop - pull) * seconds * Math.min(to / distance, 1) < height - body.skin / 2)
          distance = Math.min(distance, to);
      }
      [floor, from] = [next, to];
    }

    motion.velocityX = (direction * distance) / seconds;
    const gap = y - start.heightAt(x);
    if (start.isHeld && this.isOnFloor) {
      this.hold(motion, start.heightAt(x), body.climbSpeed + body.speed);
      if (gap < -body.skin) motion.velocityX = 0;
    } else if (this.isOnFloor) {
      const isLight =
        (this.#treadsLightly || rise !== 0 || start.slope !== 0) && gap < body.skin * (1 + Math.abs(start.slope));
      const sinking = Math.max(gap, body.skin) / seconds;
      // A body that stops dead on a flat floor may have caught on a corner or a seam of it.
      if (this.blockedFor > 0 && start.slope === 0 && rise === 0)
        this.hold(motion, start.top + 1.5 * body.skin, body.speed);
      else if (isLight) motion.velocityY = rise / seconds + pull * this.#gravityShare;
      else if (rise !== 0) motion.velocityY = rise / seconds;
      else motion.velocityY = clamp(motion.velocityY, -sinking, gap < -body.skin / 4 ? Infinity : 0);
    }
    const isHopping = this.isOnFloor || this.isSupported || motion.velocityY > 0;
    if (isHopping && hop > motion.velocityY) motion.velocityY = hop;
  }

  /** Moves the body towards a height, or holds it there, against gravity. */
  hold(motion: Motion, height: number, speed: number): void {
    const { gravity, skin } = this.#space.body;
    const { y, seconds } = motion;
    motion.velocityY = clamp((height + skin - y) / seconds, -speed, speed) + gravity * seconds * this.#gravityShare;
  }

  /** The floor at `x` that a walk from `start` comes to. */
  #follow(start: Floor, x: number): Floor | undefined {
    const direction = x > start.right ? 1 : -1;
    let floor = start;
    while ((x - floor.endAt(direction)) * direction > 0) {
      const next = this.#space.beyond(floor, direction);
      if (typeof next !== "string") floor = next;
      else
        return next !== "ledge" && Math.abs(x - floor.endAt(direction)) < 2 * this.#space.body.skin ? floor : undefined;
    }
    return floor;
  }
}
