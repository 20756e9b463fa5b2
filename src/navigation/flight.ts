// Steers a body through the gates of a link, from where it really is.
import type { Body } from "./body.ts";
import type { Link } from "./link.ts";
import { liftTo, type Motion, motionAt } from "./motion.ts";
import { clamp, EPSILON } from "./range.ts";
import { DROP_DEPTH } from "./sweep.ts";

/** In seconds: how long a flight may rest on something short of its landing, and how much it may overrun its time. */
const STALL_TIME = 0.25;
export const OVERTIME = 0.5;

/** How a flight or a climb stands before a step. */
export type Progress = "underWay" | "done" | "failed";

export class Flight {
  readonly link: Link;
  rises: boolean;
  readonly #body: Body;
  #gate = 0;
  #elapsed = 0;
  #stalledFor = 0;

  constructor(link: Link, body: Body) {
    this.link = link;
    this.#body = body;
    this.rises = link.gates[0]?.rises ?? false;
  }

  /** Steers the next step, unless the flight is over. `isSupported`: something stopped the body's fall in the last. */
  advance(motion: Motion, isSupported: boolean): Progress {
    const { x, y, velocityY, seconds } = motion;
    const { type, from, fromX, to, toX } = this.link;
    const { skin, gravity } = this.#body;
    const nearest = clamp(x, to.left, to.right);
    const gap = y - to.heightAt(nearest);
    // Nothing but the agent stops a body on a ladder, so there it must act a step early.
    const isDown = to.isHeld ? gap + (velocityY - gravity * seconds) * seconds < skin : gap < 1.5 * skin;
    if (isDown && !this.rises && Math.abs(x - nearest) < 2 * skin) return "done";
    if (isDown && !this.rises && !(to.isHeld && gap > -0.3)) return "failed";
    if (this.#elapsed > this.link.seconds + OVERTIME || this.#stalledFor > STALL_TIME) return "failed";

    const isCaught = isSupported && !this.rises && this.#elapsed > 0;
    this.#stalledFor = isCaught ? this.#stalledFor + seconds : 0;
    this.steer(motion);
    // Besides a drop's own floor, it drops through one that catches it or that it turns back under.
    const depth = from.heightAt(fromX) - y;
    const isUnderStart = type === "fall" && from.kind === "oneWay" && depth > DROP_DEPTH / 2 && depth < 1;
    const isDropping =
      (type === "drop" && depth < DROP_DEPTH) || isUnderStart || (isCaught && Math.abs(depth) > 2 * skin);
    motion.drop = isDropping && y > to.heightAt(toX) + DROP_DEPTH / 2;
    return "underWay";
  }

  /** Sets the sideways velocity. Gravity is left to act: the vertical one is only set at take-off, and cut later. */
  steer(motion: Motion): void {
    const { gravity, speed, skin } = this.#body;
    const { gates, toX, apex, type } = this.link;
    const { x, seconds } = motion;
    const y = motion.y - 0.75 * skin; // An engine rests a body this far above the ground.
    if (type === "jump" && this.rises) {
      const lift = liftTo(apex - y, this.#body, seconds);
      motion.velocityY = this.#elapsed === 0 ? lift : Math.min(motion.velocityY, lift);
    }
    const rise = (motion.velocityY - gravity * seconds) * seconds;
    this.rises &&= rise > 0;
    this.#elapsed += seconds;

    while (this.#isPast(this.#gate, y)) this.#gate++;
    let last = this.#gate;
    while (this.#isPast(last, y + rise)) last++;
    let move = (gates[Math.min(last, gates.length - 1)]?.aim ?? toX) - x;
    // Where one gate ends within this step, the body must be inside both it and the next.
    for (let at = last - 1; at >= this.#gate; at--) {
      const { left, right, y: end } = gates[at];
      const share = Math.max((end - y) / rise, EPSILON);
      const next = gates[at + 1];
      if (next) move = clamp(move, (next.left - x) / share, (next.right - x) / share);
      move = clamp(move, Math.min((left - x) / share, 0), Math.max((right - x) / share, 0));
    }
    if (gates[last]) move = clamp(move, Math.min(gates[last].left - x, 0), Math.max(gates[last].right - x, 0));
    motion.velocityX = clamp(move / seconds, -speed, speed);
  }

  #isPast(index: number, y: number): boolean {
    const gate = this.link.gates[index];
    if (!gate) return false;
    return gate.rises ? !this.rises || y > gate.y : !this.rises && y < gate.y;
  }
}

/** The places that a body passes on a link, for a picture. */
export function lineOf(link: Link, body: Body): [x: number, y: number][] {
  const motion = motionAt(link.fromX, link.from.heightAt(link.fromX), 1 / 30);
  const endY = link.to.heightAt(link.toX);
  const line: [number, number][] = [];
  const flight = new Flight(link, body);
  do {
    line.push([motion.x, motion.y]);
    flight.steer(motion);
    motion.velocityY -= body.gravity * motion.seconds;
    motion.x += motion.velocityX * motion.seconds;
    motion.y += motion.velocityY * motion.seconds;
  } while (link.type !== "climb" && (flight.rises || motion.y > endY));
  return [...line, [link.toX, endY]];
}
