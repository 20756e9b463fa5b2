// Turns a figure as drawn into whole-numbered rings or a line.

import { unite, untangle } from "../../geometry/boolean.ts";
import type { Points } from "../../geometry/ring.ts";
import type { Scale } from "../model/scale.ts";
import type { Figure } from "../tile-map.ts";
import type { Snap } from "./snap.ts";

/** A curve strays at most this far, in cells, from the polygon that stands for it, up to the most corners. */
const CURVE_TOLERANCE_CELLS = 1 / 200;
const MIN_CURVE_CORNERS = 16;
const MAX_CURVE_CORNERS = 256;
/** A sensor is always filled, so its lines are given this width. */
const SENSOR_LINE_METERS = 0.05;

type Round = Extract<Figure, { type: "round" }>;

/** Where figures are measured from, in units, and how their corners snap. */
export interface Canvas {
  readonly x: number;
  readonly y: number;
  readonly snapX: Snap;
  readonly snapY: Snap;
}

/** The figure's corners in units. Curves are not snapped. */
export function pointsOf(figure: Figure, scale: Scale, canvas: Canvas): Points {
  const isRound = figure.type === "round";
  return (isRound ? curveOf(figure, scale) : figure.points).map((pixels, at) => {
    const units = pixels * scale.unitsPerPixel - (at & 1 ? canvas.y : canvas.x);
    return isRound ? Math.round(units) : (at & 1 ? canvas.snapY : canvas.snapX)(units);
  });
}

export function isCircle(figure: Figure): boolean {
  if (figure.type !== "round" || figure.reach?.some((length) => length !== 0)) return false;
  const [a, b, c, d] = figure.transform;
  const slack = 1e-9 * (a * a + b * b);
  return Math.abs(a * a + b * b - c * c - d * d) <= slack && Math.abs(a * c + b * d) <= slack;
}

export function ringsOf(figure: Figure, points: Points, scale: Scale): Points[] {
  return figure.type === "polyline" ? thicken(points, SENSOR_LINE_METERS * scale.unitsPerMeter) : untangle(points);
}

/** Two half turns of the unit circle, each pushed out by the capsule's reach. */
function curveOf({ transform: [a, b, c, d, e, f], reach: [reachX, reachY] = [0, 0] }: Round, scale: Scale): number[] {
  const radius = Math.max(Math.hypot(a, b), Math.hypot(c, d)) * scale.unitsPerPixel;
  const tolerance = CURVE_TOLERANCE_CELLS * Math.min(scale.cellWidth, scale.cellHeight);
  const needed = Math.PI / Math.acos(Math.max(1 - tolerance / radius, 0));
  const perHalf = Math.ceil(Math.min(Math.max(needed, MIN_CURVE_CORNERS), MAX_CURVE_CORNERS) / 4) * 2;

  const handedness = Math.sign(a * d - b * c);
  const towardsCap = Math.atan2((a * reachY - b * reachX) * handedness + 0, (d * reachX - c * reachY) * handedness + 0);
  const points: number[] = [];
  for (const side of [1, -1]) {
    for (let step = 0; step <= perHalf; step++) {
      const angle = towardsCap + Math.PI * (step / perHalf - side / 2);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      points.push(a * cos + c * sin + e + side * reachX, b * cos + d * sin + f + side * reachY);
    }
  }
  return points;
}

function thicken(line: Points, width: number): Points[] {
  const strips: Points[] = [];
  for (let at = 2; at < line.length; at += 2) {
    const [x0, y0, x1, y1] = line.slice(at - 2, at + 2);
    const length = Math.hypot(x1 - x0, y1 - y0);
    if (length === 0) continue;
    const x = Math.round((((y1 - y0) / length) * width) / 2);
    const y = Math.round((((x0 - x1) / length) * width) / 2);
    strips.push([x0 + x, y0 + y, x1 + x, y1 + y, x1 - x, y1 - y, x0 - x, y0 - y]);
  }
  return unite(strips);
}
