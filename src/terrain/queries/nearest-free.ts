// The nearest place where an upright box overlaps no solid.
//
// Sweeping the box along a face gives a convex obstacle that the box's centre must stay out of. The answer is the
// point itself, or lies on an obstacle's side, outside every other obstacle and outside the solids.

import { type Box, boxAround, boxesOverlap, boxHolds, cornersOf, growBox, moveBox } from "../../geometry/box.ts";
import type { Point } from "../../geometry/cut.ts";
import { lengthOf, nearestAlong, type Points, reversePoints } from "../../geometry/ring.ts";
import { chunksOverlapping } from "../model/model.ts";
import { isSolidAt, pointBox } from "../model/pieces.ts";
import type { Surfaces } from "./surfaces.ts";

/** Units. A box that overlaps by less than this only touches, so it fits a gap of its own size. */
const TOUCH = 1e-4;
/** A square with no more obstacles than this is solved directly; one with more is split in four. */
const FEW = 12;
/** Points of a box, from −1 to 1, that no straight line joins. */
const SAMPLES = [
  [0, 0],
  [0.7, 0.3],
  [-0.3, 0.7],
];

/** Convex, with positive area, measured from the point asked about. */
interface Obstacle {
  readonly ring: Points;
  readonly box: Box;
}

export function findNearestFree(surfaces: Surfaces, x: number, y: number, width: number, height: number): Point {
  const { model } = surfaces;
  const { cellWidth } = model.scale;
  const halfWidth = Math.max(width / 2, 2);
  const halfHeight = Math.max(height / 2, 2);
  // A box that no face crosses is all solid or all open. Its centre alone could lie in a patched gap.
  const isOpen = (dx: number, dy: number): boolean =>
    SAMPLES.every(([across, down]) => !isSolidAt(model, x + dx + across * halfWidth, y + dy + down * halfHeight));

  for (let radius = Math.max(cellWidth, halfWidth, halfHeight); ; radius *= 2) {
    const square = pointBox(0, 0, radius);
    const obstacles: Obstacle[] = [];
    const reach = moveBox(growBox(square, halfWidth + 1, halfHeight + 1), x, y);
    for (const key of chunksOverlapping(model, reach)) {
      const { faces } = surfaces.of(key);
      for (let at = 0; at < faces.length; at += 4) {
        const x0 = faces[at];
        const y0 = faces[at + 1];
        const x1 = faces[at + 2];
        const y1 = faces[at + 3];
        if (Math.max(x0, x1) < reach.left || Math.min(x0, x1) > reach.right) continue;
        if (Math.max(y0, y1) < reach.top || Math.min(y0, y1) > reach.bottom) continue;
        obstacles.push(sweep(x0 - x, y0 - y, x1 - x, y1 - y, halfWidth, halfHeight));
      }
    }
    if (!obstacles.some((obstacle) => isInside(obstacle, 0, 0)) && isOpen(0, 0)) return [x, y];

    const search: Search = { distance: radius, smallest: cellWidth / 2, isOpen };
    searchSquare(square, obstacles, search);
    if (search.point) return [x + search.point[0], y + search.point[1]];
  }
}

interface Search {
  /** Only a point nearer than this is of use. */
  distance: number;
  point?: Point;
  /** No square smaller than this is split. */
  readonly smallest: number;
  readonly isOpen: (x: number, y: number) => boolean;
}

function searchSquare(square: Box, all: readonly Obstacle[], search: Search): void {
  if (distanceTo(square) >= search.distance) return;
  const { left, top, right, bottom } = square;
  const around = growBox(square, 1);
  const obstacles = all.filter(({ box }) => boxesOverlap(box, around));
  const isCovering = (obstacle: Obstacle): boolean =>
    boxHolds(obstacle.box, around) &&
    [left, right].every((x) => isInside(obstacle, x, top) && isInside(obstacle, x, bottom));
  if (obstacles.some(isCovering)) return;
  if (obstacles.length <= FEW || right - left <= search.smallest) {
    for (const obstacle of obstacles) searchSides(obstacle, around, obstacles, search);
    return;
  }

  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const quarters = [
    { left, top, right: x, bottom: y },
    { left: x, top, right, bottom: y },
    { left, top: y, right: x, bottom },
    { left: x, top: y, right, bottom },
  ];
  for (const quarter of quarters.sort((a, b) => distanceTo(a) - distanceTo(b)))
    searchSquare(quarter, obstacles, search);
}

