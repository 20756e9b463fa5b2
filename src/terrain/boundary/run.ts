// Turns the edges that a chunk owns along one path into chains: smoothed, fit for an engine, and cut where the
// neighbouring chunk cuts them too.

import { type Box, boxAround } from "../../geometry/box.ts";
import { compareLinks, Link } from "../../geometry/link.ts";
import { lengthOf, movePoints, type Points } from "../../geometry/ring.ts";
import { Corner, distance, extendPath, isOnTheWay, smooth } from "../../geometry/smooth.ts";
import type { Model } from "../model/model.ts";
import type { ChainShape } from "../shape.ts";
import { addNode, cutPath, NOBODY } from "./chains.ts";
import { Cuts } from "./cuts.ts";
import { SURFACE } from "./drawn.ts";
import type { Spares } from "./identity.ts";

/** An edge as it was traced, from its chunk's corner. Its label is its material. */
export class TracedEdge extends Link {
  /** The cell behind it is in the chunk. */
  isOwn = false;
  isGone = false;
  run: Run | undefined = undefined;
}

/** A triangle that smoothing added to the solids, in the model's units. */
export interface Patch {
  readonly ring: Points;
  readonly box: Box;
  readonly material: number;
}

export interface Run {
  readonly edges: readonly TracedEdge[];
  readonly chains: ChainShape[];
  readonly patches: Patch[];
  readonly isBuried: boolean;
  /** The path goes on in another chunk. */
  readonly isCut: boolean;
  isBroken: boolean;
}

/** The corners of an open path, and its ghost points where it goes on in another chunk. */
interface OpenPath {
  readonly corners: Corner[];
  readonly before?: Corner;
  readonly after?: Corner;
}

/** The run of all the own edges that lead to `edge` and on from it. The chunk's corner is at (x, y). */
export function runThrough(edge: TracedEdge, model: Model, x: number, y: number, spares: Spares<ChainShape>): Run {
  let first = edge;
  while (first.previous?.isOwn && first.previous !== edge) first = first.previous;
  const edges = [first];
  for (let next = first.next; next?.isOwn && next !== first; next = next.next) edges.push(next);
  const last = edges[edges.length - 1];
  const isCut = last.next !== first && !!(first.previous ?? last.next);
  const run: Run = { edges, chains: [], patches: [], isBuried: edge.network > SURFACE, isCut, isBroken: false };
  for (const member of edges) member.run = run;

  const smoothPath = (corners: Corner[]): Corner[] =>
    smooth(corners, model.tolerances, (triangle, material) => {
      const ring = movePoints(triangle, x, y);
      if (edge.network === SURFACE) run.patches.push({ ring, box: boxAround(ring), material });
    });
  const cuts = new Cuts(edges, model);
  if (cuts.loop) {
    const corners = startAtTopFloor(withoutStraightEnds(smoothPath(loopOf(cuts.loop))));
    for (const corner of corners.length >= 3 ? corners : []) addNode(corner.x + x, corner.y + y, corner.label, 0);
  } else if (cuts.start < cuts.end) {
    const path = openPathOf(cuts, model);
    addOpenPath(model, { ...path, corners: smoothPath(path.corners) }, edge, x, y);
  }
  cutPath({
    scale: model.scale,
    nameOf: (material) => model.roles[material].name,
    add: (chain) => run.chains.push(spares.reuse(chain)),
  });
  return run;
}

/** It starts at the same corner whichever edge it was found by. */
function loopOf(edges: readonly TracedEdge[]): Corner[] {
  const first = edges.reduce((best, edge) => (compareLinks(edge, best) < 0 ? edge : best));
  const corners: Corner[] = [];
  for (let edge = first, count = edges.length; count > 0; edge = edge.next as TracedEdge, count--) {
    extendPath(corners, new Corner(edge.x0, edge.y0, edge.label));
  }
  return withoutStraightEnds(corners);
}

function withoutStraightEnds(loop: Corner[]): Corner[] {
  if (loop.length > 3 && isOnTheWay(loop[loop.length - 2], loop[loop.length - 1], loop[0])) loop.pop();
  if (loop.length > 3 && isOnTheWay(loop[loop.length - 1], loop[0], loop[1])) loop.shift();
  return loop;
}

