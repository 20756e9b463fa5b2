// A matter-js adapter. matter-js has no chains and counts in pixels, so make the terrain with
// `{ solids: "boxes", pixelsPerMeter: 1 }`. A chunk is a Composite, and each shape a static body in it.
import { buildWithAdapter } from "tileweld/adapter";

export function buildBodies(Matter, engine, terrain, options) {
  const { Composite, Query, Sleeping } = Matter;

  const sleepersIn = ({ minX, minY, maxX, maxY }) => {
    const asleep = Composite.allBodies(engine.world).filter((body) => body.isSleeping && !body.isStatic);
    return Query.region(asleep, { min: { x: minX, y: minY }, max: { x: maxX, y: maxY } }).map((body) => {
      const { min, max } = body.bounds;
      return { minX: min.x, minY: min.y, maxX: max.x, maxY: max.y, wake: () => Sleeping.set(body, false) };
    });
  };

  // matter-js does not wake a body when its support goes.
  const remove = (parent, child) => {
    const { min, max } = child.bounds ?? Composite.bounds(child);
    for (const sleeper of sleepersIn({ minX: min.x - 1, minY: min.y - 1, maxX: max.x + 1, maxY: max.y + 1 }))
      sleeper.wake();
    Composite.remove(parent, child);
  };

  const adapter = {
    name: "matter-js",
    filterBits: 32,
    groupBits: 32,
    // Bodies may be added and removed even in its events.
    state: () => "ready",
    createBody() {
      const chunk = Composite.create({ label: "tileweld" });
      Composite.add(engine.world, chunk);
      return chunk;
    },
    destroyBody: (chunk) => remove(engine.world, chunk),
    createShape(chunk, shape, { friction, restitution, sensor, filter }) {
      const body = toMatter(Matter, shape);
      // After it is static, because that resets friction and restitution.
      Object.assign(body, { friction, restitution, isSensor: sensor });
      body.collisionFilter = {
        category: filter?.categoryBits ?? 1,
        mask: filter?.maskBits ?? -1,
        group: filter?.groupIndex ?? 0,
      };
      Composite.add(chunk, body);
      return body;
    },
    destroyShape: remove,
    handleOf: (body) => body,
    sleepersIn,
  };
  return buildWithAdapter(adapter, terrain, options);
}

/** In world coordinates: a Composite has no position, so the chunk's origin goes unused. */
function toMatter({ Bodies, Body, Vertices }, shape) {
  const { x, y, width, height, points } = shape;
  if (shape.type === "box") return Bodies.rectangle(x + width / 2, y + height / 2, width, height, { isStatic: true });
  if (shape.type === "circle") return Bodies.circle(x, y, shape.radius, { isStatic: true });
  if (shape.type === "chain") throw new Error('it has no chains; use solids: "boxes", without one-way tiles or lines');
  const vertices = Array.from({ length: points.length / 2 }, (_, i) => ({ x: points[2 * i], y: points[2 * i + 1] }));
  return Body.create({ position: Vertices.centre(vertices), vertices, isStatic: true });
}
