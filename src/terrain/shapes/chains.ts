import type { Point, Run } from "../../geometry/cut.ts";
import type { Model } from "../model/model.ts";
import { type Scale, toWorldPoints, toWorldX, toWorldY } from "../model/scale.ts";
import type { ChainShape } from "../shape.ts";
import { cutBuriedFaces } from "./buried.ts";
import { type Frame, frameOf } from "./frame.ts";
import type { Outliner } from "./outliner.ts";
import { shorten } from "./shorten.ts";
import { tidyRuns } from "./tidy.ts";

/** The chains that a chunk owns. */
export function chainsOf(model: Model, outliner: Outliner, key: number): ChainShape[] {
  const frame = frameOf(model, key, 1);
  const ofCells: Run[] = [];
  const others: Run[] = [];
  if (!model.solidsAsBoxes) {
    outliner.cutSolids(frame, outliner.isPlain(frame) ? ofCells : others);
    cutBuriedFaces(frame, others);
  }
  if (frame.shaped.length > 0) {
    outliner.cutOneWays(frame, others);
    outliner.cutSolidLines(frame, others);
  }
  const runs: Run[] = [];
  for (const run of ofCells) shorten(run, runs);
  for (const run of tidyRuns(others, model.scale)) shorten(run, runs);
  return runs.map((run) => toChain(model, frame, run));
}

function toChain({ scale, roles }: Model, frame: Frame, run: Run): ChainShape {
  const material = roles[run.label].name;
  const first = run.before && toGhost(scale, frame, run.before, run.points, 0);
  const last = run.after && toGhost(scale, frame, run.after, run.points, run.points.length - 2);
  const points = toWorldPoints(scale, run.points, frame.x, frame.y, "winding");
  if (!first) return { type: "chain", material, points, loop: true };
  const { yUp } = scale;
  return { type: "chain", material, points, loop: false, before: yUp ? last : first, after: yUp ? first : last };
}

/** At most a cell from its end point, so that an edit farther along the next chain leaves this one as it is. */
function toGhost(scale: Scale, frame: Frame, ghost: Point, points: readonly number[], end: number): Point {
  const dx = ghost[0] - points[end];
  const dy = ghost[1] - points[end + 1];
  const share = Math.min(1, scale.cellWidth / Math.abs(dx), scale.cellHeight / Math.abs(dy));
  return [
    toWorldX(scale, frame.x + points[end] + Math.round(dx * share)),
    toWorldY(scale, frame.y + points[end + 1] + Math.round(dy * share)),
  ];
}
