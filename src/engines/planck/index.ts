// tileweld/planck
import type * as Planck from "planck";
import type { Shape, ShapeSource } from "../../terrain/shape.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "../builder.ts";
import { checkArgument } from "../checks.ts";
import type { Adapter, Point, Sleeper } from "../engine.ts";
import { localCenter, localGhosts, localPoint, localPoints } from "../points.ts";
import { shared } from "../shared.ts";
import { PlanckGate } from "./gate.ts";

export type { BuildOptions };

export type PlanckModule = Pick<typeof Planck, "Box" | "Chain" | "Circle" | "Polygon" | "Settings" | "Vec2">;

export interface PlanckBodies extends Bodies<Planck.Fixture> {
  /** Lets a body fall through the one-way platforms that it stands on. */
  dropThrough(body: Planck.Body): void;
}

/** Members that planck's types leave out. */
interface WorldInternals {
  readonly m_broadPhase: {
    readonly m_moveBuffer: readonly unknown[];
    readonly m_tree: { readonly m_nodes: Record<number, unknown>; freeNode(node: { id: number }): void };
  };
  findNewContacts(): void;
}

/** Comparisons. Fewer cost a sync less than finding the new shapes' contacts does. */
const MAX_REMOVAL_SCAN = 1e6;

const gates = new WeakMap<Planck.World, PlanckGate>();

/** Adds a terrain to a planck world as static bodies. If it throws, the world is as it was. */
export function buildBodies(
  planck: PlanckModule,
  world: Planck.World,
  terrain: ShapeSource,
  options?: BuildOptions,
): PlanckBodies {
  checkArgument(
    planck,
    ["Box", "Chain", "Circle", "Polygon", "Settings", "Vec2"],
    "first argument",
    "the planck module",
  );
  checkArgument(world, ["createBody", "isLocked"], "world", "a planck World");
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
): Adapter<Planck.Body, Planck.Fixture> {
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
    sleepersIn({ minX, minY, maxX, maxY }) {
      const sleepers: Sleeper[] = [];
      world.queryAABB({ lowerBound: { x: minX, y: minY }, upperBound: { x: maxX, y: maxY } }, (fixture) => {
        const body = fixture.getBody();
        if (body.isDynamic() && !body.isAwake()) {
          const { lowerBound: min, upperBound: max } = fixture.getAABB(0);
          sleepers.push({ minX: min.x, minY: min.y, maxX: max.x, maxY: max.y, wake: () => body.setAwake(true) });
        }
        return true;
      });
      return sleepers;
    },
    isEmpty: () => world.getBodyCount() === 0,
    wakeTouching(body, leaving) {
      for (let edge = body.getContactList(); edge; edge = edge.next) {
        const { contact, other } = edge;
        if (!contact.isTouching()) continue;
        if (leaving.has(contact.getFixtureA()) || leaving.has(contact.getFixtureB())) other?.setAwake(true);
      }
    },
    // Each removal scans the shapes added since the last step. Finding their contacts, as a step does, empties the list.
    beforeRemove(size) {
      const internals = world as unknown as WorldInternals;
      if (size * internals.m_broadPhase.m_moveBuffer.length > MAX_REMOVAL_SCAN) internals.findNewContacts();
    },
  };
}

/**
 * planck takes tree nodes from the front of one global pool, at a cost that grows with the pool. A level's worth of
 * them would make the next build quadratic, so these go to the garbage collector.
 */
function destroyUnpooled(world: Planck.World, body: Planck.Body): void {
  const tree = (world as unknown as WorldInternals).m_broadPhase.m_tree;
  const { freeNode } = tree;
  tree.freeNode = (node) => delete tree.m_nodes[node.id];
  try {
    world.destroyBody(body);
  } finally {
    tree.freeNode = freeNode;
  }
}

/** planck keeps the object, so each fixture gets a new one. */
function toPlanck(planck: PlanckModule, shape: Shape, origin: Point): Planck.Shape {
  switch (shape.type) {
    case "box":
      return new planck.Box(shape.width / 2, shape.height / 2, localCenter(shape, origin));
    case "polygon":
      return new planck.Polygon(localPoints(shape.points, origin));
    case "circle":
      return new planck.Circle(localPoint(shape.x, shape.y, origin), shape.radius);
    case "chain": {
      const chain = new planck.Chain(localPoints(shape.points, origin), shape.loop);
      if (shape.loop) return chain;
      const [before, after] = localGhosts(shape, origin);
      chain.setPrevVertex(new planck.Vec2(before));
      chain.setNextVertex(new planck.Vec2(after));
      return chain;
    }
  }
}
