// An adapter for phaser-box2d 1.1, Phaser's JavaScript port of Box2D v3: a pattern for any other engine.
//
//   import * as box2d from "phaser-box2d/dist/PhaserBox2D.js";
//   const bodies = buildBodies(box2d, worldId, terrain);
//
// It takes the world's pre-solve callback, and serves one terrain in a world.
import { buildWithAdapter, OneWayGate } from "tileweld/adapter";

/** A box would catch on solid ground that is flush with a platform, so platforms lie a little over v3's margin higher. */
const ONE_WAY_LIFT = 0.022;
/** What v3 adds to each side of a shape's bounds. */
const BOUNDS_SKIN = 0.02;

export function buildBodies(box2d, world, terrain, options) {
  const gate = new Gate(box2d, world);
  const lift = terrain.yAxis === "up" ? ONE_WAY_LIFT : -ONE_WAY_LIFT;
  const movingShapesIn = ({ minX, minY, maxX, maxY }) => {
    const shapes = [];
    const everything = { categoryBits: -1, maskBits: -1 };
    box2d.b2World_OverlapAABB(world, new box2d.b2AABB(minX, minY, maxX, maxY), everything, (shape) =>
      shapes.push(shape),
    );
    return shapes.filter(
      (shape) => box2d.b2Body_GetType(box2d.b2Shape_GetBody(shape)) === box2d.b2BodyType.b2_dynamicBody,
    );
  };
  const destroyShape = (chunk, handle) => {
    box2d.b2DestroyBody(handle.body);
    chunk.delete(handle);
  };

  const adapter = {
    name: "phaser-box2d",
    filterBits: 32,
    groupBits: 32,
    oneWay: gate,
    state: () => (box2d.b2World_IsValid(world) ? "ready" : "destroyed"),
    // `b2DestroyChain` can hang, so each shape gets a body of its own, and a chunk is only a set of them.
    createBody: () => new Set(),
    destroyBody(chunk) {
      for (const handle of chunk) destroyShape(chunk, handle);
    },
    createShape(chunk, shape, material) {
      const position = new box2d.b2Vec2(0, material.oneWay ? lift : 0);
      const handle = { body: box2d.b2CreateBody(world, Object.assign(box2d.b2DefaultBodyDef(), { position })) };
      addShape(box2d, handle, shape, material);
      chunk.add(handle);
      return handle;
    },
    destroyShape,
    handleOf: (shape) => (box2d.b2Shape_IsValid(shape) ? box2d.b2Shape_GetUserData(shape) : undefined),
    sleepersIn: (bounds) =>
      movingShapesIn(bounds).flatMap((shape) => {
        const body = box2d.b2Shape_GetBody(shape);
        return box2d.b2Body_IsAwake(body) ? [] : { ...boundsOf(box2d, shape, 0), wake: () => gate.wake(body) };
      }),
    occupantsIn(bounds) {
      const bodies = movingShapesIn(bounds).map(box2d.b2Shape_GetBody);
      return [...new Map(bodies.map((body) => [body.index1, body])).values()].map((body) => occupantOf(box2d, body));
    },
  };
  return { ...buildWithAdapter(adapter, terrain, options), dropThrough: (body) => gate.dropThrough(body) };
}

/** tileweld's one-way rule needs to know how a body moves, and where its parts are. */
class Gate extends OneWayGate {
  constructor(box2d, world) {
    // Ids are new objects at each call, so bodies are told apart by their index, in a Map.
    super(1, new Map());
    Object.assign(this, { box2d, world });
  }

  listen() {
    const { box2d, world } = this;
    box2d.b2World_SetPreSolveCallback(world, (platform, shape) => {
      const body = box2d.b2Shape_GetBody(shape);
      const outlines = solidShapesOf(box2d, body).map((part) => cornersOf(boundsOf(box2d, part, BOUNDS_SKIN)));
      return this.holdsOutlines(body, box2d.b2Shape_GetUserData(platform), outlines, 1 / 60, ONE_WAY_LIFT);
    });
    // The engine would call a cleared callback, if one of the game's shapes asks for pre-solve events.
    return () => box2d.b2World_IsValid(world) && box2d.b2World_SetPreSolveCallback(world, () => true);
  }

