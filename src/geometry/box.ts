/** An upright rectangle, y down. As a range of cells or chunks, `right` and `bottom` are one past the last. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Holds nothing, and leaves any box that it is joined with as it was. */
export const EMPTY_BOX: Box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

export function boxAt(x: number, y: number, width: number, height: number): Box {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function squareAround(x: number, y: number, radius: number): Box {
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

/** The bounds of x0, y0, x1, y1, … */
export function boxAround(points: readonly number[]): Box {
  let { left, top, right, bottom } = EMPTY_BOX;
  for (let at = 0; at < points.length; at += 2) {
    left = Math.min(left, points[at]);
    right = Math.max(right, points[at]);
    top = Math.min(top, points[at + 1]);
    bottom = Math.max(bottom, points[at + 1]);
  }
  return { left, top, right, bottom };
}

export function joinBoxes(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** `joinBoxes` that makes no new box where the first will do. */
export function widenBox(box: Box, other: Box): Box {
  return boxHolds(box, other) ? box : joinBoxes(box, other);
}

export function intersectBoxes(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function growBox(box: Box, byX: number, byY: number = byX): Box {
  return { left: box.left - byX, top: box.top - byY, right: box.right + byX, bottom: box.bottom + byY };
}

export function moveBox(box: Box, byX: number, byY: number): Box {
  return { left: box.left + byX, top: box.top + byY, right: box.right + byX, bottom: box.bottom + byY };
}

export function isEmptyBox(box: Box): boolean {
  return !(box.left < box.right && box.top < box.bottom);
}

/** Boxes that only touch do not overlap. */
export function boxesOverlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function boxHolds(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right && inner.bottom <= outer.bottom
  );
}

/** The parts of `box` that are outside `hole`. */
export function subtractBox(box: Box, hole: Box): Box[] {
  if (!boxesOverlap(box, hole)) return [box];
  const inside = intersectBoxes(box, hole);
  return [
    { ...box, bottom: inside.top },
    { ...box, top: inside.bottom },
    { ...inside, left: box.left, right: inside.left },
    { ...inside, left: inside.right, right: box.right },
  ].filter((part) => !isEmptyBox(part));
}

/** The corners, with positive shoelace area. */
export function cornersOf(box: Box): number[] {
  return [box.left, box.top, box.right, box.top, box.right, box.bottom, box.left, box.bottom];
}

export function quartersOf({ left, top, right, bottom }: Box): Box[] {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [
    { left, top, right: x, bottom: y },
    { left: x, top, right, bottom: y },
    { left, top: y, right: x, bottom },
    { left: x, top: y, right, bottom },
  ];
}
