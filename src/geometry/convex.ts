// Splits an area into convex rings that Box2D takes as they are.

import earcut, { refine } from "earcut";
import type { BackendOptions } from "../grid/choose-backend.ts";
import { mergeRects } from "../grid/merge-rects.ts";
import { boxAround, boxAt, cornersOf } from "./box.ts";
import { BoxTree } from "./box-tree.ts";
import { areaOf, distanceBetween, type Points, ringsHold, turnAt } from "./ring.ts";
import { weldApart } from "./weld.ts";

const MAX_CORNERS = 8;
/** Past this many pairs of distinct x and y, triangles cost less than the fewest rectangles. */
const MAX_RECTILINEAR_CELLS = 2 ** 20;

// Box2D's hull welds corners within 4 linear slops and drops those within 2 of a straight line. Both have a margin.
const MIN_SIDE_METERS = 0.021;
const MIN_BULGE_METERS = 0.0105;
const MIN_BOX_METERS = 0.005;

/** `rings` may touch but not overlap. Slivers that Box2D cannot hold are left out. */
export function convexPieces(rings: readonly Points[], unitsPerMeter: number, kernel: BackendOptions): Points[] {
  return nestRings(weldApart(rings))
    .flatMap((polygon) => rectanglesOf(polygon, kernel) ?? joinTriangles(polygon))
    .map((piece) => legalPiece(piece, unitsPerMeter))
    .filter((piece) => piece.length >= 6);
}

export function isUprightRectangle(ring: Points): boolean {
  return ring.length === 8 && isRectilinear(ring);
}

function isRectilinear(ring: Points): boolean {
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    if (ring[from] !== ring[to] && ring[from + 1] !== ring[to + 1]) return false;
  }
  return true;
}

/** Each outer ring, followed by the holes that it is the smallest to hold. */
function nestRings(rings: readonly Points[]): Points[][] {
  const sized = rings.map((ring) => ({ ring, area: areaOf(ring) })).sort((a, b) => a.area - b.area);
  const polygons = sized.filter(({ area }) => area > 0).map(({ ring }) => [ring]);
  const tree = new BoxTree(polygons.map(([outer], item) => ({ box: boxAround(outer), item })));
  for (const { ring, area } of sized) {
    if (area >= 0) break;
    // A hole may touch its outline, so probe half a unit to the solid side of an edge.
    const length = distanceBetween(ring, 0, 2);
    const x = (ring[0] + ring[2] - (ring[3] - ring[1]) / length) / 2;
    const y = (ring[1] + ring[3] + (ring[2] - ring[0]) / length) / 2;
    const near = tree.search(boxAt(x, y, 1, 1)).sort((a, b) => a - b);
    const holder = near.find((index) => ringsHold([polygons[index][0]], x, y));
    if (holder !== undefined) polygons[holder].push(ring);
  }
  return polygons;
}

/** The fewest rectangles of a polygon with upright and level sides, found on the grid that its corners span. */
function rectanglesOf(polygon: readonly Points[], kernel: BackendOptions): Points[] | undefined {
  if (!polygon.every(isRectilinear)) return undefined;
  if (polygon.length === 1 && polygon[0].length === 8) return [polygon[0]];
  const [xs, ys] = [0, 1].map((axis) =>
    [...new Set(polygon.flatMap((ring) => ring.filter((_, at) => (at & 1) === axis)))].sort((a, b) => a - b),
  );
  const width = xs.length;
  const height = ys.length;
  if (width * height > MAX_RECTILINEAR_CELLS) return undefined;

  // Each corner flips everything below and to the right of it.
  const cells = new Uint16Array(width * height);
  for (const ring of polygon) {
    for (let at = 0; at < ring.length; at += 2) cells[ys.indexOf(ring[at + 1]) * width + xs.indexOf(ring[at])] ^= 1;
  }
  for (let at = 1; at < cells.length; at++) cells[at] ^= cells[at - 1];
  for (let at = width; at < cells.length; at++) cells[at] ^= cells[at - width];

  return Array.from(mergeRects({ width, height, cells }, kernel), (rect) =>
    cornersOf({ left: xs[rect.x], top: ys[rect.y], right: xs[rect.x + rect.width], bottom: ys[rect.y + rect.height] }),
  );
}

