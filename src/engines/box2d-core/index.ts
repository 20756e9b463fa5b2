// tileweld/box2d-core
import type * as Core from "@box2d/core";
import { filtersCollide } from "../../core/filter.ts";
import type { Shape, ShapeSource } from "../../terrain/shape.ts";
import { boundsBetween } from "../bounds.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "../builder.ts";
import { checkArgument, checkPolygon, LINEAR_SLOP } from "../checks.ts";
import type { Adapter, Bounds, Occupant, Part, Point } from "../engine.ts";
import { filterOf, SIXTEEN_BITS } from "../filter.ts";
import { localCenter, localGhosts, localPoint, localPoints } from "../points.ts";
import { shared } from "../shared.ts";
import { CoreGate } from "./gate.ts";
import { checkInternals, prepareRemoval } from "./internals.ts";

export type { BuildOptions };

export interface Box2DCoreBodies<UserData = unknown> extends Bodies<Core.b2Fixture, UserData> {
  /** Lets a body fall through the one-way platforms that it stands on. */
  dropThrough(body: Core.b2Body): void;
  /** If the game sets a contact listener, call this from its `PreSolve`. It serves every terrain in the world. */
  preSolve(contact: Core.b2Contact): void;
}

const gates = new WeakMap<Core.b2World, CoreGate>();

/** Adds a terrain to a @box2d/core world as static bodies. If it throws, the world is as it was. */
export function buildBodies<UserData>(
  box2d: typeof Core,
  world: Core.b2World,
  terrain: ShapeSource<UserData>,
  options?: BuildOptions<Core.b2Body>,
): Box2DCoreBodies<UserData> {
  checkArgument(box2d, ["b2ChainShape", "b2ContactManager"], "first argument", "the @box2d/core module");
  checkArgument(world, ["CreateBody", "GetContactManager"], "world", "a b2World of @box2d/core");
  checkInternals(world);
  const gate = shared(gates, world, () => new CoreGate(box2d, world));
  return {
    ...buildWithAdapter(createAdapter(box2d, world, gate), terrain, options),
    dropThrough: (body) => gate.dropThrough(body),
    preSolve: (contact) => gate.preSolve(contact),
  };
}

function createAdapter(
  box2d: typeof Core,
  world: Core.b2World,
  gate: CoreGate,
): Adapter<Core.b2Body, Core.b2Fixture, Core.b2Fixture, Core.b2Body> {
  const toCore = createConverter(box2d);
  const dynamicFixturesIn = ({ minX, minY, maxX, maxY }: Bounds): Core.b2Fixture[] => {
    const box = new box2d.b2AABB();
    box.lowerBound.Set(minX, minY);
    box.upperBound.Set(maxX, maxY);
    return world.QueryAllAABB(box).filter((fixture) => fixture.GetBody().GetType() === box2d.b2BodyType.b2_dynamicBody);
  };
  return {
    name: "@box2d/core",
    filterBits: 32,
    groupBits: 32,
    oneWay: gate,
    state: () => (world.IsLocked() ? "stepping" : "ready"),
    createBody: (origin) => world.CreateBody({ position: origin }),
    destroyBody: (body) => world.DestroyBody(body),
    createShape(body, shape, material, origin) {
      const { friction, restitution, sensor, userData } = material;
      return body.CreateFixture({
        shape: toCore(shape, origin),
        friction,
        restitution,
        isSensor: sensor,
        filter: filterOf(material, SIXTEEN_BITS),
        userData: typeof userData === "object" && userData !== null ? userData : undefined,
      });
    },
    destroyShape: (body, fixture) => body.DestroyFixture(fixture),
    handleOf: (fixture) => fixture,
    sleepersIn: (bounds) =>
      dynamicFixturesIn(bounds).flatMap((fixture) => {
        const body = fixture.GetBody();
        if (body.IsAwake()) return [];
        const { lowerBound, upperBound } = fixture.GetAABB(0);
        return { ...boundsBetween(lowerBound, upperBound), wake: () => body.SetAwake(true) };
      }),
    occupantsIn: (bounds) =>
      Array.from(new Set(dynamicFixturesIn(bounds).map((fixture) => fixture.GetBody())), (body) =>
        toOccupant(box2d, body),
      ),
    isEmpty: () => world.GetBodyCount() === 0,
    wakeTouching(body, leaving) {
      for (let edge = body.GetContactList(); edge; edge = edge.next) {
        const { contact, other } = edge;
        if (!contact.IsTouching()) continue;
        if (leaving.has(contact.GetFixtureA()) || leaving.has(contact.GetFixtureB())) other.SetAwake(true);
      }
    },
    beforeRemove: () => prepareRemoval(world),
  };
}

function toOccupant(box2d: typeof Core, body: Core.b2Body): Occupant<Core.b2Body> {
  const parts: Part[] = [];
  for (let fixture = body.GetFixtureList(); fixture; fixture = fixture.GetNext()) {
    if (!fixture.IsSensor()) parts.push(toPart(box2d, fixture));
  }
  return {
    body,
    parts,
    moveBy({ x, y }) {
      body.SetTransformXY(body.GetPosition().x + x, body.GetPosition().y + y, body.GetAngle());
      body.SetAwake(true);
    },
  };
}

function toPart(box2d: typeof Core, fixture: Core.b2Fixture): Part {
  const shape = fixture.GetShape();
  const box = new box2d.b2AABB();
  shape.ComputeAABB(box, fixture.GetBody().GetTransform(), 0);
  return {
    ...boundsBetween(box.lowerBound, box.upperBound, shape instanceof box2d.b2PolygonShape ? shape.m_radius : 0),
    contains: (point) => fixture.TestPoint(point),
    collidesWith: (material) => filtersCollide(fixture.GetFilterData(), filterOf(material, SIXTEEN_BITS)),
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
    if (shape.type === "polygon") {
      checkPolygon(shape, origin, LINEAR_SLOP);
      return polygon.SetHull(points, points.length);
    }
    return shape.loop
      ? chain.CreateLoop(points)
      : chain.CreateChain(points, points.length, ...localGhosts(shape, origin));
  };
}
