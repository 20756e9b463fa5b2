// Closes the hairline gaps that hand-drawn shapes leave.

import { hairlineOf } from "../model/scale.ts";

/**
 * A coordinate within half a hairline of a cell border moves onto it.
 * Otherwise, one this near a whole pixel, or an earlier coordinate, moves onto that.
 */
const FINE_SNAP_PIXELS = 1 / 32;

/** Snaps coordinates along one axis, in units. */
export type Snap = (coordinate: number) => number;

/** `cell` is the distance between cell borders; without `hasBorders`, as on an isometric map, it only sets a scale. */
export function snapToGrid(cell: number, hasBorders: boolean, pixel: number): Snap {
  const borderReach = hairlineOf(cell, pixel) / 2;
  const fineReach = Math.min(pixel * FINE_SNAP_PIXELS, borderReach);
  const earlier = new Map<number, number>();
  return (coordinate) => {
    const border = Math.round(coordinate / cell) * cell;
    if (hasBorders && Math.abs(border - coordinate) <= borderReach) return border + 0;
    const wholePixel = Math.round(coordinate / pixel) * pixel;
    if (Math.abs(wholePixel - coordinate) <= fineReach) return Math.round(wholePixel) + 0;

    const bucket = Math.floor(coordinate / fineReach);
    for (const near of [earlier.get(bucket), earlier.get(bucket - 1), earlier.get(bucket + 1)]) {
      if (near !== undefined && Math.abs(near - coordinate) <= fineReach) return near;
    }
    earlier.set(bucket, Math.round(coordinate));
    return Math.round(coordinate);
  };
}
