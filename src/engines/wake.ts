// Engines wake a body that loses a contact, but not one that a new shape reaches.
import { addTo } from "../core/lists.ts";
import { type Box, boxAround, centreOfBox, EMPTY_BOX, joinBoxes } from "../geometry/box.ts";
import { cornersOf, type Shape } from "../terrain/shape.ts";
import type { Search, Sleeper } from "./engine.ts";

/** Four numbers for each edge: x and y of its start, then of its end. */
type Edges = number[];

/** The sleepers that `added` reaches and that `removed`, which it replaces, did not. */
export function findDisturbed(added: readonly Shape[], removed: readonly Shape[], search: Search<unknown>): Sleeper[] {
  // With nothing to compare and no sleeper near, as in a first build, the edges are never listed.
  const changed = removed.length > 0 ? without(edgesOf(added), edgesOf(removed)) : undefined;
  const bounds = changed
    ? boxAround(changed)
    : added.map((shape) => boxAround(cornersOf(shape))).reduce(joinBoxes, EMPTY_BOX);
  const sleepers = bounds.minX <= bounds.maxX ? search.sleepersIn(bounds) : [];
  if (sleepers.length === 0) return sleepers;
  const after = edgesOf(added);
  const before = edgesOf(removed);
  return sleepers.filter(
    (sleeper) => touches(changed ?? after, sleeper) || winding(after, sleeper) > winding(before, sleeper),
  );
}

function edgesOf(shapes: readonly Shape[]): Edges {
  const edges: Edges = [];
  for (const shape of shapes) {
    const points = cornersOf(shape);
    const last = points.length - 2;
    for (let i = 0; i < last; i += 2) edges.push(points[i], points[i + 1], points[i + 2], points[i + 3]);
    if (shape.type !== "chain" || shape.loop) edges.push(points[last], points[last + 1], points[0], points[1]);
  }
  return edges;
}

function without(edges: Edges, others: Edges): Edges {
  const startingAtX = new Map<number, number[]>();
  for (let i = 0; i < others.length; i += 4) addTo(startingAtX, others[i], i);
  const rest: Edges = [];
  for (let i = 0; i < edges.length; i += 4) {
    const isSame = (j: number): boolean =>
      others[j + 1] === edges[i + 1] && others[j + 2] === edges[i + 2] && others[j + 3] === edges[i + 3];
    if (!startingAtX.get(edges[i])?.some(isSame)) rest.push(edges[i], edges[i + 1], edges[i + 2], edges[i + 3]);
  }
  return rest;
}

function touches(edges: Edges, box: Box): boolean {
  for (let i = 0; i < edges.length; i += 4) {
    const overlapsX = Math.min(edges[i], edges[i + 2]) <= box.maxX && Math.max(edges[i], edges[i + 2]) >= box.minX;
    const overlapsY =
      Math.min(edges[i + 1], edges[i + 3]) <= box.maxY && Math.max(edges[i + 1], edges[i + 3]) >= box.minY;
    if (overlapsX && overlapsY) return true;
  }
  return false;
}

/** How often the edges wind around the middle of `box`: one more where empty space has become solid. */
function winding(edges: Edges, box: Box): number {
  const { x, y } = centreOfBox(box);
  let turns = 0;
  for (let i = 0; i < edges.length; i += 4) {
    const y1 = edges[i + 1];
    const y2 = edges[i + 3];
    if (y1 <= y === y2 <= y) continue;
    const crossingX = edges[i] + ((edges[i + 2] - edges[i]) * (y - y1)) / (y2 - y1);
    if (crossingX > x) turns += Math.sign(y2 - y1);
  }
  return turns;
}
