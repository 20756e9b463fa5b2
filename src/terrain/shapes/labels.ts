// Finding where along an edge the material changes.

import { boxAround, growBox, moveBox } from "../geometry/box.ts";
import { type Labeller, type Point, SKIP } from "../geometry/cut.ts";
import type { Points } from "../geometry/ring.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import type { Model, Piece, Placed } from "../model/model.ts";
import { piecesIn, topmostAt } from "../model/pieces.ts";
import type { Frame } from "./frame.ts";

/** Units. Welding moves a point by less than this, and a probe stands this far from its edge. */
export const PROBE = 3;

/** For the faces of full upright cells: steps through the cells behind the edge. */
export function cellLabeller(model: Model, kinds: Uint16Array, materialOfKind: readonly number[]): Labeller {
  const { cellWidth, cellHeight } = model.scale;
  return (x0, y0, x1, y1, nodes) => {
    const stepX = x1 > x0 ? 1 : x1 < x0 ? -1 : 0;
    const stepY = y1 > y0 ? 1 : y1 < y0 ? -1 : 0;
    const column = ((x0 / cellWidth) | 0) - (stepX < 0 || stepY > 0 ? 1 : 0);
    const row = ((y0 / cellHeight) | 0) - (stepX < 0 || stepY < 0 ? 1 : 0);
    const length = (((x1 - x0) * stepX) / cellWidth + ((y1 - y0) * stepY) / cellHeight) | 0;
    let label = SKIP;
    for (let step = 0, at = row * CHUNK_SIDE + column; step < length; step++, at += stepY * CHUNK_SIDE + stepX) {
      const material = materialOfKind[kinds[at]];
      if (material === label) continue;
      label = material;
      nodes.add(x0 + step * stepX * cellWidth, y0 + step * stepY * cellHeight, label);
    }
  };
}

/** Labels a stretch from the pieces near it and a point on each side, in the model's coordinates. */
export type LabelRule = (near: readonly Placed[], behind: Point, inFront: Point) => number;

/** The material behind the edge. The nearest piece stands in at a tip too sharp to hold the probe. */
export const materialBehind: LabelRule = (near, [x, y]) =>
  (topmostAt(near, x, y, 2 * PROBE) ?? near[0])?.piece.material ?? SKIP;

/** For any edge: splits it wherever an accepted piece's border meets it, and asks `rule` about each stretch. */
export function probingLabeller(
  model: Model,
  frame: Frame,
  accept: (piece: Piece) => boolean,
  rule: LabelRule,
): Labeller {
  return (x0, y0, x1, y1, nodes) => {
    const length = Math.hypot(x1 - x0, y1 - y0);
    const alongX = (x1 - x0) / length;
    const alongY = (y1 - y0) / length;
    const startX = x0 + frame.x;
    const startY = y0 + frame.y;
    const near = piecesIn(model, growBox(moveBox(boxAround([x0, y0, x1, y1]), frame.x, frame.y), PROBE), accept);

    if (rule === materialBehind && near.every(({ piece }) => piece.material === near[0].piece.material)) {
      nodes.add(x0, y0, near[0]?.piece.material ?? SKIP);
      return;
    }

    const stops = [length];
    for (const { piece, x, y } of near) {
      for (const points of piece.line ? [piece.line] : piece.rings) {
        addCrossings(points, startX - x, startY - y, alongX, alongY, stops);
      }
    }
    stops.sort((a, b) => a - b);

    let from = 0;
    let label: number | undefined;
    for (const stop of stops) {
      if (stop !== length && (stop < from + 4 * PROBE || stop > length - 4 * PROBE)) continue;
      const x = startX + (alongX * (from + stop)) / 2;
      const y = startY + (alongY * (from + stop)) / 2;
      const next = rule(near, [x - alongY * PROBE, y + alongX * PROBE], [x + alongY * PROBE, y - alongX * PROBE]);
      if (next !== label) nodes.add(x0 + Math.round(alongX * from), y0 + Math.round(alongY * from), next);
      if (stop === length) return;
      label = next;
      from = stop;
    }
  };
}

/** Adds the distances from (x, y), along a unit vector, at which the ring meets that line. */
function addCrossings(ring: Points, x: number, y: number, alongX: number, alongY: number, stops: number[]): void {
  const along = (at: number): number => (ring[at] - x) * alongX + (ring[at + 1] - y) * alongY;
  const aside = (at: number): number => (ring[at + 1] - y) * alongX - (ring[at] - x) * alongY;
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const fromAside = aside(from);
    const toAside = aside(to);
    if (Math.abs(toAside) <= PROBE) stops.push(along(to));
    else if (fromAside * toAside < 0 && Math.abs(fromAside) > PROBE) {
      stops.push(along(from) + ((along(to) - along(from)) * fromAside) / (fromAside - toAside));
    }
  }
}