function searchSides({ ring }: Obstacle, square: Box, obstacles: readonly Obstacle[], search: Search): void {
  const bounds = cornersOf(square);
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const x = ring[from];
    const y = ring[from + 1];
    const dx = ring[to] - x;
    const dy = ring[to + 1] - y;
    const nearest = nearestAlong(x, y, dx, dy, 0, 0);
    if (lengthOf(x + nearest * dx, y + nearest * dy) >= search.distance) continue;
    const inSquare = stretchInside(bounds, x, y, dx, dy);
    if (!inSquare) continue;

    const [first, last] = [Math.max(inSquare[0], 0), Math.min(inSquare[1], 1)];
    const blocked: Point[] = [];
    for (const other of obstacles) {
      const stretch = stretchInside(other.ring, x, y, dx, dy);
      if (stretch) blocked.push(stretch);
    }
    blocked.sort((a, b) => a[0] - b[0]).push([Infinity, Infinity]);
    let start = first;
    for (const [enter, leave] of blocked) {
      const end = Math.min(enter, last);
      if (start <= end) offer(x, y, dx, dy, Math.min(Math.max(nearest, start), end), search);
      start = Math.max(start, leave);
    }
  }
}

/** Of two points equally near, the higher wins: a body is better lifted than lowered. */
function offer(x: number, y: number, dx: number, dy: number, along: number, search: Search): void {
  const point: Point = [withoutTouch(x + along * dx), withoutTouch(y + along * dy)];
  const distance = lengthOf(point[0], point[1]) + TOUCH;
  const isBetter =
    distance < search.distance - TOUCH ||
    (distance <= search.distance + TOUCH && point[1] < (search.point?.[1] ?? -Infinity));
  if (isBetter && search.isOpen(...point)) Object.assign(search, { distance, point });
}

function withoutTouch(coordinate: number): number {
  const whole = Math.round(coordinate);
  return Math.abs(whole - coordinate) <= 2 * TOUCH ? whole : coordinate;
}

/** The open stretch of the line (x, y) + t · (dx, dy) that is inside a convex ring by more than a touch. */
function stretchInside(ring: Points, x: number, y: number, dx: number, dy: number): Point | undefined {
  let enter = -Infinity;
  let leave = Infinity;
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const sideX = ring[to] - ring[from];
    const sideY = ring[to + 1] - ring[from + 1];
    const depth = sideX * (y - ring[from + 1]) - sideY * (x - ring[from]) - TOUCH * lengthOf(sideX, sideY);
    const rate = sideX * dy - sideY * dx;
    if (rate > 0) enter = Math.max(enter, -depth / rate);
    else if (rate < 0) leave = Math.min(leave, -depth / rate);
    else if (depth <= 0) return undefined;
  }
  return enter < leave ? [enter, leave] : undefined;
}

function isInside({ ring }: Obstacle, x: number, y: number): boolean {
  return stretchInside(ring, x, y, 0, 0) !== undefined;
}

/** The hull of the box at both ends of a face: a rectangle, or a hexagon if the face slants. */
function sweep(x0: number, y0: number, x1: number, y1: number, halfWidth: number, halfHeight: number): Obstacle {
  const box = growBox(boxAround([x0, y0, x1, y1]), halfWidth, halfHeight);
  const { left, top, right, bottom } = box;
  const slant = (x1 - x0) * (y1 - y0);
  const [width, height] = [2 * halfWidth, 2 * halfHeight];
  if (slant === 0) return { box, ring: cornersOf(box) };
  const ring = [
    left,
    top,
    left + width,
    top,
    right,
    bottom - height,
    right,
    bottom,
    right - width,
    bottom,
    left,
    top + height,
  ];
  // That is for a face that falls to the right. One that rises has its mirror image.
  return {
    box,
    ring: slant > 0 ? ring : reversePoints(ring.map((value, at) => (at & 1 ? value : left + right - value))),
  };
}

function distanceTo({ left, top, right, bottom }: Box): number {
  return lengthOf(Math.max(left, -right, 0), Math.max(top, -bottom, 0));
}