/** As the kernel's loops do. */
function startAtTopFloor(loop: Corner[]): Corner[] {
  let first = -1;
  loop.forEach(({ x, y }, at) => {
    const isFloor = (loop[at + 1] ?? loop[0]).x > x;
    if (isFloor && (first < 0 || (y - loop[first].y || x - loop[first].x) < 0)) first = at;
  });
  return first > 0 ? loop.slice(first).concat(loop.slice(0, first)) : loop;
}

/** A cut has a fixed corner a little to each side of it, so that a ghost point lies on the next chunk's chain. */
function openPathOf(cuts: Cuts<TracedEdge>, { tolerances }: Model): OpenPath {
  const { start, end } = cuts;
  const cornerAt = (place: number, isFixed: boolean): Corner => {
    const index = place === end ? Math.ceil(place) - 1 : Math.floor(place);
    const [{ x0, y0, x1, y1, label }, share] = [
      cuts.edgeAt(index) ?? cuts.edgeAt(index - 1),
      cuts.edgeAt(index) ? place - index : 1,
    ] as [TracedEdge, number];
    const corner = new Corner(x0 + Math.round((x1 - x0) * share), y0 + Math.round((y1 - y0) * share), label);
    corner.isFixed = isFixed;
    return corner;
  };
  const ghostAt = (cut: number, way: 1 | -1): Corner => {
    const [tip, guard] = [cornerAt(cut, true), cornerAt(cuts.guardOf(cut, way), true)];
    const stretch = Math.max(1, (1.1 * tolerances.shortest) / (distance(tip, guard) || 1));
    return new Corner(
      tip.x + Math.round((guard.x - tip.x) * stretch),
      tip.y + Math.round((guard.y - tip.y) * stretch),
      0,
    );
  };
  const guards = [cuts.isStartCut ? cuts.guardOf(start, 1) : start, cuts.isEndCut ? cuts.guardOf(end, -1) : end];
  const places = [...new Set([start, ...guards.filter((place) => place > start && place < end), end])].sort(
    (a, b) => a - b,
  );

  const corners: Corner[] = [];
  let whole = Math.floor(start) + 1;
  for (const place of places) {
    for (; whole <= place; whole++) if (whole < place) extendPath(corners, cornerAt(whole, false));
    extendPath(corners, cornerAt(place, true));
  }
  // A guard may not make a side too short.
  for (let at = 1; at < corners.length - 1; at++) {
    const others = [
      corners[0],
      corners[corners.length - 1],
      ...corners.slice(Math.max(at - 1, 0), at).filter(({ isFixed }) => isFixed),
    ];
    if (corners[at].isFixed)
      corners[at].isFixed = others.every((other) => distance(corners[at], other) >= tolerances.shortest);
  }
  return {
    corners,
    before: cuts.isStartCut ? ghostAt(start, -1) : undefined,
    after: cuts.isEndCut ? ghostAt(end, 1) : undefined,
  };
}

function addOpenPath(model: Model, path: OpenPath, edge: TracedEdge, x: number, y: number): void {
  const { recess, shortest } = model.tolerances;
  const corners: Corner[] = [];
  for (const corner of path.corners) {
    corner.isFixed = false;
    extendPath(corners, corner);
  }
  if (corners.length < 2 || (corners.length === 2 && distance(corners[0], corners[1]) < shortest / 1.15)) return;

  /** Ends the path at the corner `tip`, and returns its ghost. */
  const finish = (tip: number, inner: number, way: 1 | -1): Corner => {
    const { x: tipX, y: tipY, label } = corners[tip];
    const [dx, dy] = [tipX - corners[inner].x, tipY - corners[inner].y];
    // A line's ghost turns behind it, as round a thin box.
    if (edge.network < 0 && model.roles[edge.label].form === "solid")
      return new Corner(tipX - way * dy, tipY + way * dx, 0);
    // A buried face stops short of the surface, where it would be a seam.
    const length = lengthOf(dx, dy);
    const share = edge.network > SURFACE && length > 2 * shortest ? Math.min(recess / length, 0.25) : 0;
    corners[tip] = new Corner(tipX - Math.round(dx * share), tipY - Math.round(dy * share), label);
    return new Corner(tipX + dx, tipY + dy, 0);
  };
  const last = corners.length - 1;
  const before = path.before ?? finish(0, 1, -1);
  const after = path.after ?? finish(last, last - 1, 1);
  addNode(before.x + x, before.y + y, 0, NOBODY);
  corners.forEach((corner, at) => {
    addNode(corner.x + x, corner.y + y, corner.label, at < last ? 0 : NOBODY);
  });
  addNode(after.x + x, after.y + y, 0, NOBODY);
}
