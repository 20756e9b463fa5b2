import type { Bounds, Point } from "./engine.ts";

/** Around lists of x0, y0, x1, y1, … With no points, its least values exceed its greatest. */
export function boundsOf(pointLists: readonly (readonly number[])[]): Bounds {
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const points of pointLists) {
    for (let i = 0; i < points.length; i += 2) {
      if (points[i] < bounds.minX) bounds.minX = points[i];
      if (points[i] > bounds.maxX) bounds.maxX = points[i];
      if (points[i + 1] < bounds.minY) bounds.minY = points[i + 1];
      if (points[i + 1] > bounds.maxY) bounds.maxY = points[i + 1];
    }
  }
  return bounds;
}

export function boundsAround(points: readonly Point[]): Bounds {
  return boundsOf(points.map(({ x, y }) => [x, y]));
}

/** From an engine's two corners, less the `skin` that it has added on each side. */
export function boundsBetween(min: Point, max: Point, skin = 0): Bounds {
  return { minX: min.x + skin, minY: min.y + skin, maxX: max.x - skin, maxY: max.y - skin };
}

export function joinBounds(list: readonly Bounds[]): Bounds {
  return boundsOf(list.map(({ minX, minY, maxX, maxY }) => [minX, minY, maxX, maxY]));
}

export function growBounds({ minX, minY, maxX, maxY }: Bounds, margin: number): Bounds {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

/** Bounds that only touch overlap too. */
export function boundsOverlap(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

export function centerOf({ minX, minY, maxX, maxY }: Bounds): Point {
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
}
