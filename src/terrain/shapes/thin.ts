// Surfaces with nothing behind them: the tops of one-way pieces, and lines.

import { boxHolds } from "../../geometry/box.ts";
import { cutLoop, cutOpenPath, type Labeller, type Run } from "../../geometry/cut.ts";
import { type Points, turnAt } from "../../geometry/ring.ts";
import { type Edges, linkEdges, mergeEdges } from "../../geometry/weld.ts";
import type { Placed } from "../model/model.ts";
import { type Frame, intoFrame, splitAtFrame } from "./frame.ts";

/** Rise over run. A one-way piece's steeper sides stop nothing. */
const STEEPEST_ONE_WAY = 3;

export function facesUpOneWay(dx: number, dy: number): boolean {
  return dx > 0 && Math.abs(dy) <= STEEPEST_ONE_WAY * dx;
}

/** Every piece keeps its own top, so stacked ones each hold. An end's ghost goes straight on. */
export function cutOneWayTops(frame: Frame, pieces: readonly Placed[], labeller: Labeller, runs: Run[]): void {
  for (const points of linkEdges(edgesIn(frame, pieces, facesUpOneWay), "inward")) {
    const last = points.length - 2;
    const before = [2 * points[0] - points[2], 2 * points[1] - points[3]];
    const after = [2 * points[last] - points[last - 2], 2 * points[last + 1] - points[last - 1]];
    cutOpenPath([...before, ...points, ...after], frame.chunk, labeller, runs);
  }
}

/** Chains are one-sided, so a line is walked there and back. A tip's ghost turns behind it, as round a thin box. */
export function cutLines(frame: Frame, lines: readonly Placed[], labeller: Labeller, runs: Run[]): void {
  const edges = edgesIn(frame, lines, () => true);
  for (let at = edges.length - 4; at >= 0; at -= 4) edges.push(edges[at + 2], edges[at + 3], edges[at], edges[at + 1]);

  for (const tour of linkEdges(edges, "outward")) {
    const tips = tipsOf(tour);
    if (tips.length === 0) cutLoop(tour, frame.chunk, labeller, runs);
    const twice = tour.concat(tour);
    tips.forEach((tip, index) => {
      const side = twice.slice(tip, (tips[index + 1] ?? tips[0] + tour.length) + 2);
      const last = side.length - 2;
      const before = [side[0] - (side[3] - side[1]), side[1] + (side[2] - side[0])];
      const after = [side[last] - (side[last + 1] - side[last - 1]), side[last + 1] + (side[last] - side[last - 2])];
      cutOpenPath([...before, ...side, ...after], frame.chunk, labeller, runs);
    });
  }
}

/** The offsets at which a tour turns back. */
function tipsOf(tour: Points): number[] {
  const tips: number[] = [];
  for (let at = 0; at < tour.length; at += 2) {
    const before = (at + tour.length - 2) % tour.length;
    const after = (at + 2) % tour.length;
    const onward =
      (tour[at] - tour[before]) * (tour[after] - tour[at]) +
      (tour[at + 1] - tour[before + 1]) * (tour[after + 1] - tour[at + 1]);
    if (onward < 0 && turnAt(tour, before, at, after) === 0) tips.push(at);
  }
  return tips;
}

/** The accepted edges in the window, merged. A line's edges point rightwards, or downwards if upright. */
function edgesIn(frame: Frame, pieces: readonly Placed[], accept: (dx: number, dy: number) => boolean): Edges {
  const edges: Edges = [];
  for (const placed of pieces) {
    const { line, rings } = placed.piece;
    for (const path of line ? [line] : rings) {
      const points = splitAtFrame(frame, intoFrame(frame, placed, path), !line);
      for (let from = 0; from < points.length - (line ? 2 : 0); from += 2) {
        const to = (from + 2) % points.length;
        const backwards = line && (points[to] - points[from] || points[to + 1] - points[from + 1]) < 0;
        const [x0, y0, x1, y1] = backwards
          ? [points[to], points[to + 1], points[from], points[from + 1]]
          : [points[from], points[from + 1], points[to], points[to + 1]];
        if (!accept(x1 - x0, y1 - y0)) continue;
        const box = { left: x0, top: Math.min(y0, y1), right: x1, bottom: Math.max(y0, y1) };
        if (boxHolds(frame.window, box)) edges.push(x0, y0, x1, y1);
      }
    }
  }
  return mergeEdges(edges);
}
