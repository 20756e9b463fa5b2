// Compares what an engine holds, read back from the engine, with a list of shapes.
import { expect } from "vitest";

const TOLERANCE = 1e-3;
/** Box2D v3 holds one-way chains this much higher. */
export const oneWayLift = (rig) => (rig.entry === "box2d3" ? 0.022 : 0);

/** The form in which an engine takes solids, if it has only one. */
export const solidsOf = (rig) => (rig.entry === "matter" ? "boxes" : undefined);

/** A terrain's shapes, in the form that the engine takes. */
export function shapesFor(rig, terrain) {
  const feed = terrain.follow({ solids: solidsOf(rig) });
  let shapes;
  feed.pull(({ added }) => {
    shapes = added.flatMap((batch) => batch.shapes);
  });
  feed.close();
  return shapes;
}

/** Each shape must be in the engine once, whole and with its material, and the engine must hold nothing else. */
export function expectHolds(rig, sim, bodies, terrain, shapes = shapesFor(rig, terrain)) {
  const held = new Map();
  for (const entry of sim.fixtures()) {
    const shape = bodies.shapeOf(entry.fixture);
    if (!held.has(shape)) held.set(shape, []);
    held.get(shape).push(entry);
  }
  const faults = [];
  for (const shape of shapes) {
    const material = terrain.materials.get(shape.material);
    const entries = held.get(shape) ?? [];
    held.delete(shape);
    const lift = material.oneWay ? oneWayLift(rig) * (terrain.yAxis === "up" ? 1 : -1) : 0;
    const hasGhosts = shape.type !== "chain" || entries[0]?.segment;
    const pieces = piecesOf(shape, lift).map((piece) => (hasGhosts ? piece : piece.slice(2, 6)));
    const found = entries.map(({ segment, line, circle, polygon }) => {
      // In matter-js, the first side of a thin polygon is the segment.
      return segment ?? line ?? circle ?? (shape.type === "chain" ? polygon.slice(0, 4) : fromLeast(polygon));
    });
    const hasPieces =
      found.length === pieces.length && pieces.every((piece) => found.some((other) => isNear(piece, other)));
    const hasMaterial = entries.every(
      ({ friction, restitution, sensor }) =>
        isNear([friction, restitution], [material.friction, material.restitution]) && sensor === material.sensor,
    );
    if (!hasPieces || !hasMaterial) faults.push({ shape, found });
  }
  expect(faults).toEqual([]);
  expect([...held.keys()]).toEqual([]);
}

function isNear(a, b) {
  return a.length === b.length && a.every((value, index) => Math.abs(value - b[index]) < TOLERANCE);
}

function piecesOf(shape, lift) {
  const { x, y, width, height, points } = shape;
  if (shape.type === "circle") return [[x, y, shape.radius]];
  if (shape.type === "box") return [[x, y, x + width, y, x + width, y + height, x, y + height]];
  if (shape.type === "polygon") return [fromLeast(points)];
  const [before, after] = shape.loop ? [points.slice(-2), points.slice(0, 4)] : [shape.before, shape.after];
  const path = [...before, ...points, ...after].map((value, index) => value + (index % 2) * lift);
  return Array.from({ length: path.length / 2 - 3 }, (_, index) => path.slice(2 * index, 2 * index + 8));
}

/** The same ring, starting at the corner that is least along a direction no test's edge is square to. */
function fromLeast(points) {
  let least = 0;
  const rank = (i) => points[i] + points[i + 1] * Math.E;
  for (let i = 2; i < points.length; i += 2) if (rank(i) < rank(least)) least = i;
  return [...points.slice(least), ...points.slice(0, least)];
}
