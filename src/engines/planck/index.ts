// tileweld/planck
import type * as Planck from "planck";
import { filtersCollide } from "../../core/filter.ts";
import type { Shape, ShapeSource } from "../../terrain/shape.ts";
import { boundsBetween } from "../bounds.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "../builder.ts";
import { checkArgument, checkPolygon, LINEAR_SLOP } from "../checks.ts";
import type { Adapter, Bounds, Occupant, Part, Point } from "../engine.ts";
import { filterOf, SIXTEEN_BITS } from "../filter.ts";
import { localCenter, localGhosts, localPoint, localPoints } from "../points.ts";
import { shared } from "../shared.ts";
import { PlanckGate } from "./gate.ts";
import { checkInternals, destroyUnpooled, prepareRemoval } from "./internals.ts";
import { markTerrainChain, mendSides } from "./sides.ts";

export type { BuildOptions };

export type PlanckModule = Pick<
  typeof Planck,
  "Box" | "Chain" | "Circle" | "Polygon" | "Settings" | "Vec2" | "CollideEdgePolygon" | "Contact" | "Edge" | "Transform"
>;

export interface PlanckBodies<UserData = unknown> extends Bodies<Planck.Fixture, UserData> {
  /** Lets a body fall through the one-way platforms that it stands on. */
  dropThrough(body: Planck.Body): void;
}

const gates = new WeakMap<Planck.World, PlanckGate>();

/** Adds a terrain to a planck world as static bodies. If it throws, the world is as it was. */
export function buildBodies<UserData>(
  planck: PlanckModule,
  world: Planck.World,
  terrain: ShapeSource<UserData>,
  options?: BuildOptions<Planck.Body>,
): PlanckBodies<UserData> {
  checkArgument(
    planck,
    ["Box", "Chain", "Circle", "Polygon", "Settings", "Vec2", "CollideEdgePolygon", "Contact", "Edge", "Transform"],
    "first argument",
    "the planck module",
  );
  checkArgument(world, ["createBody", "isLocked"], "world", "a planck World");
  checkInternals(world);
  mendSides(planck);
  const gate = shared(gates, world, () => new PlanckGate(world, planck.Settings.lengthUnitsPerMeter));
  return {
    ...buildWithAdapter(createAdapter(planck, world, gate), terrain, options),
    dropThrough: (body) => gate.dropThrough(body),
  };
}

function createAdapter(
  planck: PlanckModule,
  world: Planck.World,
  gate: PlanckGate,
): Adapter<Planck.Body, Planck.Fixture, Planck.Fixture, Planck.Body> {
  return {
    name: "planck",
    filterBits: 32,
    groupBits: 32,
    oneWay: gate,
    state: () => (world.isLocked() ? "stepping" : "ready"),
    createBody: (origin) => world.createBody({ position: origin }),
    destroyBody: (body) => destroyUnpooled(world, body),
    createShape: (body, shape, { friction, restitution, sensor, filter, userData }, origin) =>
      body.createFixture(toPlanck(planck, shape, origin), {
        friction,
        restitution,
        userData,
        isSensor: sensor,
        filterCategoryBits: filter?.categoryBits,
        filterMaskBits: filter?.maskBits,
        filterGroupIndex: filter?.groupIndex,
      }),
    destroyShape: (body, fixture) => body.destroyFixture(fixture),
    handleOf: (fixture) => fixture,
    sleepersIn: (bounds) =>
      dynamicFixturesIn(world, bounds).flatMap((fixture) => {
        const body = fixture.getBody();
        if (body.isAwake()) return [];
        const { lowerBound, upperBound } = fixture.getAABB(0);
        return { ...boundsBetween(lowerBound, upperBound), wake: () => body.setAwake(true) };
      }),
    occupantsIn: (bounds) =>
      Array.from(new Set(dynamicFixturesIn(world, bounds).map((fixture) => fixture.getBody())), toOccupant),
    isEmpty: () => world.getBodyCount() === 0,
    wakeTouching(body, leaving) {
      for (let edge = body.getContactList(); edge; edge = edge.next) {
        const { contact, other } = edge;
        if (!contact.isTouching()) continue;
        if (leaving.has(contact.getFixtureA()) || leaving.has(contact.getFixtureB())) other?.setAwake(true);
      }
    },
    beforeRemove: (size) => prepareRemoval(world, size),
  };
}

function dynamicFixturesIn(world: Planck.World, { minX, minY, maxX, maxY }: Bounds): Planck.Fixture[] {
  const fixtures: Planck.Fixture[] = [];
  world.queryAABB({ lowerBound: { x: minX, y: minY }, upperBound: { x: maxX, y: maxY } }, (fixture) => {
    if (fixture.getBody().isDynamic()) fixtures.push(fixture);
    return true;
  });
  return fixtures;
}

function toOccupant(body: Planck.Body): Occupant<Planck.Body> {
  const parts: Part[] = [];
  for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) {
    if (!fixture.isSensor()) parts.push(toPart(fixture));
  }
  return {
    body,
    parts,
    moveBy({ x, y }) {
      body.setPosition({ x: body.getPosition().x + x, y: body.getPosition().y + y });
      body.setAwake(true);
    },
  };
}

function toPart(fixture: Planck.Fixture): Part {
  const shape = fixture.getShape();
  const box = { lowerBound: { x: 0, y: 0 }, upperBound: { x: 0, y: 0 } };
  shape.computeAABB(box, fixture.getBody().getTransform(), 0);
  const filter = {
    categoryBits: fixture.getFilterCategoryBits(),
    maskBits: fixture.getFilterMaskBits(),
    groupIndex: fixture.getFilterGroupIndex(),
  };
  return {
    ...boundsBetween(box.lowerBound, box.upperBound, shape.getType() === "polygon" ? shape.m_radius : 0),
    contains: (point) => fixture.testPoint(point),
    collidesWith: (material) => filtersCollide(filter, filterOf(material, SIXTEEN_BITS)),
  };
}

/** planck keeps the object, so each fixture gets a new one. */
function toPlanck(planck: PlanckModule, shape: Shape, origin: Point): Planck.Shape {
  switch (shape.type) {
    case "box":
      return new planck.Box(shape.width / 2, shape.height / 2, localCenter(shape, origin));
    case "polygon":
      checkPolygon(shape, origin, LINEAR_SLOP);
      return exactPolygon(planck, localPoints(shape.points, origin));
    case "circle":
      return new planck.Circle(localPoint(shape.x, shape.y, origin), shape.radius);
    case "chain": {
      const chain = markTerrainChain(new planck.Chain(localPoints(shape.points, origin), shape.loop));
      if (shape.loop) return chain;
      const [before, after] = localGhosts(shape, origin);
      chain.setPrevVertex(new planck.Vec2(before));
      chain.setNextVertex(new planck.Vec2(after));
      return chain;
    }
  }
}

/**
 * planck welds corners within its slop, and swaps what is then too small for a box at the origin. The slop grows with
 * `lengthUnitsPerMeter`, so a world that counts in pixels has it turned off while the polygon is made.
 */
function exactPolygon({ Box, Polygon, Settings }: PlanckModule, corners: Point[]): Planck.Shape {
  const { linearSlop, lengthUnitsPerMeter } = Settings;
  if (linearSlop * lengthUnitsPerMeter <= LINEAR_SLOP) return new Polygon(corners);
  Settings.linearSlop = 0;
  const polygon = new Polygon(corners);
  Settings.linearSlop = linearSlop;
  polygon.m_radius = new Box(1, 1).m_radius;
  return polygon;
}
