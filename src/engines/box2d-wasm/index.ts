// tileweld/box2d-wasm
import { TileweldError } from "../../core/error.ts";
import type { Material, Shape, ShapeSource } from "../../terrain/shape.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "../builder.ts";
import { checkArgument } from "../checks.ts";
import type { Adapter, Bounds, Point, Sleeper, WorldState } from "../engine.ts";
import { shared } from "../shared.ts";
import { Defs } from "./defs.ts";
import { WasmGate } from "./gate.ts";
import { type Box2DWasm, isAlive } from "./module.ts";

export type { Box2DWasm, BuildOptions };

/** Fixtures and contacts may be given as wrappers, or as the addresses that listeners receive. */
export interface Box2DWasmBodies extends Bodies<Box2D.b2Fixture | number> {
  /** Lets a body fall through the one-way platforms that it stands on. */
  dropThrough(body: Box2D.b2Body): void;
  /** If the game sets a contact listener, call this from its `PreSolve`. It serves every terrain in the world. */
  preSolve(contact: Box2D.b2Contact | number): void;
}

/** Past this many comparisons, scanning the new shapes at each removal takes longer than an empty step. */
const MAX_REMOVAL_SCAN = 2e7;

const moduleDefs = new WeakMap<Box2DWasm, Defs>();
const gates = new WeakMap<Box2D.b2World, WasmGate>();

/** Adds a terrain to a box2d-wasm world as static bodies. If it throws, the world is as it was. */
export function buildBodies(
  box2d: Box2DWasm,
  world: Box2D.b2World,
  terrain: ShapeSource,
  options?: BuildOptions,
): Box2DWasmBodies {
  checkArgument(box2d, ["b2World", "wrapPointer"], "first argument", "the started module, `await Box2DFactory()`");
  checkArgument(world, ["CreateBody", "IsLocked"], "world", "a b2World of box2d-wasm");
  if (!(world instanceof box2d.b2World)) {
    throw new TileweldError("invalid-argument", "buildBodies: the world was made by another instance of box2d-wasm");
  }
  const gate = shared(gates, world, () => new WasmGate(box2d, world));
  return {
    ...buildWithAdapter(new WasmAdapter(box2d, world, gate), terrain, options),
    dropThrough: (body) => gate.dropThrough(body),
    preSolve: (contact) => gate.preSolve(contact),
  };
}

/** A handle is a fixture's address. */
class WasmAdapter implements Adapter<Box2D.b2Body, Box2D.b2Fixture | number, number> {
  readonly name = "box2d-wasm";
  readonly filterBits = 16;
  readonly groupBits = 16;
  readonly oneWay: WasmGate;
  readonly #box2d: Box2DWasm;
  readonly #world: Box2D.b2World;
  readonly #defs: Defs;

  constructor(box2d: Box2DWasm, world: Box2D.b2World, gate: WasmGate) {
    this.oneWay = gate;
    this.#box2d = box2d;
    this.#world = world;
    this.#defs = shared(moduleDefs, box2d, () => new Defs(box2d));
  }

  state(): WorldState {
    if (!isAlive(this.#box2d, this.#world)) return "destroyed";
    return this.#world.IsLocked() ? "stepping" : "ready";
  }

  createBody(origin: Point): Box2D.b2Body {
    this.#defs.bodyDef.position.Set(origin.x, origin.y);
    return this.#world.CreateBody(this.#defs.bodyDef);
  }

  destroyBody(body: Box2D.b2Body): void {
    this.#world.DestroyBody(body);
  }

  createShape(body: Box2D.b2Body, shape: Shape, material: Material, origin: Point): number {
    return this.#box2d.getPointer(body.CreateFixture(this.#defs.fixtureDef(shape, material, origin)));
  }

  destroyShape(body: Box2D.b2Body, fixture: number): void {
    body.DestroyFixture(fixture);
  }

  handleOf(fixture: Box2D.b2Fixture | number): number {
    return typeof fixture === "number" ? fixture : fixture && this.#box2d.getPointer(fixture);
  }

  sleepersIn({ minX, minY, maxX, maxY }: Bounds): Sleeper[] {
    const { wrapPointer, b2Fixture, b2_dynamicBody } = this.#box2d;
    const { bounds, query } = this.#defs;
    const sleepers: Sleeper[] = [];
    bounds.lowerBound.Set(minX, minY);
    bounds.upperBound.Set(maxX, maxY);
    query.ReportFixture = (address) => {
      const fixture = wrapPointer(address as number, b2Fixture);
      const body = fixture.GetBody();
      if (body.GetType() === b2_dynamicBody && !body.IsAwake()) {
        const { lowerBound: min, upperBound: max } = fixture.GetAABB(0);
        sleepers.push({ minX: min.x, minY: min.y, maxX: max.x, maxY: max.y, wake: () => body.SetAwake(true) });
      }
      return true;
    };
    this.#world.QueryAABB(query, bounds);
    return sleepers;
  }

  isEmpty(): boolean {
    return this.#world.GetBodyCount() === 0;
  }

  wakeTouching(body: Box2D.b2Body, leaving: ReadonlySet<number>): void {
    const { getPointer } = this.#box2d;
    for (let edge = body.GetContactList(); getPointer(edge); edge = edge.next) {
      const { contact, other } = edge;
      if (!contact.IsTouching()) continue;
      if (leaving.has(getPointer(contact.GetFixtureA())) || leaving.has(getPointer(contact.GetFixtureB()))) {
        other.SetAwake(true);
      }
    }
  }

  /**
   * This build has no clock, so each step zeroes the world's profile. That makes it the place to count, since the last
   * step, the shapes added (in `step`) and the comparisons that removals cost (in `collide`).
   */
  afterAdd(_body: Box2D.b2Body, size: number): void {
    this.#world.GetProfile().step += size;
  }

  /** Each removal scans the shapes added since the last step, and only a step empties that list. */
  beforeRemove(size: number): void {
    const world = this.#world;
    const sinceStep = world.GetProfile();
    sinceStep.collide += size * sinceStep.step;
    if (sinceStep.collide <= MAX_REMOVAL_SCAN) return;
    const clearsForces = world.GetAutoClearForces();
    world.SetAutoClearForces(false);
    world.Step(0, 0, 0);
    world.SetAutoClearForces(clearsForces);
  }
}