  keyOf(body) {
    return body.index1;
  }

  isBody(body) {
    return this.box2d.b2Body_IsValid(body);
  }

  motionOf(body) {
    const { x, y } = this.box2d.b2Body_GetWorldCenterOfMass(body);
    const velocity = { ...this.box2d.b2Body_GetLinearVelocity(body) };
    return { x, y, velocity, spin: this.box2d.b2Body_GetAngularVelocity(body) };
  }

  wake(body) {
    this.box2d.b2Body_SetAwake(body, true);
  }
}

function addShape(box2d, handle, shape, { friction, restitution, sensor, oneWay, filter }) {
  const { body } = handle;
  const settings = { friction, restitution, userData: handle, filter: Object.assign(box2d.b2DefaultFilter(), filter) };
  const toVectors = (list) => list.flatMap((x, i) => (i % 2 ? [] : new box2d.b2Vec2(x, list[i + 1])));
  if (shape.type === "chain") {
    // A loop needs four points. An open chain that goes once round, between its ghosts, has the same segments.
    const [before, after] = shape.loop
      ? [shape.points.slice(-2), shape.points.slice(0, 4)]
      : [shape.before, shape.after];
    const points = toVectors([...before, ...shape.points, ...after]);
    box2d.b2CreateChain(body, Object.assign(box2d.b2DefaultChainDef(), settings, { points, count: points.length }));
    for (const segment of solidShapesOf(box2d, body)) {
      box2d.b2Shape_EnablePreSolveEvents(segment, oneWay);
      box2d.b2Shape_EnableSensorEvents(segment, true);
    }
    return;
  }
  const def = Object.assign(box2d.b2DefaultShapeDef(), settings, { isSensor: sensor });
  const { x, y, width, height, radius } = shape;
  if (shape.type === "circle") {
    box2d.b2CreateCircleShape(body, def, new box2d.b2Circle(new box2d.b2Vec2(x, y), radius));
    return;
  }
  // The corners are a hull already.
  const points = toVectors(shape.points ?? [x, y, x + width, y, x + width, y + height, x, y + height]);
  box2d.b2CreatePolygonShape(body, def, box2d.b2MakePolygon({ points, count: points.length }, 0, false));
}

function occupantOf(box2d, body) {
  const toPart = (shape) => {
    const own = box2d.b2Shape_GetFilter(shape);
    return {
      ...boundsOf(box2d, shape, BOUNDS_SKIN),
      contains: (point) => box2d.b2Shape_TestPoint(shape, point),
      collidesWith({ filter: { categoryBits = 1, maskBits = -1, groupIndex = 0 } = {} }) {
        if (groupIndex !== 0 && groupIndex === own.groupIndex) return groupIndex > 0;
        return (categoryBits & own.maskBits) !== 0 && (maskBits & own.categoryBits) !== 0;
      },
    };
  };
  const moveBy = (shift) => {
    const { x, y } = box2d.b2Body_GetPosition(body);
    box2d.b2Body_SetTransform(body, new box2d.b2Vec2(x + shift.x, y + shift.y));
    box2d.b2Body_SetAwake(body, true);
  };
  return { body, parts: solidShapesOf(box2d, body).map(toPart), moveBy };
}

function solidShapesOf(box2d, body) {
  const shapes = [];
  box2d.b2Body_GetShapes(body, shapes);
  return shapes.filter((shape) => !box2d.b2Shape_IsSensor(shape));
}

function boundsOf(box2d, shape, skin) {
  const { lowerBoundX, lowerBoundY, upperBoundX, upperBoundY } = box2d.b2Shape_GetAABB(shape);
  return { minX: lowerBoundX + skin, minY: lowerBoundY + skin, maxX: upperBoundX - skin, maxY: upperBoundY - skin };
}

/** Bounds serve as a part's outline on level platforms. Sloped ones would need its true corners. */
function cornersOf({ minX, minY, maxX, maxY }) {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ];
}
