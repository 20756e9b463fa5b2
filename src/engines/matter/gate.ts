import type * as Matter from "matter-js";
import { motion, OneWayGate } from "../one-way/gate.ts";
import type { Motion } from "../one-way/passage.ts";
import { dot, heightOver } from "../points.ts";
import { type MatterModule, solidPartsOf } from "./module.ts";
import type { Piece } from "./pieces.ts";
import { removeSnags } from "./seams.ts";

/** Matter's velocities are distances in a sixtieth of a second, whatever the step. */
const VELOCITIES_A_SECOND = 60;
/** In tiles a second. */
const LEAVING_SPEED = 0.25;

export class MatterGate extends OneWayGate<Matter.Body, readonly Piece[]> {
  readonly #matter: MatterModule;
  readonly #engine: Matter.Engine;
  /** The bodies that are dropping through, and whether each has met a platform in this update. */
  readonly #dropping = new Map<Matter.Body, boolean>();
  #isReviewing = false;

  constructor(matter: MatterModule, engine: Matter.Engine, tile: number) {
    super(tile);
    this.#matter = matter;
    this.#engine = engine;
  }

  override dropThrough(body: Matter.Body): void {
    super.dropThrough(body);
    this.#dropping.set(body, false);
  }

  /** Takes an update's collisions, and returns those to solve. */
  review(collisions: Matter.Collision[]): Matter.Collision[] {
    this.#isReviewing = true;
    const kept = removeSnags(collisions, (piece, part) => this.#stops(piece, part));
    this.#isReviewing = false;
    for (const [body, hasMet] of this.#dropping) {
      if (hasMet) {
        this.#dropping.set(body, false);
      } else {
        this.#dropping.delete(body);
        this.endDrop(body);
      }
    }
    return kept;
  }

  protected isBody(body: Matter.Body): boolean {
    return this.#matter.Composite.allBodies(this.#engine.world).includes(body);
  }

  protected motionOf(body: Matter.Body): Motion {
    const { Body } = this.#matter;
    const { x, y } = Body.getVelocity(body);
    const velocity = { x: x * VELOCITIES_A_SECOND, y: y * VELOCITIES_A_SECOND };
    // The rule expects the place from which a step starts, and Matter moves a body before it looks for collisions.
    const center = this.#isReviewing
      ? { x: body.position.x - body.velocity.x, y: body.position.y - body.velocity.y }
      : body.position;
    return motion(center, velocity, Body.getAngularVelocity(body) * VELOCITIES_A_SECOND);
  }

  protected wake(body: Matter.Body): void {
    this.#matter.Sleeping.set(body, false);
  }

  /** Whether a piece is in the way of a part that overlaps it. A segment stops only what came from its front. */
  #stops({ surface, isOneWay, siblings, tile }: Piece, part: Matter.Body): boolean {
    if (!surface) return true;
    const body = part.parent;
    if (!isOneWay) {
      const before = { x: part.position.x - body.velocity.x, y: part.position.y - body.velocity.y };
      return heightOver(before, surface.from, surface.normal) >= 0;
    }
    if (this.#dropping.has(body)) this.#dropping.set(body, true);
    const outlines = solidPartsOf(body).map(({ vertices }) => vertices);
    const isHeld = this.holdsOutlines(body, siblings, outlines, this.#engine.timing.lastDelta / 1000, -body.slop);
    // Matter would push a body that is leaving, and go on pushing it for several steps.
    return isHeld && dot(this.motionOf(body).velocity, surface.normal) < LEAVING_SPEED * tile;
  }
}
