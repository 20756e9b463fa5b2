// Cuts a path into chains, in world units. All producers end here, so they give the same chains for the same ground.

import { hashPoint, type Point } from "../../geometry/ring.ts";
import { type Scale, toWorldX, toWorldY } from "../model/scale.ts";
import type { ChainShape } from "../shape.ts";

/** The owner of a stretch that is in no chain. */
export const NOBODY = -1;

/** An engine replaces a chain whole, and wakes what stands on it, so a longer one would make edits dear. */
const MAX_WHOLE_CORNERS = 64;

// A node is a corner, with the label and the owner of the stretch that starts there.
const X = 0;
const Y = 1;
const LABEL = 2;
const OWNER = 3;
const NODE = 4;

/** One array serves every path. */
let nodes = /* @__PURE__ */ new Float64Array(1024);
let end = 0;

export interface ChainTarget {
  readonly scale: Scale;
  nameOf(label: number): string;
  add(chain: ChainShape, owner: number): void;
}

/** Adds a corner, in units, to the path that the next `cutPath` takes. */
export function addNode(x: number, y: number, label: number, owner: number): void {
  // Room for the path twice over.
  if (2 * end + 3 * NODE > nodes.length) {
    const grown = new Float64Array(2 * nodes.length);
    grown.set(nodes);
    nodes = grown;
  }
  nodes[end + X] = x;
  nodes[end + Y] = y;
  nodes[end + LABEL] = label;
  nodes[end + OWNER] = owner;
  end += NODE;
}

/** Turns the path so that it starts where the kernel's loops do: at the first floor in reading order. */
export function startAtTopFloor(): void {
  nodes.copyWithin(end, 0, end);
  const orderOf = (a: number, b: number): number => nodes[a + Y] - nodes[b + Y] || nodes[a + X] - nodes[b + X];
  let first = -1;
  for (let node = 0; node < end; node += NODE) {
    if (nodes[node + NODE + X] <= nodes[node + X]) continue;
    if (first < 0 || (orderOf(node, first) || orderOf(node + NODE, first + NODE)) < 0) first = node;
  }
  if (first > 0) nodes.copyWithin(0, first, first + end);
}

/** Makes a chain of each stretch with one label and owner. The path is a cycle: close an open one through `NOBODY`. */
export function cutPath(target: ChainTarget): void {
  const length = end;
  end = 0;
  if (length === 0) return;
  let first = NODE;
  while (first < length && continues(first)) first += NODE;
  if (first === length && length <= MAX_WHOLE_CORNERS * NODE) {
    addLoop(target, length);
    return;
  }

  // With the start of the cycle repeated after its end, no stretch wraps round.
  const isUniform = first === length;
  if (isUniform) first = nextCut(NODE, length);
  nodes.copyWithin(length, 0, Math.min(first + 2 * NODE, length));
  if (isUniform && nextCut(first + NODE, length) >= length) {
    addLoop(target, length);
    return;
  }
  if (first + NODE === length) nodes.copyWithin(2 * length, 0, NODE);
  for (let from = first, to = first; from < first + length; from = to) {
    do to += NODE;
    while (to < first + length && continues(to));
    if (nodes[from + OWNER] === NOBODY) continue;
    const isLong = to - from >= MAX_WHOLE_CORNERS * NODE;
    for (let start = from, stop = to; start < to; start = stop) {
      if (isLong) stop = nextCut(start + NODE, to);
      addOpenChain(target, start, stop);
    }
  }
}

function continues(node: number): boolean {
  return nodes[node + LABEL] === nodes[node - NODE + LABEL] && nodes[node + OWNER] === nodes[node - NODE + OWNER];
}

/** About one corner in 32 cuts a long chain. Its place alone decides, so an edit moves no other cut. */
function nextCut(from: number, limit: number): number {
  let node = from;
  while (node < limit && hashPoint(nodes[node + X], nodes[node + Y]) >>> 27 !== 0) node += NODE;
  return node;
}

function addLoop(target: ChainTarget, length: number): void {
  if (nodes[OWNER] === NOBODY) return;
  const points = worldPoints(target.scale, 0, length - NODE);
  target.add({ type: "chain", material: target.nameOf(nodes[LABEL] | 0), points, loop: true }, nodes[OWNER] | 0);
}

function addOpenChain(target: ChainTarget, first: number, last: number): void {
  const { scale } = target;
  const points = worldPoints(scale, first, last);
  const before = scale.yUp ? ghostOf(scale, last, last + NODE) : ghostOf(scale, first, first - NODE);
  const after = scale.yUp ? ghostOf(scale, first, first - NODE) : ghostOf(scale, last, last + NODE);
  const material = target.nameOf(nodes[first + LABEL] | 0);
  target.add({ type: "chain", material, points, loop: false, before, after }, nodes[first + OWNER] | 0);
}

/** Under y up the order is reversed, which keeps the winding. */
function worldPoints(scale: Scale, first: number, last: number): number[] {
  const points = new Array<number>((last - first) / 2 + 2);
  const step = scale.yUp ? -NODE : NODE;
  for (let node = scale.yUp ? last : first, at = 0; at < points.length; node += step, at += 2) {
    points[at] = toWorldX(scale, nodes[node + X]);
    points[at + 1] = toWorldY(scale, nodes[node + Y]);
  }
  return points;
}

/** At most a cell from the chain's end, so that an edit farther along the next chain leaves this one as it is. */
function ghostOf(scale: Scale, tip: number, beyond: number): Point {
  const dx = nodes[beyond + X] - nodes[tip + X];
  const dy = nodes[beyond + Y] - nodes[tip + Y];
  const share = Math.min(1, scale.cellWidth / Math.abs(dx), scale.cellHeight / Math.abs(dy));
  return [
    toWorldX(scale, nodes[tip + X] + Math.round(dx * share)),
    toWorldY(scale, nodes[tip + Y] + Math.round(dy * share)),
  ];
}
