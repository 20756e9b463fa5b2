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

/** A cycle of points, each with the label of the stretch that starts there. */
class Nodes {
  /** x, y and label. Only the first `end` numbers count, so one array serves every path. */
  readonly numbers: number[] = [];
  end = 0;

  add(x: number, y: number, label: number): void {
    this.numbers[this.end++] = x;
    this.numbers[this.end++] = y;
    this.numbers[this.end++] = label;
  }
}

const nodes = new Nodes();

/** Labels an edge by adding a node at its start, and one at each point where the label changes. */
export type Labeller = (x0: number, y0: number, x1: number, y1: number, nodes: Nodes) => void;

export function labelAll(label: number): Labeller {
  return (x, y, _x1, _y1, into) => into.add(x, y, label);
}

export function cutLoop(ring: Points, chunk: Box, labeller: Labeller, runs: Run[]): void {
  const { left, top, right, bottom } = chunk;
  nodes.end = 0;
  for (let from = 0; from < ring.length; from += 2) {
    const to = from + 2 < ring.length ? from + 2 : 0;
    const x0 = ring[from];
    const y0 = ring[from + 1];
    const x1 = ring[to];
    const y1 = ring[to + 1];
    const isInside =
      x0 > left && x1 > left && x0 < right && x1 < right && y0 > top && y1 > top && y0 < bottom && y1 < bottom;
    if (isInside) labeller(x0, y0, x1, y1, nodes);
    else labelOwnedPart(x0, y0, x1, y1, chunk, labeller);
  }
  collectRuns(nodes, runs);
}

/** The first and last of `points` are ghosts: they end the outermost runs but belong to none. */
export function cutOpenPath(points: Points, chunk: Box, labeller: Labeller, runs: Run[]): void {
  const last = points.length - 4;
  nodes.end = 0;
  nodes.add(points[0], points[1], SKIP);
  for (let at = 2; at < last; at += 2) {
    labelOwnedPart(points[at], points[at + 1], points[at + 2], points[at + 3], chunk, labeller);
  }
  nodes.add(points[last], points[last + 1], SKIP);
  nodes.add(points[last + 2], points[last + 3], SKIP);
  collectRuns(nodes, runs);
}

/** An edge that lies on a chunk border belongs to the chunk on its solid side. */
function labelOwnedPart(x0: number, y0: number, x1: number, y1: number, chunk: Box, labeller: Labeller): void {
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

  if (enter > 0 || enter >= leave) nodes.add(x0, y0, SKIP);
  if (enter >= leave) return;
  if (enter === 0 && leave === 1) {
    labeller(x0, y0, x1, y1, nodes);
    return;
  }
  const leaveX = x0 + Math.round(dx * leave);
  const leaveY = y0 + Math.round(dy * leave);
  labeller(x0 + Math.round(dx * enter), y0 + Math.round(dy * enter), leaveX, leaveY, nodes);
  if (leave < 1) nodes.add(leaveX, leaveY, SKIP);
}

function collectRuns({ numbers, end }: Nodes, runs: Run[]): void {
  let first = 0;
  while (first < end && numbers[first + 2] === numbers[(first || end) - 1]) first += 3;
  if (first === end) {
    const label = numbers[2] | 0;
    if (label !== SKIP)
      runs.push({ label, points: pointsFrom(numbers, end, 0, end / 3), before: undefined, after: undefined });
    return;
  }

  let at = first;
  do {
    const start = at;
    const label = numbers[start + 2] | 0;
    let count = 1;
    for (; count === 1 || numbers[at + 2] === label; count++) at = at + 3 < end ? at + 3 : 0;
    if (label === SKIP) continue;
    const previous = (start || end) - 3;
    const next = at + 3 < end ? at + 3 : 0;
    runs.push({
      label,
      points: pointsFrom(numbers, end, start, count),
      before: [numbers[previous], numbers[previous + 1]],
      after: [numbers[next], numbers[next + 1]],
    });
  } while (at !== first);
}

function pointsFrom(numbers: readonly number[], end: number, start: number, count: number): number[] {
  const points = new Array<number>(2 * count);
  for (let at = start, to = 0; to < points.length; at = at + 3 < end ? at + 3 : 0, to += 2) {
    points[to] = numbers[at];
    points[to + 1] = numbers[at + 1];
  }
  return points;
}
