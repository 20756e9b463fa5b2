// Joins edges exactly. Coordinates are whole numbers below 2^26 in size, so that their products are exact.

import { addTo } from "../core/lists.ts";
import { hashPoint, type Points, turnAt } from "./ring.ts";

/** Directed edges, four numbers each: x0, y0, x1, y1. */
export type Edges = number[];

const KEYS_PER_X = 2 ** 27;

/** The outline of rings that may touch but do not overlap: shared faces cancel, and only corners remain. */
export function weld(rings: readonly Points[]): Points[] {
  return linkEdges(mergeEdges(edgesOf(rings)), "inward");
}

/**
 * As `weld`, but a straight face does not run on through a point where the area is pinched to nothing.
 * That suits triangulation, where `weld` suits sliding.
 */
export function weldApart(rings: readonly Points[]): Points[] {
  const given = edgesOf(rings);
  const corners = Float64Array.from({ length: given.length / 4 }, (_, edge) => pointKey(given, edge * 4)).sort();
  const merged = mergeEdges(given);
  const edges: Edges = [];
  for (let at = 0; at < merged.length; at += 4) {
    const [x0, y0, x1, y1] = merged.slice(at, at + 4);
    const [from, to] = [pointKey(merged, at), pointKey(merged, at + 2)];
    // Keys sort by x and then y, so the corners on a face lie between its two ends, in order.
    const points = [x0, y0];
    for (let index = indexIn(corners, from); corners[index] !== to; index += from < to ? 1 : -1) {
      const x = Math.round(corners[index] / KEYS_PER_X) + 0;
      const y = corners[index] - x * KEYS_PER_X;
      const isNew = x !== points[points.length - 2] || y !== points[points.length - 1];
      if (isNew && (x - x0) * (y1 - y0) === (y - y0) * (x1 - x0)) points.push(x, y);
    }
    addEdges(edges, [...points, x1, y1], false);
  }
  return linkEdges(edges, "inward").map(withoutStraightCorners);
}

function edgesOf(rings: readonly Points[]): Edges {
  const edges: Edges = [];
  for (const ring of rings) addEdges(edges, ring, true);
  return edges;
}

function withoutStraightCorners(ring: Points): Points {
  return ring.filter(
    (_, at) => turnAt(ring, (at & ~1 || ring.length) - 2, at & ~1, ((at | 1) + 1) % ring.length) !== 0,
  );
}

