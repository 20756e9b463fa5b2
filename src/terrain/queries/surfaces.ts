// Each chunk's faces and floors, worked out when a query first needs them.

import { type Labeller, labelAll, type Run, SKIP } from "../geometry/cut.ts";
import { movePoints, type Points } from "../geometry/ring.ts";
import { addEdges, type Edges, linkEdges, mergeEdges } from "../geometry/weld.ts";
import type { Model } from "../model/model.ts";
import { isSolidArea, shapedPiecesIn, topmostAt } from "../model/pieces.ts";
import { frameOf } from "../shapes/frame.ts";
import { probingLabeller } from "../shapes/labels.ts";
import type { Outliner } from "../shapes/outliner.ts";

export interface Surface {
  /** All that stops a body from any side: the outline of the solids, and solid lines. */
  readonly faces: Points;
  /** The stretches that can be walked, each from left to right. */
  readonly floors: readonly Points[];
}

const NO_SURFACE: Surface = { faces: [], floors: [] };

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

  #trace(key: number): Surface {
    const { model } = this;
    const outliner = this.#outliner;
    const frame = frameOf(model, key, 1);
    const shaped = shapedPiecesIn(model, frame.view);
    const edgesOf = (cut: (runs: Run[]) => void): Edges => {
      const runs: Run[] = [];
      cut(runs);
      const edges: Edges = [];
      for (const run of runs) addEdges(edges, run.points, !run.before);
      return edges;
    };
    const unlessCovered: Labeller = probingLabeller(
      model,
      frame,
      (piece) => isSolidArea(model, piece),
      (near, _behind, inFront) => (topmostAt(near, ...inFront) ? SKIP : 0),
    );
    const faces = edgesOf((runs) => {
      outliner.cutSolids(frame, shaped, runs, labelAll(0));
      outliner.cutSolidLines(frame, shaped, runs, unlessCovered);
    });
    const tops = faces.concat(edgesOf((runs) => outliner.cutOneWays(frame, shaped, runs, unlessCovered)));

    const walkable: Edges = [];
    for (let at = 0; at < tops.length; at += 4) {
      const run = tops[at + 2] - tops[at];
      if (run > 0 && Math.abs(tops[at + 3] - tops[at + 1]) <= run * this.steepest + 2) {
        walkable.push(tops[at], tops[at + 1], tops[at + 2], tops[at + 3]);
      }
    }
    const floors = linkEdges(mergeEdges(walkable), "outward").map(({ points }) => movePoints(points, frame.x, frame.y));
    return { faces: movePoints(faces, frame.x, frame.y), floors };
  }
}
