// Each chunk's faces and floors, worked out when a query first needs them.

import { BoxTree, withBoxes } from "../../geometry/box-tree.ts";
import { type Labeller, labelAll, type Run, SKIP } from "../../geometry/cut.ts";
import { lineIsWithin, movePoints, type Points, reversePoints } from "../../geometry/ring.ts";
import { addEdges, type Edges, linkEdges, mergeEdges } from "../../geometry/weld.ts";
import type { Model, Placed } from "../model/model.ts";
import { isSolidArea, pointBox, shapedPiecesIn, topmostAt, trimPiece } from "../model/pieces.ts";
import { frameOf } from "../shapes/frame.ts";
import { PROBE, probingLabeller } from "../shapes/labels.ts";
import type { Outliner } from "../shapes/outliner.ts";

export interface Surface {
  /** All that stops a body from any side: the outline of the solids, and solid lines. */
  readonly faces: Points;
  /** The stretches that can be walked, each from left to right. */
  readonly floors: readonly Points[];
  readonly floorTree: BoxTree<Points>;
}

/** In cells. A line that ends this near a floor stands on it. */
const FENCE_REACH = 0.01;
const NO_SURFACE: Surface = { faces: [], floors: [], floorTree: /* @__PURE__ */ new BoxTree([]) };

export class Surfaces {
  readonly model: Model;
  /** The greatest rise over run of a floor. */
  readonly steepest: number;
  readonly #outliner: Outliner;
  readonly #known = new Map<number, Surface>();

  constructor(model: Model, outliner: Outliner, maxSlopeDegrees: number) {
    this.model = model;
    this.#outliner = outliner;
    // A hair more, so that a limit of 45 degrees admits a slope of 45.
    this.steepest = Math.tan((maxSlopeDegrees * Math.PI) / 180) + 1e-4;
  }

  of(key: number): Surface {
    let surface = this.#known.get(key);
    if (!surface) {
      if (!this.model.chunks.has(key)) return NO_SURFACE;
      surface = this.#trace(key);
      this.#known.set(key, surface);
    }
    return surface;
  }

  forget(key: number): void {
    this.#known.delete(key);
  }

  /** Whether a solid line too steep to walk rises from a point, or through it. */
  isFenced(x: number, y: number): boolean {
    const reach = FENCE_REACH * this.model.scale.cellWidth;
    const box = pointBox(x, y, reach);
    const near = shapedPiecesIn(this.model, box).map((placed) => trimPiece(placed, box));
    return this.#fencesOf(near).some((fence) => risesFrom(fence, x, y, reach));
  }

  /** The steep segments of solid lines, each from its top to its foot. */
  #fencesOf(pieces: readonly Placed[]): Points[] {
    const fences: Points[] = [];
    for (const { piece, x, y } of pieces) {
      const line = piece.line && this.model.roles[piece.material].form === "solid" ? movePoints(piece.line, x, y) : [];
      for (let at = 0; at + 2 < line.length; at += 2) {
        const segment = line.slice(at, at + 4);
        const rise = segment[3] - segment[1];
        if (Math.abs(rise) <= Math.abs(segment[2] - segment[0]) * this.steepest + 2) continue;
        fences.push(rise > 0 ? segment : reversePoints(segment));
      }
    }
    return fences;
  }

  #trace(key: number): Surface {
    const { model } = this;
    const outliner = this.#outliner;
    const frame = frameOf(model, key, 1);
    const edgesOf = (cut: (runs: Run[]) => void): Edges => {
      const runs: Run[] = [];
      cut(runs);
      const edges: Edges = [];
      for (const run of runs) addEdges(edges, run.points, !run.before);
      return edges;
    };
    const unlessCovered: Labeller = probingLabeller(
      frame,
      (piece) => isSolidArea(model, piece),
      (near, inFront) => (topmostAt(near, ...inFront(PROBE)) ? SKIP : 0),
    );
    const faces = edgesOf((runs) => {
      outliner.cutSolids(frame, runs, labelAll(0));
      outliner.cutSolidLines(frame, runs, unlessCovered);
    });
    const tops = faces.concat(edgesOf((runs) => outliner.cutOneWays(frame, runs, unlessCovered)));

    const walkable: Edges = [];
    for (let at = 0; at < tops.length; at += 4) {
      const run = tops[at + 2] - tops[at];
      if (run > 0 && Math.abs(tops[at + 3] - tops[at + 1]) <= run * this.steepest + 2) {
        walkable.push(tops[at], tops[at + 1], tops[at + 2], tops[at + 3]);
      }
    }
    let floors: Points[] = linkEdges(mergeEdges(walkable), "outward").map((points) =>
      movePoints(points, frame.x, frame.y),
    );
    const reach = FENCE_REACH * model.scale.cellWidth;
    for (const fence of this.#fencesOf(frame.shaped))
      floors = floors.flatMap((floor) => cutAtFence(floor, fence, reach));
    const floorTree = new BoxTree(withBoxes(floors));
    return { faces: movePoints(faces, frame.x, frame.y), floors, floorTree };
  }
}

/** A fence is steeper than any floor, so it crosses one at most once. */
function cutAtFence(floor: Points, fence: Points, reach: number): Points[] {
  const sideOf = (at: number): number =>
    (fence[2] - fence[0]) * (floor[at + 1] - fence[1]) - (fence[3] - fence[1]) * (floor[at] - fence[0]);
  let after = 0;
  while (after < floor.length && sideOf(after) > 0) after += 2;
  if (after === 0 || after === floor.length) return [floor];
  const along = sideOf(after - 2) / (sideOf(after - 2) - sideOf(after));
  const [x, y] = [0, 1].map((axis) => Math.round(floor[after - 2 + axis] * (1 - along) + floor[after + axis] * along));
  const rest = floor.slice(floor[after] > x ? after : after + 2);
  const blocks = risesFrom(fence, x, y, reach);
  return blocks && rest.length > 0 && x > floor[after - 2]
    ? [
        [...floor.slice(0, after), x, y],
        [x, y, ...rest],
      ]
    : [floor];
}

function risesFrom(fence: Points, x: number, y: number, reach: number): boolean {
  return fence[1] < y - reach && lineIsWithin(fence, x, y, reach);
}