function indexIn(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function addEdges(edges: Edges, points: Points, closed: boolean): void {
  for (let at = 2; at < points.length; at += 2) edges.push(points[at - 2], points[at - 1], points[at], points[at + 1]);
  if (closed) edges.push(points[points.length - 2], points[points.length - 1], points[0], points[1]);
}

/** Where an edge starts (+1) or stops (−1) on its line. `along` grows rightwards, or downwards on an upright line. */
interface Stop {
  readonly along: number;
  readonly x: number;
  readonly y: number;
  readonly step: number;
}

/** Along each straight line, opposite edges cancel, and edges that meet or overlap head to tail become one. */
export function mergeEdges(edges: Edges): Edges {
  const lines = new Map<number | string, Stop[]>();
  for (let at = 0; at < edges.length; at += 4) {
    const x0 = edges[at];
    const y0 = edges[at + 1];
    const x1 = edges[at + 2];
    const y1 = edges[at + 3];
    if (x0 === x1 && y0 === y1) continue;
    const key = lineKey(x0, y0, x1 - x0, y1 - y0);
    const start = { along: x0 === x1 ? y0 : x0, x: x0, y: y0, step: 1 };
    addTo(lines, key, start).push({ along: x0 === x1 ? y1 : x1, x: x1, y: y1, step: -1 });
  }

  const merged: Edges = [];
  for (const stops of lines.values()) {
    stops.sort((a, b) => a.along - b.along);
    let depth = 0;
    let direction = 0;
    let start = stops[0];
    for (let at = 0; at < stops.length; at++) {
      const stop = stops[at];
      depth += stop.step;
      if (stops[at + 1]?.along === stop.along || Math.sign(depth) === direction) continue;
      if (direction > 0) merged.push(start.x, start.y, stop.x, stop.y);
      if (direction < 0) merged.push(stop.x, stop.y, start.x, start.y);
      direction = Math.sign(depth);
      start = stop;
    }
  }
  return merged;
}

function lineKey(x: number, y: number, dx: number, dy: number): number | string {
  if (dy === 0) return (y * 2) | 0;
  if (dx === 0) return (x * 2 + 1) | 0;
  let divisor = Math.abs(dx);
  for (let rest = Math.abs(dy); rest > 0; ) [divisor, rest] = [rest, divisor % rest];
  const run = Math.abs(dx) / divisor;
  const rise = (dy * Math.sign(dx)) / divisor;
  return `${run} ${rise} ${x * rise - y * run}`;
}

/**
 * Strings edges together head to tail. At a fork, "inward" turns towards the solid side, which keeps areas that touch
 * at a corner apart; "outward" turns away from it, and turns back only at a dead end.
 */
export function linkEdges(edges: Edges, turn: "inward" | "outward"): Points[] {
  const count = edges.length / 4;
  // A hash table of the edges by their start. A Map would box each key.
  const shift = Math.clz32(count | 1) - 1;
  const bucketOf = (at: number): number => hashPoint(edges[at], edges[at + 1]) >>> shift;
  const firstInBucket = new Int32Array(2 ** (32 - shift)).fill(-1);
  const nextInBucket = new Int32Array(count);
  for (let edge = 0; edge < count; edge++) {
    const bucket = bucketOf(edge * 4);
    nextInBucket[edge] = firstInBucket[bucket];
    firstInBucket[bucket] = edge;
  }

  const successor = new Int32Array(count).fill(-1);
  const hasPredecessor = new Uint8Array(count);
  const sign = turn === "inward" ? 1 : -1;
  for (let edge = 0; edge < count; edge++) {
    let best = -1;
    for (let next = firstInBucket[bucketOf(edge * 4 + 2)]; next >= 0; next = nextInBucket[next]) {
      const follows = edges[next * 4] === edges[edge * 4 + 2] && edges[next * 4 + 1] === edges[edge * 4 + 3];
      if (!follows || hasPredecessor[next]) continue;
      if (best < 0 || sign * angleBetween(edges, edge, next) > sign * angleBetween(edges, edge, best)) best = next;
    }
    successor[edge] = best;
    if (best >= 0) hasPredecessor[best] = 1;
  }

  const paths: Points[] = [];
  const taken = new Uint8Array(count);
  for (const closed of [false, true]) {
    for (let first = 0; first < count; first++) {
      if (taken[first] || (!closed && hasPredecessor[first])) continue;
      const points = closed ? [] : [edges[first * 4], edges[first * 4 + 1]];
      for (let edge = first; edge >= 0 && !taken[edge]; edge = successor[edge]) {
        taken[edge] = 1;
        points.push(edges[edge * 4 + 2], edges[edge * 4 + 3]);
      }
      paths.push(closed ? fromTopLeft(points) : points);
    }
  }
  return paths;
}

function pointKey(edges: Edges, at: number): number {
  return edges[at] * KEYS_PER_X + edges[at + 1];
}

/** Positive towards the solid side. Turning back is +π. */
function angleBetween(edges: Edges, from: number, to: number): number {
  const ax = edges[from * 4 + 2] - edges[from * 4];
  const ay = edges[from * 4 + 3] - edges[from * 4 + 1];
  const bx = edges[to * 4 + 2] - edges[to * 4];
  const by = edges[to * 4 + 3] - edges[to * 4 + 1];
  return Math.atan2(ax * by - ay * bx || 0, ax * bx + ay * by);
}

/** One starting point whatever the order of the input, so that an unchanged ring compares equal after an edit. */
function fromTopLeft(ring: number[]): number[] {
  let first = 0;
  for (let at = 2; at < ring.length; at += 2) {
    if ((ring[at + 1] - ring[first + 1] || ring[at] - ring[first]) < 0) first = at;
  }
  return ring.slice(first).concat(ring.slice(0, first));
}
