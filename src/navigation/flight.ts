// Steers a body through the gates of a link, from where it really is.
import type { Body } from "./body.ts";
import type { Link } from "./links.ts";
import { clamp, EPSILON } from "./range.ts";

/** A body's state before a step, and then the velocity to give it. */
export interface Motion {
  x: number;
  y: number;
  velocityX: number;
  velocityY: number;
  /** The length of the step. */
  seconds: number;
}

export class Flight {
  readonly link: Link;
  elapsed = 0;
  /** For how many seconds the body has rested on something short of its landing. */
  stalledFor = 0;
  rises: boolean;
  readonly #body: Body;
  #gate = 0;

  constructor(link: Link, body: Body) {
    this.link = link;
    this.#body = body;
    this.rises = link.gates[0]?.rises ?? false;
  }

  /** Sets the sideways velocity. Gravity is left to act: the vertical one is only set at take-off, and cut later. */
  steer(motion: Motion): void {
    const { gravity, speed, skin } = this.#body;
    const { gates, toX, apex, type } = this.link;
    const { x, seconds } = motion;
    const y = motion.y - 0.75 * skin; // An engine rests a body this far above the ground.
    if (type === "jump" && this.rises) {
      const lift = liftTo(apex - y, this.#body, seconds);
      motion.velocityY = this.elapsed === 0 ? lift : Math.min(motion.velocityY, lift);
    }
    const rise = (motion.velocityY - gravity * seconds) * seconds;
    this.rises &&= rise > 0;
    this.elapsed += seconds;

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

/** The velocity that takes a body up by `height`, in an engine that applies a step's gravity before it moves bodies. */
export function liftTo(height: number, body: Body, seconds: number): number {
  return body.gravity * (body.fallTime(height) + seconds / 2);
}

/** The places that a body passes on a link, for a picture. */
export function lineOf(link: Link, body: Body): [x: number, y: number][] {
  const motion = { x: link.fromX, y: link.from.heightAt(link.fromX), velocityX: 0, velocityY: 0, seconds: 1 / 30 };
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
