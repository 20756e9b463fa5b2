// Turns the edges that a chunk owns along one path into chains: smoothed, fit for an engine, and cut where the
// neighbouring chunk cuts them too.

import { compareLinks, Link } from "../../geometry/link.ts";
import type { Points } from "../../geometry/ring.ts";
import { Corner, extendPath, isOnTheWay, smooth } from "../../geometry/smooth.ts";
import type { Model } from "../model/model.ts";
import type { ChainShape } from "../shape.ts";
import { addNode, cutPath, NOBODY, startAtTopFloor } from "./chains.ts";
import { Cuts } from "./cuts.ts";
import { SURFACE } from "./drawn.ts";
import type { Spares } from "./identity.ts";
import { cornersBetween, withGhosts } from "./open-path.ts";

/** An edge as it was traced, from its chunk's corner. Its label is its material. */
export class TracedEdge extends Link {
  /** The cell behind it is in the chunk. */
  isOwn = false;
  isGone = false;
  nextInCell: TracedEdge | undefined = undefined;
  run: Run | undefined = undefined;
}

/** A triangle that smoothing added to the solids. */
export interface Patch {
  readonly ring: Points;
  readonly material: number;
}

export function comparePatches(a: Patch, b: Patch): number {
  return a.ring.reduce((order, number, at) => order || number - b.ring[at], 0) || a.material - b.material;
}

export interface Run {
  readonly edges: readonly TracedEdge[];
  readonly chains: ChainShape[];
  /** Measured from the chunk's corner. */
  readonly patches: Patch[];
  readonly isBuried: boolean;
  isBroken: boolean;
}

/** The run of all the own edges that lead to `edge` and on from it. The chunk's corner is at (x, y). */
export function runThrough(edge: TracedEdge, model: Model, x: number, y: number, spares: Spares<ChainShape>): Run {
  let first = edge;
  while (first.previous?.isOwn && first.previous !== edge) first = first.previous;
  const edges = [first];
  for (let next = first.next; next?.isOwn && next !== first; next = next.next) edges.push(next);
  const run: Run = { edges, chains: [], patches: [], isBuried: edge.network > SURFACE, isBroken: false };
  for (const member of edges) member.run = run;

  const isTop = model.roles[edge.label].form === "oneWay";
  const smoothPath = (corners: Corner[]): Corner[] =>
    smooth(corners, model.tolerances, isTop, (ring, material) => {
      if (edge.network === SURFACE) run.patches.push({ ring, material });
    });
  const cuts = new Cuts(edges, model);
  if (cuts.loop) {
    const corners = withoutStraightEnds(smoothPath(loopOf(cuts.loop)));
    for (const corner of corners.length >= 3 ? corners : []) addNode(corner.x + x, corner.y + y, corner.label, 0);
    startAtTopFloor();
  } else if (cuts.start < cuts.end) {
    const backing = run.isBuried ? "buried" : isTop ? "top" : edge.network < 0 ? "line" : "other";
    const path = withGhosts(smoothPath(cornersBetween(cuts, model.tolerances)), cuts, backing, model.tolerances);
    // The stretches to and from the ghosts are in no chain.
    path.forEach((corner, at) => {
      addNode(corner.x + x, corner.y + y, corner.label, at > 0 && at < path.length - 2 ? 0 : NOBODY);
    });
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
