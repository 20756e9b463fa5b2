// A chunk's surfaces, as runs in its frame.

import { cutLoop, type Labeller, labelAll, type Run, SKIP } from "../geometry/cut.ts";
import { distanceBetween, type Points } from "../geometry/ring.ts";
import { weld } from "../geometry/weld.ts";
import type { Model, Piece, Placed } from "../model/model.ts";
import { groupPieces, isSolidArea, isSolidAt, topmostAt } from "../model/pieces.ts";
import { SheetView } from "../model/sheet.ts";
import { areaIn, maskOf } from "./area.ts";
import type { Frame } from "./frame.ts";
import { cellLabeller, type LabelRule, materialBehind, PROBE, probingLabeller } from "./labels.ts";
import { cutLines, cutOneWayTops } from "./thin.ts";

/** How far a buried face stops short of the surface. A body sinks less than this into what it slides on. */
const RECESS_METERS = 0.02;

export class Outliner {
  readonly #model: Model;
  readonly #isSolid: (piece: Piece) => boolean;
  readonly #solidCells: SheetView[];
  readonly #materialOfKind: SheetView;

  constructor(model: Model) {
    this.#model = model;
    this.#isSolid = (piece) => isSolidArea(model, piece);
    this.#solidCells = model.sheets.map((sheet) => maskOf(model, sheet, this.#isSolid));
    this.#materialOfKind = new SheetView(
      model.sheets[0],
      model.kernel,
      (kind) => kind.pieces.find(this.#isSolid)?.material ?? 0,
    );
  }

  /** Whether the frame's solids are full cells of an upright grid and nothing else. `shaped` is its other pieces. */
  isPlain(shaped: readonly Placed[]): boolean {
    const { sheets } = this.#model;
    return sheets.length === 1 && sheets[0].aligned && !shaped.some(({ piece }) => this.#isSolid(piece));
  }

  /** The outline that all solids share, by material unless a labeller is given. */
  cutSolids(frame: Frame, shaped: readonly Placed[], runs: Run[], labeller = this.#byMaterial(frame, shaped)): void {
    if (!labeller) return;
    const solids = shaped.filter(({ piece }) => this.#isSolid(piece));
    const area = areaIn(frame, this.#solidCells, solids);
    for (const ring of this.isPlain(solids) ? area : weld(area)) cutLoop(ring, frame.chunk, labeller, runs);
  }

  /** The faces that a solid of another filter covers. A body that ignores the cover must still meet them. */
  cutBuriedFaces(frame: Frame, shaped: readonly Placed[], runs: Run[]): void {
    const model = this.#model;
    for (const group of model.solidGroups.size > 1 ? model.solidGroups : []) {
      const inGroup = (piece: Piece): boolean => this.#isSolid(piece) && model.roles[piece.material].group === group;
      const ifBuried: LabelRule = (near, behind, inFront) => {
        const shown = topmostAt(near, ...behind)?.piece;
        if (!topmostAt(near, ...inFront) && (!shown || inGroup(shown))) return SKIP;
        const own = near.filter(({ piece }) => inGroup(piece));
        return materialBehind(own, behind, inFront);
      };
      const labeller = probingLabeller(model, frame, this.#isSolid, ifBuried);
      const masks = model.sheets.map((sheet) => maskOf(model, sheet, inGroup));
      const pieces = shaped.filter(({ piece }) => inGroup(piece));
      const faces: Run[] = [];
      for (const ring of weld(areaIn(frame, masks, pieces))) cutLoop(ring, frame.chunk, labeller, faces);
      for (const face of faces) {
        if (face.before) {
          this.#recess(frame, face.points, 0, 2);
          this.#recess(frame, face.points, face.points.length - 2, face.points.length - 4);
        }
        runs.push(face);
      }
    }
  }

  cutOneWays(frame: Frame, shaped: readonly Placed[], runs: Run[], labeller?: Labeller): void {
    const model = this.#model;
    const groupOf = ({ material }: Piece): number | undefined =>
      model.roles[material].form === "oneWay" ? model.roles[material].group : undefined;
    for (const [group, pieces] of groupPieces(shaped, groupOf)) {
      const { material } = pieces[0].piece;
      const byMaterial = pieces.every(({ piece }) => piece.material === material)
        ? labelAll(material)
        : probingLabeller(model, frame, (piece) => groupOf(piece) === group, materialBehind);
      cutOneWayTops(frame, pieces, labeller ?? byMaterial, runs);
    }
  }

  cutSolidLines(frame: Frame, shaped: readonly Placed[], runs: Run[], labeller?: Labeller): void {
    const materialOf = ({ line, material }: Piece): number | undefined =>
      line && this.#model.roles[material].form === "solid" ? material : undefined;
    for (const [material, lines] of groupPieces(shaped, materialOf)) {
      cutLines(frame, lines, labeller ?? labelAll(material), runs);
    }
  }

  /** Undefined when the chunk can own no face. */
  #byMaterial(frame: Frame, shaped: readonly Placed[]): Labeller | undefined {
    const model = this.#model;
    const solids = model.solidMaterials;
    if (solids.length <= 1) return solids.length === 1 ? labelAll(solids[0]) : undefined;
    if (!this.isPlain(shaped)) return probingLabeller(model, frame, this.#isSolid, materialBehind);
    const block = model.sheets[0].blocks.get(frame.key);
    return block && cellLabeller(model, block.cells, this.#materialOfKind.values);
  }

  /** Pulls the end of a buried face back if it reaches the open surface, where it would be a seam. */
  #recess(frame: Frame, points: number[], end: number, inner: number): void {
    const [x, y] = [points[end] + frame.x, points[end + 1] + frame.y];
    const around: Points = [-1, -1, 1, -1, 1, 1, -1, 1];
    const isDeep = [0, 2, 4, 6].every((at) =>
      isSolidAt(this.#model, x + around[at] * 4 * PROBE, y + around[at + 1] * 4 * PROBE),
    );
    if (isDeep) return;
    const share = Math.min(
      (RECESS_METERS * this.#model.scale.unitsPerMeter) / distanceBetween(points, end, inner),
      0.25,
    );
    points[end] += Math.round((points[inner] - points[end]) * share);
    points[end + 1] += Math.round((points[inner + 1] - points[end + 1]) * share);
  }
}
