// Turns a tile's or an object's figures into pieces, and drops those that Box2D cannot hold.

import { TileweldError } from "../../core/error.ts";
import { type Box, boxAround, boxHolds } from "../../geometry/box.ts";
import { type Area, untangle } from "../../geometry/outline.ts";
import { areaOf, type Points, perimeterOf, reversePoints } from "../../geometry/ring.ts";
import {
  DRAWN_SENSOR,
  DRAWN_SOLID,
  LINE,
  type Model,
  mayStayWhole,
  ONE_WAY,
  type Piece,
  type Provenance,
} from "../model/model.ts";
import { STEEPEST_ONE_WAY } from "../model/tolerances.ts";
import type { Figure } from "../tile-map.ts";
import { isCircle, stripsOf } from "./figures.ts";

/** One figure with its corners in units. */
export interface Sketch {
  readonly material: number;
  readonly figure: Figure;
  readonly points: Points;
}

const NO_AREA: Area = { rings: [], form: "tangled" };

export function checkWithin(sketches: readonly Sketch[], limit: Box, place: () => string, rule: string): void {
  if (sketches.every(({ points }) => boxHolds(limit, boxAround(points)))) return;
  throw new TileweldError("limit-exceeded", `${place()}: ${rule}`);
}

/** Later figures rank above earlier ones, and all below `rank + 1`. */
export function drawPieces(
  model: Model,
  sketches: readonly Sketch[],
  source: Provenance,
  rank: number,
  drop: (reason: string) => void,
): Piece[] {
  const pieces: Piece[] = [];
  for (const { material, figure, points } of sketches) {
    const isLine = figure.type === "polyline";
    const isStrip = isLine && model.roles[material].form === "sensor";
    const areas = isStrip
      ? stripsOf(points, model.tolerances.sensorLine).map(untangle)
      : [isLine ? NO_AREA : untangle(points)];
    const drawn = areas.map((area) => ({
      ...pieceOf(model, material, area, source, isLine ? points : undefined),
      isCircle: isCircle(figure),
    }));
    const reasons = drawn.map((piece) => whyUnfit(model, piece, isLine && !isStrip));
    if (reasons.every(Boolean)) drop(reasons[0] ?? "it has no area");
    else for (const piece of drawn) if (piece.rings.length + piece.lines.length > 0) pieces.push(piece);
  }
  for (const { box, traits } of pieces) {
    if (!mayStayWhole(model, box) || traits & (LINE | ONE_WAY)) continue;
    model.overhang = Math.max(model.overhang, (box.right - box.left) / 2, (box.bottom - box.top) / 2);
  }
  return pieces.map((piece, index) => ({ ...piece, rank: rank + index / pieces.length }));
}

/** A drawn piece of rank 0. `line` counts only where the area has no rings. */
export function pieceOf(
  model: Model,
  material: number,
  { rings, form }: Area,
  source: Provenance,
  line?: Points,
): Piece {
  const role = model.roles[material].form;
  const path = rings.length === 0 ? line : undefined;
  let lines = path ? [path] : [];
  if (role === "oneWay")
    lines = (path ? [path, reversePoints(path)] : rings.map((ring) => [...ring, ring[0], ring[1]])).flatMap(topsOf);
  const traits = role === "oneWay" ? ONE_WAY : role === "sensor" ? DRAWN_SENSOR : path ? LINE : DRAWN_SOLID;
  const box = boxAround(path ?? rings.flat());
  return { material, box, rings, form, lines, isCircle: false, isFull: false, traits, rank: 0, source };
}

/** The stretches of a path that face upwards, and are not too steep to hold. */
function topsOf(path: Points): Points[] {
  const tops: number[][] = [[]];
  for (let at = 2; at < path.length; at += 2) {
    const top = tops[tops.length - 1];
    const run = path[at] - path[at - 2];
    if (run <= 0 || Math.abs(path[at + 1] - path[at - 1]) > STEEPEST_ONE_WAY * run) tops.push([]);
    else top.push(...path.slice(top.length > 0 ? at : at - 2, at + 2));
  }
  return tops.filter((top) => top.length > 0);
}

function whyUnfit({ tolerances }: Model, { box, rings, lines, traits }: Piece, isLine: boolean): string | undefined {
  const isThick = (ring: Points): boolean => 2 * areaOf(ring) >= tolerances.shortest * perimeterOf(ring);
  if (isLine) {
    const isLong = Math.max(box.right - box.left, box.bottom - box.top) >= tolerances.shortest;
    if (!isLong) return "the line is too short for Box2D";
  } else if (rings.length === 0) return "it has no area";
  else if (!rings.some(isThick)) return "it is too small or too thin for Box2D";
  return traits === ONE_WAY && lines.length === 0 ? "it is one-way but has no top" : undefined;
}
