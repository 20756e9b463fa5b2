import type { Point } from "../engine.ts";
import { deepestTouch, filtersCollide, Gate, motion, surfaceOf } from "../one-way/gate.ts";
import type { Motion, Touch } from "../one-way/passage.ts";
import { findSlot } from "../one-way/slot.ts";
import { shared } from "../shared.ts";
import { type Box2DWasm, isAlive } from "./module.ts";

/** Where a world keeps its contact listener, in words from its start, and what a new world has there. */
interface ListenerSlot {
  readonly offset: number;
  readonly unset: number;
}

const RAY_BYTES = 20;

const slots = new WeakMap<Box2DWasm, ListenerSlot>();

export class WasmGate extends Gate<Box2D.b2Body, number, number> {
  readonly #box2d: Box2DWasm;
  readonly #world: Box2D.b2World;

  constructor(box2d: Box2DWasm, world: Box2D.b2World) {
    super(new Map());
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

  protected listen(): (() => void) | undefined {
    const box2d = this.#box2d;
    const world = this.#world;
    const { offset, unset } = shared(slots, box2d, () => findListenerSlot(box2d));
    const current = (): number => box2d.HEAPU32[(box2d.getPointer(world) >>> 2) + offset];
    if (current() !== unset && current() !== 0) return undefined;
    const ignore = (): void => {};
    const listener = Object.assign(new box2d.JSContactListener(), {
      BeginContact: ignore,
      EndContact: ignore,
      PostSolve: ignore,
      PreSolve: (contact: Box2D.b2Contact | number) => this.preSolve(contact),
    });
    world.SetContactListener(listener);
    return () => {
      if (isAlive(box2d, world) && current() === box2d.getPointer(listener)) world.SetContactListener(unset);
      box2d.destroy(listener);
    };
  }

  protected isBody(body: Box2D.b2Body): boolean {
    return body.GetWorld?.() === this.#world;
  }

  protected keyOf(body: Box2D.b2Body): number {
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
    const copy = ({ x, y }: Point): Point => ({ x, y });
    const points = [copy(manifold.get_points(0)), copy(manifold.get_points(1))];
    const separations = [manifold.get_separations(0), manifold.get_separations(1)];
    const normal = copy(manifold.normal);
    this.#box2d.destroy(manifold);
    return deepestTouch({ normal, points, separations }, contact.GetManifold().pointCount);
  }

  #siblingCrosses(fixture: Box2D.b2Fixture, platform: Box2D.b2Fixture, from: Point, to: Point): boolean {
    const { _malloc, _free, getPointer } = this.#box2d;
    // The bindings cannot construct a ray or its result. A ray begins with its start point.
    const ray = _malloc(2 * RAY_BYTES);
    this.#box2d.HEAPF32.set([from.x, from.y, to.x, to.y, 1], ray >>> 2);
    let crosses = false;
    for (let other = fixture.GetBody().GetFixtureList(); getPointer(other) && !crosses; other = other.GetNext()) {
      if (other === fixture || other.IsSensor() || !filtersCollide(other.GetFilterData(), platform.GetFilterData()))
        continue;
      crosses = other.TestPoint(ray) || other.RayCast(ray + RAY_BYTES, ray, 0);
    }
    _free(ray);
    return crosses;
  }
}

function findListenerSlot(box2d: Box2DWasm): ListenerSlot {
  const gravity = new box2d.b2Vec2(0, 0);
  const [scratch, untouched] = [new box2d.b2World(gravity), new box2d.b2World(gravity)];
  const start = box2d.getPointer(scratch) >>> 2;
  // The scratch world never steps, so any number will do for a listener.
  let fake = 0x7157_0000;
  const fill = (): number => {
    scratch.SetContactListener(++fake);
    return fake;
  };
  const offset = findSlot(() => box2d.HEAPU32, start, fill) - start;
  const unset = box2d.HEAPU32[(box2d.getPointer(untouched) >>> 2) + offset];
  for (const object of [scratch, untouched, gravity]) box2d.destroy(object);
  return { offset, unset };
}
