// The faces that a solid of another filter covers. A body that ignores the cover must still meet them.

import { cutLoop, type Run, SKIP } from "../../geometry/cut.ts";
import { distanceBetween } from "../../geometry/ring.ts";
import { weld } from "../../geometry/weld.ts";
import type { Piece } from "../model/model.ts";
import { isSolidArea, isSolidAt, piecesIn, topmostAt } from "../model/pieces.ts";
import { areaIn, maskOf } from "./area.ts";
import type { Frame } from "./frame.ts";
import { type LabelRule, materialBehind, PROBE, probingLabeller } from "./labels.ts";

/** How far a buried face stops short of the surface. A body sinks less than this into what it slides on. */
const RECESS_METERS = 0.02;

export function cutBuriedFaces(frame: Frame, runs: Run[]): void {
  const { model } = frame;
  if (model.solidGroups.size <= 1) return;
  const solids = piecesIn(model, frame.view, (piece) => isSolidArea(model, piece));
  const groups = new Set(solids.map(({ piece }) => model.roles[piece.material].group));
  for (const group of groups.size > 1 ? groups : []) {
    for (const face of facesOfGroup(frame, group)) {
      if (face.before) {
        recess(frame, face.points, 0, 2);
        recess(frame, face.points, face.points.length - 2, face.points.length - 4);
      }
      runs.push(face);
    }
  }
}

function facesOfGroup(frame: Frame, group: number): Run[] {
  const { model } = frame;
  const inGroup = (piece: Piece): boolean => isSolidArea(model, piece) && model.roles[piece.material].group === group;
  const ifBuried: LabelRule = (near, inFront) => {
    const own = near.filter(({ piece }) => inGroup(piece));
    const others = near.filter(({ piece }) => !inGroup(piece));
    const shown = topmostAt(near, ...inFront(-PROBE))?.piece;
    // The cover may stand across a patched gap.
    const isCovered = [PROBE, model.scale.hairline].some((distance) => topmostAt(others, ...inFront(distance)));
    if (!isCovered && (!shown || inGroup(shown))) return SKIP;
    return materialBehind(own, inFront) ?? own[0]?.piece.material ?? SKIP;
  };
  const labeller = probingLabeller(frame, (piece) => isSolidArea(model, piece), ifBuried);
  const masks = frame.sheets.map((sheet) => maskOf(model, sheet, inGroup));
  const pieces = frame.shaped.filter(({ piece }) => inGroup(piece));
  const faces: Run[] = [];
  for (const ring of weld(areaIn(frame, masks, pieces))) cutLoop(ring, frame.chunk, labeller, faces);
  return faces;
}

/** Pulls the end of a buried face back if it reaches the open surface, where it would be a seam. */
function recess(frame: Frame, points: number[], end: number, inner: number): void {
  const { model } = frame;
  const [x, y] = [points[end] + frame.x, points[end + 1] + frame.y];
  const steps = [-4 * PROBE, 4 * PROBE];
  if (steps.every((across) => steps.every((down) => isSolidAt(model, x + across, y + down)))) return;
  const share = Math.min((RECESS_METERS * model.scale.unitsPerMeter) / distanceBetween(points, end, inner), 0.25);
  points[end] += Math.round((points[inner] - points[end]) * share);
  points[end + 1] += Math.round((points[inner + 1] - points[end + 1]) * share);
}
