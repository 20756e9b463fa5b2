import { filtersCollide } from "../../core/filter.ts";
import type { Point } from "../engine.ts";
import { deepestTouch, motion, OneWayGate } from "../one-way/gate.ts";
import type { Motion, Touch } from "../one-way/passage.ts";
import { surfaceOf } from "../one-way/surface.ts";
import { copyPoint } from "../points.ts";
import { clearListener, isAlive, isHitByRay, listenerOf } from "./internals.ts";
import type { Box2DWasm } from "./module.ts";

export class WasmGate extends OneWayGate<Box2D.b2Body, number, number> {
  readonly #box2d: Box2DWasm;
  readonly #world: Box2D.b2World;

  constructor(box2d: Box2DWasm, world: Box2D.b2World) {
    super(1, new Map());
    this.#box2d = box2d;
    this.#world = world;
  }

  /** A chain is always a contact's first fixture. */
  preSolve(given: Box2D.b2Contact | number): void {
    const box2d = this.#box2d;
    const contact = typeof given === "number" ? box2d.wrapPointer(given, box2d.b2Contact) : given;
    const platform = contact.GetFixtureA();
    const chain = this.chainOf(box2d.getPointer(platform));
    if (!chain) return;
    const fixture = contact.GetFixtureB();
    const surface = surfaceOf(chain, contact.GetChildIndexA());
    const touch = this.#touchOf(contact);
    if (
      !this.holds(fixture.GetBody(), surface, touch, (from, to) => this.#siblingCrosses(fixture, platform, from, to))
    ) {
      contact.SetEnabled(false);
    }
  }

  protected override listen(): (() => void) | undefined {
    const box2d = this.#box2d;
    const world = this.#world;
    if (listenerOf(box2d, world) !== undefined) return undefined;
    const ignore = (): void => {};
    const listener = Object.assign(new box2d.JSContactListener(), {
      BeginContact: ignore,
      EndContact: ignore,
      PostSolve: ignore,
      PreSolve: (contact: Box2D.b2Contact | number) => this.preSolve(contact),
    });
    world.SetContactListener(listener);
    return () => {
      if (isAlive(box2d, world) && listenerOf(box2d, world) === box2d.getPointer(listener)) clearListener(box2d, world);
      box2d.destroy(listener);
    };
  }

  protected isBody(body: Box2D.b2Body): boolean {
    return body.GetWorld?.() === this.#world;
  }

  protected override keyOf(body: Box2D.b2Body): number {
    return this.#box2d.getPointer(body);
  }

  protected motionOf(body: Box2D.b2Body): Motion {
    return motion(body.GetWorldCenter(), body.GetLinearVelocity(), body.GetAngularVelocity());
  }

  protected wake(body: Box2D.b2Body): void {
    body.SetAwake(true);
  }

  #touchOf(contact: Box2D.b2Contact): Touch {
    const manifold = new this.#box2d.b2WorldManifold();
    contact.GetWorldManifold(manifold);
    const points = [copyPoint(manifold.get_points(0)), copyPoint(manifold.get_points(1))];
    const separations = [manifold.get_separations(0), manifold.get_separations(1)];
    const normal = copyPoint(manifold.normal);
    this.#box2d.destroy(manifold);
    return deepestTouch({ normal, points, separations }, contact.GetManifold().pointCount);
  }

  #siblingCrosses(fixture: Box2D.b2Fixture, platform: Box2D.b2Fixture, from: Point, to: Point): boolean {
    const box2d = this.#box2d;
    for (let other = fixture.GetBody().GetFixtureList(); box2d.getPointer(other); other = other.GetNext()) {
      if (other === fixture || other.IsSensor() || !filtersCollide(other.GetFilterData(), platform.GetFilterData()))
        continue;
      if (isHitByRay(box2d, other, from, to)) return true;
    }
    return false;
  }
}
