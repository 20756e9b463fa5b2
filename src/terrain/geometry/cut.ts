// Cuts a path into the runs that one chunk owns, one for each stretch of a single label.

import type { Box } from "./box.ts";
import type { Points } from "./ring.ts";

export type Point = [x: number, y: number];

export interface Run {
  readonly label: number;
  points: number[];
  /** The path's points next to an open run. Both are absent on a loop. */
  readonly before?: Point;
  readonly after?: Point;
}

/** The label of a stretch that belongs to no run. */
export const SKIP = -1;

/** Labels an edge by pushing x, y, label for its start and for each point at which the label changes. */
export type Labeller = (x0: number, y0: number, x1: number, y1: number, nodes: number[]) => void;

export function labelAll(label: number): Labeller {
  return (x, y, _x1, _y1, nodes) => {
    nodes.push(x, y, label);
  };
}

export function cutLoop(ring: Points, chunk: Box, labeller: Labeller, runs: Run[]): void {
  const nodes: number[] = [];
  for (let from = 0; from < ring.length; from += 2) {
    const to = from + 2 < ring.length ? from + 2 : 0;
    labelOwnedPart(ring[from], ring[from + 1], ring[to], ring[to + 1], chunk, labeller, nodes);
  }
  collectRuns(nodes, runs);
}

/** The first and last of `points` are ghosts: they end the outermost runs but belong to none. */
export function cutOpenPath(points: Points, chunk: Box, labeller: Labeller, runs: Run[]): void {
  const last = points.length - 4;
  const nodes = [points[0], points[1], SKIP];
  for (let at = 2; at < last; at += 2) {
    labelOwnedPart(points[at], points[at + 1], points[at + 2], points[at + 3], chunk, labeller, nodes);
  }
  nodes.push(points[last], points[last + 1], SKIP, points[last + 2], points[last + 3], SKIP);
  collectRuns(nodes, runs);
}

/** An edge that lies on a chunk border belongs to the chunk on its solid side. */
function labelOwnedPart(
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  chunk: Box,
  labeller: Labeller,
  nodes: number[],
): void {
  const dx = x1 - x0;
  const dy = y1 - y0;
  let enter = 0;
  let leave = 1;
  if (dx !== 0) {
    enter = Math.max(enter, ((dx > 0 ? chunk.left : chunk.right) - x0) / dx);
    leave = Math.min(leave, ((dx > 0 ? chunk.right : chunk.left) - x0) / dx);
  } else if (dy < 0 ? x0 < chunk.left || x0 >= chunk.right : x0 <= chunk.left || x0 > chunk.right) leave = 0;
  if (dy !== 0) {
    enter = Math.max(enter, ((dy > 0 ? chunk.top : chunk.bottom) - y0) / dy);
    leave = Math.min(leave, ((dy > 0 ? chunk.bottom : chunk.top) - y0) / dy);
  } else if (dx > 0 ? y0 < chunk.top || y0 >= chunk.bottom : y0 <= chunk.top || y0 > chunk.bottom) leave = 0;

  if (enter > 0 || enter >= leave) nodes.push(x0, y0, SKIP);
  if (enter >= leave) return;
  if (enter === 0 && leave === 1) {
    labeller(x0, y0, x1, y1, nodes);
    return;
  }
  const leaveX = x0 + Math.round(dx * leave);
  const leaveY = y0 + Math.round(dy * leave);
  labeller(x0 + Math.round(dx * enter), y0 + Math.round(dy * enter), leaveX, leaveY, nodes);
  if (leave < 1) nodes.push(leaveX, leaveY, SKIP);
}

/** `nodes` is a cycle of x, y and the label of the stretch that starts there. */
function collectRuns(nodes: readonly number[], runs: Run[]): void {
  const end = nodes.length;
  let first = 0;
  while (first < end && nodes[first + 2] === nodes[(first || end) - 1]) first += 3;
  const isLoop = first === end;
  if (isLoop) first = 0;

  let at = first;
  do {
    const label = nodes[at + 2];
    const previous = (at || end) - 3;
    const points: number[] = [];
    do {
      if (label !== SKIP) points.push(nodes[at], nodes[at + 1]);
      at = at + 3 < end ? at + 3 : 0;
    } while (at !== first && nodes[at + 2] === label);
    if (label === SKIP) continue;
    if (isLoop) {
      runs.push({ label, points, before: undefined, after: undefined });
      continue;
    }
    const next = at + 3 < end ? at + 3 : 0;
    points.push(nodes[at], nodes[at + 1]);
    runs.push({ label, points, before: [nodes[previous], nodes[previous + 1]], after: [nodes[next], nodes[next + 1]] });
  } while (at !== first);
}
