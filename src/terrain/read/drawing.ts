// Turns a tile's or an object's figures into areas and lines, and drops those that Box2D cannot hold.

import { TileweldError } from "../../core/error.ts";
import { addTo } from "../../core/lists.ts";
import { unite } from "../../geometry/boolean.ts";
import { type Box, boxAround, boxHolds } from "../../geometry/box.ts";
import { convexPieces } from "../../geometry/convex.ts";
import { patchGaps } from "../../geometry/gaps.ts";
import { areaOf, type Points, perimeterOf } from "../../geometry/ring.ts";
import { type Model, mayStayWhole, type Piece } from "../model/model.ts";
import type { DroppedShape } from "../report.ts";
import { facesUpOneWay } from "../shapes/thin.ts";
import { MIN_SEGMENT_METERS } from "../shapes/tidy.ts";
import type { Figure } from "../tile-map.ts";
import type { Assignment } from "./assign.ts";
import { isCircle, ringsOf } from "./figures.ts";

/** One figure with its corners in units. */
interface Stroke {
  readonly material: number;
  readonly figure: Figure;
  readonly points: Points;
}

type Drawn = Pick<Piece, "material" | "rings" | "line" | "isCircle">;

export function checkWithin(strokes: readonly Stroke[], limit: Box, place: () => string, rule: string): void {
  if (strokes.every(({ points }) => boxHolds(limit, boxAround(points)))) return;
  throw new TileweldError("limit-exceeded", `${place()}: ${rule}`);
}

/** The areas of one material are joined into one piece. Later figures rank above earlier ones. */
export function drawPieces(
  model: Model,
  strokes: readonly Stroke[],
  { source, place }: Assignment,
  rank: number,
  dropped: DroppedShape[],
): Piece[] {
  const drawn: Drawn[] = [];
  const areas = new Map<number, Drawn[]>();
  for (const { material, figure, points } of strokes) {
    const isLine = figure.type === "polyline" && model.roles[material].form !== "sensor";
    const one: Drawn = isLine
      ? { material, rings: [], line: points }
      : { material, rings: ringsOf(figure, points, model.scale), isCircle: isCircle(figure) };
    const reason = whyUnfit(model, one);
    if (reason) dropped.push({ place: place(), reason });
    else if (isLine || one.isCircle || model.roles[material].form === "oneWay") drawn.push(one);
    else addTo(areas, material, one);
  }
  for (const [material, all] of areas) {
    const rings = all.flatMap((area) => area.rings);
    drawn.push(
      all.length === 1 ? all[0] : { material, rings: unite(rings.concat(patchGaps(rings, [], model.scale.hairline))) },
    );
  }

  return drawn.map(({ material, rings, line, isCircle }, index) => {
    const box = boxAround(line ?? rings.flat());
    const piece: Piece = {
      material,
      box,
      rings,
      line,
      isCircle,
      fit: "loose",
      rank: rank + index / drawn.length,
      source,
    };
    if (mayStayWhole(model, piece)) {
      model.overhang = Math.max(model.overhang, (box.right - box.left) / 2, (box.bottom - box.top) / 2);
    }
    return piece;
  });
}

function whyUnfit(model: Model, { material, rings, line, isCircle }: Drawn): string | undefined {
  const { unitsPerMeter } = model.scale;
  const shortest = MIN_SEGMENT_METERS * unitsPerMeter;
  if (line) {
    const { left, top, right, bottom } = boxAround(line);
    if (!(Math.max(right - left, bottom - top) >= shortest)) return "the line is too short for Box2D";
  } else if (rings.length === 0) return "it has no area";
  else {
    const isThick = (ring: Points): boolean => 2 * areaOf(ring) >= shortest * perimeterOf(ring);
    const isSplit = !isCircle && mayStayWhole(model, { material, box: boxAround(rings.flat()) });
    const holds = isSplit ? convexPieces(rings, unitsPerMeter, model.kernel).length > 0 : rings.some(isThick);
    if (!holds) return "it is too small or too thin for Box2D";
  }
  const hasTop = (points: Points): boolean =>
    points.some((x, at) => {
      const next = (at + 2) % points.length;
      return at % 2 === 0 && facesUpOneWay(Math.abs(points[next] - x), points[next + 1] - points[at + 1]);
    });
  const isBlind = model.roles[material].form === "oneWay" && !(line ? [line] : rings).some(hasTop);
  return isBlind ? "it is one-way but has no top" : undefined;
}
