import type { Box } from "./box.ts";

/** x0, y0, x1, y1, … A closed ring does not repeat its first point; an outer one has positive area, a hole negative. */
export type Points = readonly number[];

/** The shoelace area. */
export function areaOf(ring: Points): number {
  let twice = 0;
  for (let at = 4; at < ring.length; at += 2) twice += turnAt(ring, 0, at - 2, at);
  return twice / 2;
}

export function perimeterOf(ring: Points): number {
  let length = 0;
  for (let at = 0; at < ring.length; at += 2) length += distanceBetween(ring, at, (at + 2) % ring.length);
  return length;
}

/** Twice the area of the triangle at offsets a, b, c: positive where an outer ring is convex at b. */
export function turnAt(points: Points, a: number, b: number, c: number): number {
  return (
    (points[b] - points[a]) * (points[c + 1] - points[b + 1]) -
    (points[b + 1] - points[a + 1]) * (points[c] - points[b])
  );
}

export function distanceBetween(points: Points, a: number, b: number): number {
  return lengthOf(points[b] - points[a], points[b + 1] - points[a + 1]);
}

/** Several times quicker than `Math.hypot`. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function movePoints(points: Points, byX: number, byY: number): number[] {
  return points.map((value, at) => value + (at & 1 ? byY : byX));
}

export function reversePoints(points: Points): number[] {
  return points.map((_, at) => points[(points.length - 1 - at) ^ 1]);
}

/** Whether the area that the rings bound holds the point. Left and top edges are inside, right and bottom ones not. */
export function ringsHold(rings: readonly Points[], x: number, y: number): boolean {
  let inside = false;
  for (const ring of rings) {
    for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
      if (ring[from + 1] <= y === ring[to + 1] <= y) continue;
      const crossing = ring[from] + ((y - ring[from + 1]) * (ring[to] - ring[from])) / (ring[to + 1] - ring[from + 1]);
      if (x < crossing) inside = !inside;
    }
  }
  return inside;
}

/** How far along the segment from (x0, y0) by (dx, dy) its nearest point to (x, y) lies, from 0 to 1. */
export function nearestAlong(x0: number, y0: number, dx: number, dy: number, x: number, y: number): number {
  return Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0), 1);
}

export function lineIsWithin(line: Points, x: number, y: number, distance: number): boolean {
  for (let at = 2; at < line.length; at += 2) {
    const dx = line[at - 2] - line[at];
    const dy = line[at - 1] - line[at + 1];
    const along = nearestAlong(line[at], line[at + 1], dx, dy, x, y);
    if (lengthOf(line[at] + along * dx - x, line[at + 1] + along * dy - y) <= distance) return true;
  }
  return false;
}

/**
 * Adds a whole-numbered point wherever a segment crosses the line through a side of one of the boxes.
 * The point depends on the segment and the line alone, so chunks on both sides of a border agree on it.
 */
export function splitAtSides(points: Points, closed: boolean, boxes: readonly Box[]): number[] {
  const split: number[] = [];
  for (let from = 0; from < points.length; from += 2) {
    const to = (from + 2) % points.length;
    const x = points[from];
    const y = points[from + 1];
    split.push(x, y);
    if (to === 0 && !closed) break;

    const dx = points[to] - x;
    const dy = points[to + 1] - y;
    const crossings: [along: number, x: number, y: number][] = [];
    for (const box of boxes) {
      for (const line of [box.left, box.right]) {
        const along = (line - x) / dx;
        if (along > 0 && along < 1) crossings.push([along, line, y + Math.round(((line - x) * dy) / dx)]);
      }
      for (const line of [box.top, box.bottom]) {
        const along = (line - y) / dy;
        if (along > 0 && along < 1) crossings.push([along, x + Math.round(((line - y) * dx) / dy), line]);
      }
    }
    for (const crossing of crossings.sort((a, b) => a[0] - b[0])) split.push(crossing[1], crossing[2]);
  }
  return split;
}

/** Leaves out corners that lie beyond the box, without changing what the ring or line is inside it. */
export function trimTo(points: Points, { left, top, right, bottom }: Box): Points {
  const sidesBeyond = (at: number): number =>
    (points[at] < left ? 1 : points[at] > right ? 2 : 0) | (points[at + 1] < top ? 4 : points[at + 1] > bottom ? 8 : 0);
  const kept: number[] = [];
  for (let at = 0, lastKept = 0, sides = sidesBeyond(0); at < points.length; at += 2) {
    const next = at + 2 < points.length ? sidesBeyond(at + 2) : 0;
    if (!(lastKept & sides & next)) {
      kept.push(points[at], points[at + 1]);
      lastKept = sides;
    }
    sides = next;
  }
  return kept;
}

/** Clips a ring that is already split at the box's sides: what lay outside is flattened onto them. */
export function clampRing(ring: Points, box: Box): number[] {
  return ring.map((value, at) =>
    at & 1 ? Math.min(Math.max(value, box.top), box.bottom) : Math.min(Math.max(value, box.left), box.right),
  );
}

/** 32 bits, of which the high ones are well mixed. */
export function hashPoint(x: number, y: number): number {
  const mixed = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + 0x6d2b79f5;
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
}
