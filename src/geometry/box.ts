import type { Point } from "./point.ts";

/** An upright rectangle. As a range of cells or chunks, `maxX` and `maxY` are one past the last. */
export interface Box {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** Holds nothing, and leaves any box that it is joined with as it was. */
export const EMPTY_BOX: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };

export function boxAt(x: number, y: number, width: number, height: number): Box {
  return { minX: x, minY: y, maxX: x + width, maxY: y + height };
}

export function squareAround(x: number, y: number, radius: number): Box {
  return { minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius };
}

/** The bounds of x0, y0, x1, y1, … */
export function boxAround(points: readonly number[]): Box {
  let { minX, minY, maxX, maxY } = EMPTY_BOX;
  for (let at = 0; at < points.length; at += 2) {
    minX = Math.min(minX, points[at]);
    maxX = Math.max(maxX, points[at]);
    minY = Math.min(minY, points[at + 1]);
    maxY = Math.max(maxY, points[at + 1]);
  }
  return { minX, minY, maxX, maxY };
}

export function centreOfBox({ minX, minY, maxX, maxY }: Box): Point {
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
}

export function joinBoxes(a: Box, b: Box): Box {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}

/** `joinBoxes` that makes no new box where one of the two will do. */
export function widenBox(box: Box, other: Box): Box {
  if (box === EMPTY_BOX) return other;
  return boxHolds(box, other) ? box : joinBoxes(box, other);
}

export function intersectBoxes(a: Box, b: Box): Box {
  return {
    minX: Math.max(a.minX, b.minX),
    minY: Math.max(a.minY, b.minY),
    maxX: Math.min(a.maxX, b.maxX),
    maxY: Math.min(a.maxY, b.maxY),
  };
}

export function growBox(box: Box, byX: number, byY: number = byX): Box {
  return { minX: box.minX - byX, minY: box.minY - byY, maxX: box.maxX + byX, maxY: box.maxY + byY };
}

export function moveBox(box: Box, byX: number, byY: number): Box {
  return { minX: box.minX + byX, minY: box.minY + byY, maxX: box.maxX + byX, maxY: box.maxY + byY };
}

export function isEmptyBox(box: Box): boolean {
  return !(box.minX < box.maxX && box.minY < box.maxY);
}

/** Boxes that only touch do not overlap. */
export function boxesOverlap(a: Box, b: Box): boolean {
  return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}

export function boxHolds(outer: Box, inner: Box): boolean {
  return outer.minX <= inner.minX && outer.minY <= inner.minY && inner.maxX <= outer.maxX && inner.maxY <= outer.maxY;
}

export function holdsCell(range: Box, column: number, row: number): boolean {
  return column >= range.minX && column < range.maxX && row >= range.minY && row < range.maxY;
}

/** The parts of `box` that are outside `hole`. */
export function subtractBox(box: Box, hole: Box): Box[] {
  if (!boxesOverlap(box, hole)) return [box];
  const inside = intersectBoxes(box, hole);
  return [
    { ...box, maxY: inside.minY },
    { ...box, minY: inside.maxY },
    { ...inside, minX: box.minX, maxX: inside.minX },
    { ...inside, minX: inside.maxX, maxX: box.maxX },
  ].filter((part) => !isEmptyBox(part));
}

/** The corners, with positive shoelace area. */
export function cornersOfBox(box: Box): number[] {
  return [box.minX, box.minY, box.maxX, box.minY, box.maxX, box.maxY, box.minX, box.maxY];
}

export function quartersOf(box: Box): Box[] {
  const { minX, minY, maxX, maxY } = box;
  const { x, y } = centreOfBox(box);
  return [
    { minX, minY, maxX: x, maxY: y },
    { minX: x, minY, maxX, maxY: y },
    { minX, minY: y, maxX: x, maxY },
    { minX: x, minY: y, maxX, maxY },
  ];
}
