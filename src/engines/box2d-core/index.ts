// tileweld/box2d-core
import type * as Core from "@box2d/core";
import type { Shape, ShapeSource } from "../../terrain/shape.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "../builder.ts";
import { checkArgument } from "../checks.ts";
import type { Adapter, Point } from "../engine.ts";
import { localCenter, localGhosts, localPoint, localPoints } from "../points.ts";
import { shared } from "../shared.ts";
import { CoreGate } from "./gate.ts";

export type { BuildOptions };

export interface Box2DCoreBodies extends Bodies<Core.b2Fixture> {
  /** Lets a body fall through the one-way platforms that it stands on. */
  dropThrough(body: Core.b2Body): void;
  /** If the game sets a contact listener, call this from its `PreSolve`. It serves every terrain in the world. */
  preSolve(contact: Core.b2Contact): void;
}

const gates = new WeakMap<Core.b2World, CoreGate>();

/** Adds a terrain to a @box2d/core world as static bodies. If it throws, the world is as it was. */
export function buildBodies(
  box2d: typeof Core,
  world: Core.b2World,
  terrain: ShapeSource,
  options?: BuildOptions,
): Box2DCoreBodies {
  checkArgument(box2d, ["b2ChainShape", "b2ContactManager"], "first argument", "the @box2d/core module");
  checkArgument(world, ["CreateBody", "GetContactManager"], "world", "a b2World of @box2d/core");
  const gate = shared(gates, world, () => new CoreGate(box2d, world));
  return {
    ...buildWithAdapter(createAdapter(box2d, world, gate), terrain, options),
    dropThrough: (body) => gate.dropThrough(body),
    preSolve: (contact) => gate.preSolve(contact),
  };
}

function createAdapter(box2d: typeof Core, world: Core.b2World, gate: CoreGate): Adapter<Core.b2Body, Core.b2Fixture> {
  const toCore = createConverter(box2d);
  return {
    name: "@box2d/core",
    filterBits: 32,
    groupBits: 32,
    oneWay: gate,
    state: () => (world.IsLocked() ? "stepping" : "ready"),
    createBody: (origin) => world.CreateBody({ position: origin }),
    destroyBody: (body) => world.DestroyBody(body),
    createShape: (body, shape, { friction, restitution, sensor, filter, userData }, origin) =>
      body.CreateFixture({
        shape: toCore(shape, origin),
        friction,
        restitution,
        isSensor: sensor,
        // The engine spreads these over its defaults, and would keep an `undefined`.
        filter: filter && Object.fromEntries(Object.entries(filter).filter(([, value]) => value !== undefined)),
        userData: typeof userData === "object" && userData !== null ? userData : undefined,
      }),
    destroyShape: (body, fixture) => body.DestroyFixture(fixture),
    handleOf: (fixture) => fixture,
    sleepersIn({ minX, minY, maxX, maxY }) {
      const bounds = new box2d.b2AABB();
      bounds.lowerBound.Set(minX, minY);
      bounds.upperBound.Set(maxX, maxY);
      return world.QueryAllAABB(bounds).flatMap((fixture) => {
        const body = fixture.GetBody();
        if (body.GetType() !== box2d.b2BodyType.b2_dynamicBody || body.IsAwake()) return [];
        const { lowerBound: min, upperBound: max } = fixture.GetAABB(0);
        return { minX: min.x, minY: min.y, maxX: max.x, maxY: max.y, wake: () => body.SetAwake(true) };
      });
    },
    isEmpty: () => world.GetBodyCount() === 0,
    wakeTouching(body, leaving) {
      for (let edge = body.GetContactList(); edge; edge = edge.next) {
        const { contact, other } = edge;
        if (!contact.IsTouching()) continue;
        if (leaving.has(contact.GetFixtureA()) || leaving.has(contact.GetFixtureB())) other.SetAwake(true);
      }
    },
    // Each removal scans the list of moved shapes, which never shrinks after a build, not even in a step. Finding the
    // new contacts, as a step begins by doing, leaves nothing in it that is needed.
    beforeRemove() {
      const manager = world.GetContactManager();
      manager.FindNewContacts();
      (manager.m_broadPhase as unknown as { m_moveBuffer: unknown[] }).m_moveBuffer.length = 0;
    },
  };
}

/** A fixture clones its shape, so one of each kind serves for all. */
function createConverter(box2d: typeof Core): (shape: Shape, origin: Point) => Core.b2Shape {
  const polygon = new box2d.b2PolygonShape();
  const circle = new box2d.b2CircleShape();
  const chain = new box2d.b2ChainShape();
  return (shape, origin) => {
    if (shape.type === "box") return polygon.SetAsBox(shape.width / 2, shape.height / 2, localCenter(shape, origin));
    if (shape.type === "circle") return circle.Set(localPoint(shape.x, shape.y, origin), shape.radius);
    const points = localPoints(shape.points, origin);
    if (shape.type === "polygon") return polygon.SetHull(points, points.length);
    return shape.loop
      ? chain.CreateLoop(points)
      : chain.CreateChain(points, points.length, ...localGhosts(shape, origin));
  };
}
