import type * as Core from "@box2d/core";
import type { Point } from "../engine.ts";
import { deepestTouch, motion, OneWayGate } from "../one-way/gate.ts";
import type { Motion } from "../one-way/passage.ts";
import { surfaceOf } from "../one-way/surface.ts";

export class CoreGate extends OneWayGate<Core.b2Body, Core.b2Fixture> {
  readonly #box2d: typeof Core;
  readonly #world: Core.b2World;
  readonly #manifold: Core.b2WorldManifold;

  constructor(box2d: typeof Core, world: Core.b2World) {
    super(box2d.b2_lengthUnitsPerMeter);
    this.#box2d = box2d;
    this.#world = world;
    this.#manifold = new box2d.b2WorldManifold();
  }

  /** A chain is always a contact's first fixture. */
  preSolve(contact: Core.b2Contact): void {
    const platform = contact.GetFixtureA();
    const chain = this.chainOf(platform);
    if (!chain) return;
    contact.GetWorldManifold(this.#manifold);
    const fixture = contact.GetFixtureB();
    const surface = surfaceOf(chain, contact.GetChildIndexA());
    const touch = deepestTouch(this.#manifold, contact.GetManifold().pointCount);
    if (
      !this.holds(fixture.GetBody(), surface, touch, (from, to) => this.#siblingCrosses(fixture, platform, from, to))
    ) {
      contact.SetEnabled(false);
    }
  }

  protected override listen(): (() => void) | undefined {
    const { b2ContactListener } = this.#box2d;
    const manager = this.#world.GetContactManager();
    if (manager.m_contactListener && manager.m_contactListener !== b2ContactListener.b2_defaultListener)
      return undefined;
    const listener = new b2ContactListener();
    listener.PreSolve = (contact) => this.preSolve(contact);
    this.#world.SetContactListener(listener);
    return () => {
      if (manager.m_contactListener === listener) this.#world.SetContactListener(b2ContactListener.b2_defaultListener);
    };
  }

  protected isBody(body: Core.b2Body): boolean {
    return body.GetWorld?.() === this.#world;
  }

  protected motionOf(body: Core.b2Body): Motion {
    return motion(body.GetWorldCenter(), body.GetLinearVelocity(), body.GetAngularVelocity());
  }

  protected wake(body: Core.b2Body): void {
    body.SetAwake(true);
  }

  #siblingCrosses(fixture: Core.b2Fixture, platform: Core.b2Fixture, from: Point, to: Point): boolean {
    const { b2ContactFilter, b2RayCastInput, b2RayCastOutput } = this.#box2d;
    const ray = new b2RayCastInput();
    ray.p1.Copy(from);
    ray.p2.Copy(to);
    for (let other = fixture.GetBody().GetFixtureList(); other; other = other.GetNext()) {
      if (other === fixture || other.IsSensor() || !b2ContactFilter.b2_defaultFilter.ShouldCollide(other, platform))
        continue;
      if (other.TestPoint(from) || other.RayCast(new b2RayCastOutput(), ray, 0)) return true;
    }
    return false;
  }
}
