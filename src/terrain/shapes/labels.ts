// Finding where along an edge the material changes.

import { boxAround, growBox, moveBox } from "../../geometry/box.ts";
import { type Labeller, type Point, SKIP } from "../../geometry/cut.ts";
import { lengthOf, type Points } from "../../geometry/ring.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import type { Piece, Placed } from "../model/model.ts";
import { piecesIn, topmostAt, trimPiece } from "../model/pieces.ts";
import type { Frame } from "./frame.ts";

/** Units. Welding moves a point by less than this, and a probe stands this far from its edge. */
export const PROBE = 3;

/** For faces where each upright cell holds at most one solid piece: steps through the cells behind the edge. */
export function cellLabeller({ model }: Frame, kinds: Uint16Array, materialOfKind: readonly number[]): Labeller {
  const { cellWidth, cellHeight } = model.scale;
  return (x0, y0, x1, y1, nodes) => {
    const dx = x1 - x0;
    const dy = y1 - y0;
    const width = Math.abs(dx);
    const height = Math.abs(dy);
    // On a cell border, the edge starts in the cell that it heads into, or else in the one on its solid side.
    const column = Math.floor((x0 - ((dx || -dy) < 0 ? 1 : 0)) / cellWidth);
    const row = Math.floor((y0 - ((dy || dx) < 0 ? 1 : 0)) / cellHeight);
    // How far from the start the next borders are.
    let across = dx === 0 ? Infinity : dx > 0 ? (column + 1) * cellWidth - x0 : x0 - column * cellWidth;
    let down = dy === 0 ? Infinity : dy > 0 ? (row + 1) * cellHeight - y0 : y0 - row * cellHeight;
    let label = SKIP;
    for (let at = (row * CHUNK_SIDE + column) | 0, along = 0; along < 1; ) {
      const material = materialOfKind[kinds[at]];
      if (material !== label) nodes.add(x0 + Math.round(dx * along), y0 + Math.round(dy * along), material);
      label = material;
      const toColumn = across / width;
      const toRow = down / height;
      along = Math.min(toColumn, toRow);
      if (toColumn === along) {
        across += cellWidth;
        at += dx > 0 ? 1 : -1;
      }
      if (toRow === along) {
        down += cellHeight;
        at += dy > 0 ? CHUNK_SIDE : -CHUNK_SIDE;
      }
    }
  };
}

/**
 * Labels a stretch from the pieces near it. `inFront` gives the point that far out from its middle, in the model's
 * coordinates. Undefined leaves the label to the stretch beside it.
 */
export type LabelRule = (near: readonly Placed[], inFront: (distance: number) => Point) => number | undefined;

/** The material behind the edge. There is none on a patched gap, or at a tip too sharp to hold the probe. */
export const materialBehind: LabelRule = (near, inFront) =>
  topmostAt(near, ...inFront(-PROBE), 2 * PROBE)?.piece.material;

/** For any edge: splits it wherever an accepted piece's border meets it, and asks `rule` about each stretch. */
export function probingLabeller(frame: Frame, accept: (piece: Piece) => boolean, rule: LabelRule): Labeller {
  const { model } = frame;
  const reach = model.scale.hairline + PROBE;
  // The frame's objects are already trimmed to it. No two have the same rank.
  const objects = new Map(frame.shaped.filter(({ cell }) => !cell).map((placed) => [placed.piece.rank, placed]));
  return (x0, y0, x1, y1, nodes) => {
    const length = lengthOf(x1 - x0, y1 - y0);
    const alongX = (x1 - x0) / length;
    const alongY = (y1 - y0) / length;
    const startX = x0 + frame.x;
    const startY = y0 + frame.y;
    const around = growBox(moveBox(boxAround([x0, y0, x1, y1]), frame.x, frame.y), reach);
    const whole = piecesIn(model, around, accept);

    if (rule === materialBehind && whole.every(({ piece }) => piece.material === whole[0].piece.material)) {
      nodes.add(x0, y0, whole[0]?.piece.material ?? SKIP);
      return;
    }

    const near = whole.map((placed) =>
      trimPiece(placed.cell ? placed : (objects.get(placed.piece.rank) ?? placed), around),
    );
    const stops = [length];
    for (const { piece, x, y } of near) {
      for (const points of piece.line ? [piece.line] : piece.rings) {
        addCrossings(points, startX - x, startY - y, alongX, alongY, reach, stops);
      }
    }
    stops.sort((a, b) => a - b);

    let from = 0;
    let label: number | undefined;
    for (const stop of stops) {
      if (stop !== length && (stop < from + 4 * PROBE || stop > length - 4 * PROBE)) continue;
      const x = startX + (alongX * (from + stop)) / 2;
      const y = startY + (alongY * (from + stop)) / 2;
      const next =
        rule(near, (distance) => [x + alongY * distance, y - alongX * distance]) ??
        label ??
        (stop === length ? (near[0]?.piece.material ?? SKIP) : undefined);
      const start = label === undefined ? 0 : from;
      if (next !== undefined && next !== label) {
        nodes.add(x0 + Math.round(alongX * start), y0 + Math.round(alongY * start), next);
      }
      if (stop === length) return;
      label = next;
      from = stop;
    }
  };
}

/** Adds the distances from (x, y), along a unit vector, at which the ring crosses that line or has a corner in reach. */
function addCrossings(
  ring: Points,
  x: number,
  y: number,
  alongX: number,
  alongY: number,
  reach: number,
  stops: number[],
): void {
  const along = (at: number): number => (ring[at] - x) * alongX + (ring[at + 1] - y) * alongY;
  const aside = (at: number): number => (ring[at + 1] - y) * alongX - (ring[at] - x) * alongY;
  for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
    const fromAside = aside(from);
    const toAside = aside(to);
    if (Math.abs(toAside) <= reach) stops.push(along(to));
    if (fromAside * toAside < 0 && Math.min(Math.abs(fromAside), Math.abs(toAside)) > PROBE) {
      stops.push(along(from) + ((along(to) - along(from)) * fromAside) / (fromAside - toAside));
    }
  }
}
