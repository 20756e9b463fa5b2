// tileweld/box2d-wasm
import { TileweldError } from "../grid/error.ts";
import type { Material, Shape, ShapeSource } from "../terrain/shape.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "./builder.ts";
import { checkArgument } from "./checks.ts";
import type { Adapter, Bounds, Point, Sleeper, WorldState } from "./engine.ts";
import { type Box2DWasm, isAlive, WasmGate } from "./one-way/box2d-wasm.ts";
import { shared } from "./one-way/gate.ts";
import { localCenter, localGhosts } from "./points.ts";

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
const POINT_BYTES = 8;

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

/** A handle is a fixture's address. The engine copies what it is given, so one def and shape of each kind serve. */
class WasmAdapter implements Adapter<Box2D.b2Body, Box2D.b2Fixture | number, number> {
  readonly name = "box2d-wasm";
  readonly filterBits = 16;
  readonly groupBits = 16;
  readonly oneWay: WasmGate;
  readonly #box2d: Box2DWasm;
  readonly #world: Box2D.b2World;
  readonly #bodyDef: Box2D.b2BodyDef;
  readonly #fixtureDef: Box2D.b2FixtureDef;
  readonly #polygon: Box2D.b2PolygonShape;
  readonly #circle: Box2D.b2CircleShape;
  readonly #chain: Box2D.b2ChainShape;
  readonly #bounds: Box2D.b2AABB;
  readonly #query: Box2D.JSQueryCallback;
  #material: Material | undefined;
  #buffer = 0;
  #bufferCapacity = 0;

  constructor(box2d: Box2DWasm, world: Box2D.b2World, gate: WasmGate) {
    this.oneWay = gate;
    this.#box2d = box2d;
    this.#world = world;
    this.#bodyDef = new box2d.b2BodyDef();
    this.#fixtureDef = new box2d.b2FixtureDef();
    this.#polygon = new box2d.b2PolygonShape();
    this.#circle = new box2d.b2CircleShape();
    this.#chain = new box2d.b2ChainShape();
    this.#bounds = new box2d.b2AABB();
    this.#query = new box2d.JSQueryCallback();
  }

  state(): WorldState {
    if (!isAlive(this.#box2d, this.#world)) return "destroyed";
    return this.#world.IsLocked() ? "stepping" : "ready";
  }

  createBody(origin: Point): Box2D.b2Body {
    this.#bodyDef.position.Set(origin.x, origin.y);
    return this.#world.CreateBody(this.#bodyDef);
  }

  destroyBody(body: Box2D.b2Body): void {
    this.#world.DestroyBody(body);
  }

  createShape(body: Box2D.b2Body, shape: Shape, material: Material, origin: Point): number {
    if (material !== this.#material) this.#useMaterial(material);
    this.#fixtureDef.shape = this.#convert(shape, origin);
    return this.#box2d.getPointer(body.CreateFixture(this.#fixtureDef));
  }

  destroyShape(body: Box2D.b2Body, fixture: number): void {
    body.DestroyFixture(fixture);
  }

  handleOf(fixture: Box2D.b2Fixture | number): number {
    return typeof fixture === "number" ? fixture : fixture && this.#box2d.getPointer(fixture);
  }

  sleepersIn({ minX, minY, maxX, maxY }: Bounds): Sleeper[] {
    const { wrapPointer, b2Fixture, b2_dynamicBody } = this.#box2d;
    const sleepers: Sleeper[] = [];
    this.#bounds.lowerBound.Set(minX, minY);
    this.#bounds.upperBound.Set(maxX, maxY);
    this.#query.ReportFixture = (address) => {
      const fixture = wrapPointer(address as number, b2Fixture);
      const body = fixture.GetBody();
      if (body.GetType() === b2_dynamicBody && !body.IsAwake()) {
        const { lowerBound: min, upperBound: max } = fixture.GetAABB(0);
        sleepers.push({ minX: min.x, minY: min.y, maxX: max.x, maxY: max.y, wake: () => body.SetAwake(true) });
      }
      return true;
    };
    this.#world.QueryAABB(this.#query, this.#bounds);
    return sleepers;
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

  dispose(): void {
    const objects = [
      this.#bodyDef,
      this.#fixtureDef,
      this.#polygon,
      this.#circle,
      this.#chain,
      this.#bounds,
      this.#query,
    ];
    for (const object of objects) this.#box2d.destroy(object);
    this.#box2d._free(this.#buffer);
  }

  /** Neighbouring shapes often differ in name alone, and each setter is a call into WASM. */
  #useMaterial(material: Material): void {
    const { filter, userData } = material;
    const def = this.#fixtureDef;
    const last = this.#material;
    if (material.friction !== last?.friction) def.friction = material.friction;
    if (material.restitution !== last?.restitution) def.restitution = material.restitution;
    if (material.sensor !== last?.sensor) def.isSensor = material.sensor;
    if (filter !== last?.filter) {
      def.filter.categoryBits = filter?.categoryBits ?? 1;
      def.filter.maskBits = filter?.maskBits ?? 0xffff;
      def.filter.groupIndex = filter?.groupIndex ?? 0;
    }
    if (userData !== last?.userData) {
      def.userData.pointer = typeof userData === "number" && userData >>> 0 === userData ? userData : 0;
    }
    this.#material = material;
  }

  #convert(shape: Shape, origin: Point): Box2D.b2Shape {
    switch (shape.type) {
      case "box": {
        const center = this.#reserve(1);
        this.#writePoint(center, localCenter(shape, origin));
        this.#polygon.SetAsBox(shape.width / 2, shape.height / 2, center, 0);
        return this.#polygon;
      }
      case "polygon":
        this.#polygon.Set(this.#writePoints(shape.points, origin), shape.points.length / 2);
        return this.#polygon;
      case "circle":
        this.#circle.m_p.Set(shape.x - origin.x, shape.y - origin.y);
        this.#circle.m_radius = shape.radius;
        return this.#circle;
      case "chain": {
        const count = shape.points.length / 2;
        const points = this.#writePoints(shape.points, origin);
        this.#chain.Clear();
        if (shape.loop) {
          this.#chain.CreateLoop(points, count);
          return this.#chain;
        }
        const [before, after] = localGhosts(shape, origin);
        const ghosts = points + count * POINT_BYTES;
        this.#writePoint(ghosts, before);
        this.#writePoint(ghosts + POINT_BYTES, after);
        this.#chain.CreateChain(points, count, ghosts, ghosts + POINT_BYTES);
        return this.#chain;
      }
    }
  }

  /** Returns the address of the points. There is room for two more after them. */
  #writePoints(points: readonly number[], origin: Point): number {
    const address = this.#reserve(points.length / 2 + 2);
    const heap = this.#box2d.HEAPF32;
    const start = address >>> 2;
    for (let i = 0; i < points.length; i += 2) {
      heap[start + i] = points[i] - origin.x;
      heap[start + i + 1] = points[i + 1] - origin.y;
    }
    return address;
  }

  #writePoint(address: number, point: Point): void {
    this.#box2d.HEAPF32[address >>> 2] = point.x;
    this.#box2d.HEAPF32[(address >>> 2) + 1] = point.y;
  }

  #reserve(pointCount: number): number {
    if (pointCount > this.#bufferCapacity) {
      const buffer = this.#box2d._malloc(2 * pointCount * POINT_BYTES);
      if (buffer === 0) throw new TileweldError("out-of-memory", "box2d-wasm has no memory left for a shape");
      this.#box2d._free(this.#buffer);
      this.#buffer = buffer;
      this.#bufferCapacity = 2 * pointCount;
    }
    return this.#buffer;
  }
}
