// Inside a terrain, lengths are whole "units", y down, from the main grid's top-left corner.
// Whole numbers make shared edges cancel exactly.

import type { Box } from "../geometry/box.ts";
import { type Points, reversePoints } from "../geometry/ring.ts";
import type { Region } from "../shape.ts";

export interface Scale {
  readonly unitsPerPixel: number;
  readonly unitsPerMeter: number;
  /** The size of the main grid's cell. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** Where that corner stands on the map. */
  readonly originX: number;
  readonly originY: number;
  readonly yUp: boolean;
}

/** Puts a cell's longer side between 2^18 and 2^19 units. The factor 3600 keeps thirds, fifths and tenths whole. */
export function unitsPerPixelFor(cellPixels: number): number {
  return 3600 * 2 ** Math.ceil(Math.log2(2 ** 18 / (3600 * cellPixels)));
}

export function toWorldX(scale: Scale, x: number): number {
  return (x + scale.originX) / scale.unitsPerMeter;
}

export function toWorldY(scale: Scale, y: number): number {
  const down = (y + scale.originY) / scale.unitsPerMeter;
  return scale.yUp ? 0 - down : down;
}

/** Converts points measured from (x, y), and keeps their order. */
export function toWorldPoints(scale: Scale, points: Points, x: number, y: number): number[] {
  const world: number[] = [];
  for (let at = 0; at < points.length; at += 2) {
    world.push(toWorldX(scale, points[at] + x), toWorldY(scale, points[at + 1] + y));
  }
  return world;
}

/** Converts points measured from (x, y), and keeps their winding. */
export function toWorldWinding(scale: Scale, points: Points, x: number, y: number): number[] {
  return toWorldPoints(scale, scale.yUp ? reversePoints(points) : points, x, y);
}

export function toRegion(scale: Scale, box: Box): Region {
  return {
    x: toWorldX(scale, box.left),
    y: toWorldY(scale, scale.yUp ? box.bottom : box.top),
    width: (box.right - box.left) / scale.unitsPerMeter,
    height: (box.bottom - box.top) / scale.unitsPerMeter,
  };
}

export function fromWorldX(scale: Scale, x: number): number {
  return withoutRoundingError(x * scale.unitsPerMeter) - scale.originX;
}

export function fromWorldY(scale: Scale, y: number): number {
  return withoutRoundingError((scale.yUp ? -y : y) * scale.unitsPerMeter) - scale.originY;
}

export function fromRegion(scale: Scale, { x, y, width, height }: Region): Box {
  return {
    left: fromWorldX(scale, x),
    top: fromWorldY(scale, scale.yUp ? y + height : y),
    right: fromWorldX(scale, x + width),
    bottom: fromWorldY(scale, scale.yUp ? y : y + height),
  };
}

/** A coordinate that the terrain gave out comes back as the whole number that it was. */
function withoutRoundingError(units: number): number {
  const whole = Math.round(units);
  return Math.abs(units - whole) <= Math.abs(units) * 4 * Number.EPSILON ? whole : units;
}
