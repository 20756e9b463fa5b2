import type { ChainShape } from "../../terrain/shape.ts";
import type { Point } from "../engine.ts";
import { filtersCollide, Gate, motion, surfaceOf } from "../one-way/gate.ts";
import { dot, heightOver, type Motion } from "../one-way/passage.ts";
import { findSlot } from "../one-way/slot.ts";
import { shared } from "../shared.ts";
import { type BodyId, type Box2D3, chainHandle, type Instance, idOf, type ShapeId, take, type WorldId } from "./ids.ts";

/** Words of a `b2World`, counted from its `preSolveContext`. */
const PRE_SOLVE_FUNCTION = -1;
const WORKER_COUNT = 3;
const STEP_RATE = 10;

/** For each module: the heap word that holds a world's `preSolveContext`. */
const slots = new WeakMap<Box2D3, (world: WorldId) => number>();

type Vec2 = Instance<"b2Vec2">;

export class Box2D3Gate extends Gate<BodyId, number, number> {
  readonly world: WorldId;
  readonly #box2d: Box2D3;
  /** By shape index: its place in its chain, and how far it lies from the terrain's shape. */
  readonly #segments = new Map<number, { index: number; shiftY: number }>();

  constructor(box2d: Box2D3, world: WorldId) {
    super(new Map());
    this.#box2d = box2d;
    this.world = world;
  }

  /** Pre-solve is off for a new chain's segments. */
  addShifted(handle: number, chain: ChainShape, shiftY: number): void {
    const segments: ShapeId[] = this.#box2d.b2Chain_GetSegments(idOf(handle, this.world), chain.points.length / 2);
    segments.forEach((segment, index) => {
      this.#box2d.b2Shape_EnablePreSolveEvents(segment, true);
      this.#segments.set(segment.index1, { index, shiftY });
    });
    this.add(handle, chain);
  }

  /** A chain segment is always a contact's first shape. */
  preSolve(platform: ShapeId, shape: ShapeId, givenPoint: Point, givenNormal: Point): boolean {
    const box2d = this.#box2d;
    const segment = this.#segments.get(platform.index1);
    const chain = segment && this.chainOf(chainHandle(box2d.b2Shape_GetParentChain(platform)));
    if (!segment || !chain) return true;
    const surface = surfaceOf(chain, segment.index, segment.shiftY);
    const point = copy(givenPoint);
    const normal = copy(givenNormal);
    // The point lies halfway between the two surfaces, along the normal.
    const depth = (2 * heightOver(surface.from, point, surface.normal)) / dot(normal, surface.normal);
    const body = box2d.b2Shape_GetBody(shape);
    const step = 1 / new Float32Array(box2d.HEAPU32.buffer, 4 * (this.#slot() + STEP_RATE), 1)[0];
    const blindTravel = take(box2d.b2Shape_GetAABB(shape), blindTravelOf);
    return this.holds(body, surface, { point, normal, depth, step, blindTravel }, (from, to) =>
      this.#bodyCrosses(body, platform, from, to),
    );
  }

  protected listen(): (() => void) | undefined {
    const box2d = this.#box2d;
    const slot = this.#slot();
    // A threaded world calls pre-solve on its workers, where no JavaScript callback can run.
    if (box2d.HEAPU32[slot] !== 0 || box2d.HEAPU32[slot + WORKER_COUNT] > 1) return undefined;
    const callback = box2d.b2World_SetPreSolveCallback(
      this.world,
      (a: ShapeId, b: ShapeId, point: Vec2, normal: Vec2) => {
        const holds = this.preSolve(a, b, point, normal);
        point.delete();
        normal.delete();
        return holds;
      },
    );
    return () => {
      // The binding has no way to clear the callback.
      if (box2d.HEAPU32[slot] === callback) box2d.HEAPU32.fill(0, slot + PRE_SOLVE_FUNCTION, slot + 1);
      box2d.b2World_DeleteCallback(callback);
    };
  }

  protected isBody(body: BodyId): boolean {
    return body.world0 === this.world.index1 - 1 && this.#box2d.b2Body_IsValid(body);
  }

  protected keyOf(body: BodyId): number {
    return body.index1;
  }

  protected motionOf(body: BodyId): Motion {
    const box2d = this.#box2d;
    const center = take(box2d.b2Body_GetWorldCenterOfMass(body), copy);
    return motion(center, take(box2d.b2Body_GetLinearVelocity(body), copy), box2d.b2Body_GetAngularVelocity(body));
  }

  protected wake(body: BodyId): void {
    this.#box2d.b2Body_SetAwake(body, true);
  }

  #slot(): number {
    return shared(slots, this.#box2d, () => findPreSolveSlots(this.#box2d))(this.world);
  }

  /** The touching shape counts too: a continuous hit gives no depth, even for a shape that was halfway through. */
  #bodyCrosses(body: BodyId, platform: ShapeId, from: Point, to: Point): boolean {
    const box2d = this.#box2d;
    const shapes: ShapeId[] = box2d.b2Body_GetShapes(body, box2d.b2Body_GetShapeCount(body));
    const filterOf = (shape: ShapeId) =>
      take(box2d.b2Shape_GetFilter(shape), (filter) => ({
        categoryBits: filter.getCategoryBits64(),
        maskBits: filter.getMaskBits64(),
        groupIndex: filter.groupIndex,
      }));
    const collides = (other: ShapeId): boolean => filtersCollide(filterOf(other), filterOf(platform));
    return take(new box2d.b2RayCastInput(), (ray) => {
      ray.origin.Set(from.x, from.y);
      ray.translation.Set(to.x - from.x, to.y - from.y);
      ray.maxFraction = 1;
      // A ray that starts inside a shape hits it.
      const isHit = (other: ShapeId): boolean => take(box2d.b2Shape_RayCast(other, ray), (output) => output.hit);
      return shapes.some((other) => !box2d.b2Shape_IsSensor(other) && isHit(other) && collides(other));
    });
  }
}

/** v3 uses continuous collision only for a body that moves more than half of its least half-width in a step. */
function blindTravelOf({ lowerBound: min, upperBound: max }: Instance<"b2AABB">): number {
  return Math.min(max.x - min.x, max.y - min.y) / 4;
}

function copy({ x, y }: Point): Point {
  return { x, y };
}

/** Worlds lie in one array, so the slots of two scratch worlds give those of all. */
function findPreSolveSlots(box2d: Box2D3): (world: WorldId) => number {
  const callbacks: number[] = [];
  const worlds = take(box2d.b2DefaultWorldDef(), (def) => [box2d.b2CreateWorld(def), box2d.b2CreateWorld(def)]);
  try {
    if (worlds[1].index1 === 0) throw new Error("too many worlds are alive; destroy two");
    const [first, second] = worlds.map((world) =>
      findSlot(
        () => box2d.HEAPU32,
        0,
        () => callbacks[callbacks.push(box2d.b2World_SetPreSolveCallback(world, () => true)) - 1],
      ),
    );
    const stride = (second - first) / (worlds[1].index1 - worlds[0].index1);
    return (world) => first + (world.index1 - worlds[0].index1) * stride;
  } finally {
    for (const world of worlds) if (world.index1 !== 0) box2d.b2DestroyWorld(world);
    for (const callback of callbacks) box2d.b2World_DeleteCallback(callback);
  }
}
