import type { Body, Contact, Fixture, RayCastOutput, World } from "planck";
import type { Point } from "../engine.ts";
import { deepestTouch, motion, OneWayGate } from "../one-way/gate.ts";
import type { Motion } from "../one-way/passage.ts";
import { surfaceOf } from "../one-way/surface.ts";

export class PlanckGate extends OneWayGate<Body, Fixture> {
  readonly #world: World;

  constructor(world: World, unitsPerMeter: number) {
    super(unitsPerMeter);
    this.#world = world;
  }

  protected override listen(): () => void {
    const listener = (contact: Contact): void => this.#preSolve(contact);
    this.#world.on("pre-solve", listener);
    return () => this.#world.off("pre-solve", listener);
  }

  protected isBody(body: Body): boolean {
    return body.getWorld?.() === this.#world;
  }

  protected motionOf(body: Body): Motion {
    return motion(body.getWorldCenter(), body.getLinearVelocity(), body.getAngularVelocity());
  }

  protected wake(body: Body): void {
    body.setAwake(true);
  }

  /** A chain is always a contact's first fixture. */
  #preSolve(contact: Contact): void {
    const platform = contact.getFixtureA();
    const chain = this.chainOf(platform);
    const manifold = chain && contact.getWorldManifold(null);
    if (!chain || !manifold) return;
    const fixture = contact.getFixtureB();
    const surface = surfaceOf(chain, contact.getChildIndexA());
    const touch = deepestTouch(manifold, contact.getManifold().pointCount);
    if (!this.holds(fixture.getBody(), surface, touch, (from, to) => siblingCrosses(fixture, platform, from, to))) {
      contact.setEnabled(false);
    }
  }
}

function siblingCrosses(fixture: Fixture, platform: Fixture, p1: Point, p2: Point): boolean {
  for (let other = fixture.getBody().getFixtureList(); other; other = other.getNext()) {
    if (other === fixture || other.isSensor() || !other.shouldCollide(platform)) continue;
    if (other.testPoint(p1) || other.rayCast({} as RayCastOutput, { p1, p2, maxFraction: 1 }, 0)) return true;
  }
  return false;
}