/** Hertel and Mehlhorn: triangulate, then remove each diagonal whose two sides make one convex piece. */
function joinTriangles(polygon: readonly Points[]): Points[] {
  if (polygon.length === 1 && isLegallyConvex(polygon[0])) return [polygon[0]];
  const points = polygon.flat();
  let corners = 0;
  const holeStarts = polygon.slice(0, -1).map((ring) => (corners += ring.length / 2));
  const triangles = earcut(points, holeStarts);
  refine(triangles, points);

  // A piece lists offsets into `points`; `pieceAlong` finds it by any of its directed sides.
  const pieceAlong = new Map<number, number[]>();
  const sideKey = (from: number, to: number): number => from * points.length + to;
  const ringOf = (piece: number[]): number[] => {
    const ring: number[] = [];
    for (const at of piece) ring.push(points[at], points[at + 1]);
    return ring;
  };
  const enter = (piece: number[]): void => {
    for (let at = 0; at < piece.length; at++) pieceAlong.set(sideKey(piece[at], piece[(at + 1) % piece.length]), piece);
  };
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [2 * triangles[at], 2 * triangles[at + 1], 2 * triangles[at + 2]];
    enter(turnAt(points, a, b, c) >= 0 ? [a, b, c] : [a, c, b]);
  }

  for (const [key, piece] of pieceAlong) {
    const from = Math.floor(key / points.length);
    const to = key % points.length;
    const other = pieceAlong.get(sideKey(to, from));
    if (!other || other === piece) continue;
    const joined: number[] = [];
    addCorners(joined, piece, to);
    addCorners(joined, other, from);
    if (!isLegallyConvex(ringOf(joined))) continue;
    pieceAlong.delete(key);
    pieceAlong.delete(sideKey(to, from));
    enter(joined);
  }
  return Array.from(new Set(pieceAlong.values()), ringOf);
}

/** Adds a piece's corners from `first` on, but for the last. */
function addCorners(into: number[], piece: readonly number[], first: number): void {
  const start = piece.indexOf(first);
  for (let step = 0; step < piece.length - 1; step++) into.push(piece[(start + step) % piece.length]);
}

function isLegallyConvex(ring: Points): boolean {
  let corners = 0;
  for (let at = 0; at < ring.length; at += 2) {
    const turn = turnAt(ring, at, (at + 2) % ring.length, (at + 4) % ring.length);
    if (turn < 0) return false;
    if (turn > 0) corners++;
  }
  return corners <= MAX_CORNERS;
}

/** Removes the corners that Box2D would, the least important first. A sliver ends with fewer than three. */
function legalPiece(piece: Points, unitsPerMeter: number): Points {
  const ring = [...piece];
  while (ring.length >= 6) {
    if (isUprightRectangle(ring)) {
      const box = boxAround(ring);
      return Math.min(box.right - box.left, box.bottom - box.top) < MIN_BOX_METERS * unitsPerMeter ? [] : ring;
    }
    let weakest = -1;
    let weakestTurn = Infinity;
    for (let at = 0; at < ring.length; at += 2) {
      const before = (at + ring.length - 2) % ring.length;
      const after = (at + 2) % ring.length;
      const turn = turnAt(ring, before, at, after);
      const shortestSide = Math.min(distanceBetween(ring, before, at), distanceBetween(ring, at, after));
      const illegal =
        shortestSide < MIN_SIDE_METERS * unitsPerMeter ||
        turn < MIN_BULGE_METERS * unitsPerMeter * distanceBetween(ring, before, after);
      if (illegal && turn < weakestTurn) [weakest, weakestTurn] = [at, turn];
    }
    if (weakest < 0) break;
    ring.splice(weakest, 2);
  }
  return ring;
}
