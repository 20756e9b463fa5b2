// A chunk's surfaces, as runs in its frame.

import { cutLoop, type Labeller, labelAll, type Run } from "../../geometry/cut.ts";
import { weld } from "../../geometry/weld.ts";
import type { Model, Piece } from "../model/model.ts";
import { groupPieces, isSolidArea } from "../model/pieces.ts";
import type { SheetView } from "../model/sheet.ts";
import { areaIn, maskOf } from "./area.ts";
import type { Frame } from "./frame.ts";
import { cellLabeller, materialBehind, probingLabeller } from "./labels.ts";
import { cutLines, cutOneWayTops } from "./thin.ts";

export class Outliner {
  readonly #model: Model;
  readonly #isSolid: (piece: Piece) => boolean;
  readonly #solidCells: SheetView[];
  /** Of the main sheet's topmost solid. */
  readonly #materialOfKind: number[] = [];

  constructor(model: Model) {
    this.#model = model;
    this.#isSolid = (piece) => isSolidArea(model, piece);
    this.#solidCells = model.sheets.map((sheet) => maskOf(model, sheet, this.#isSolid));
  }

  /** Whether the frame's solids are full cells of an upright grid and nothing else. */
  isPlain(frame: Frame): boolean {
    return isOnMainGrid(frame) && !frame.shaped.some(({ piece }) => this.#isSolid(piece));
  }

  /** The outline that all solids share, by material unless a labeller is given. */
  cutSolids(frame: Frame, runs: Run[], labeller = this.#byMaterial(frame)): void {
    if (!labeller) return;
    const solids = frame.shaped.filter(({ piece }) => this.#isSolid(piece));
    const masks = frame.sheets.map(({ index }) => this.#solidCells[index]);
    const area = areaIn(frame, masks, solids);
    for (const ring of this.isPlain(frame) ? area : weld(area)) cutLoop(ring, frame.chunk, labeller, runs);
  }

  cutOneWays(frame: Frame, runs: Run[], labeller?: Labeller): void {
    const model = this.#model;
    const groupOf = ({ material }: Piece): number | undefined =>
      model.roles[material].form === "oneWay" ? model.roles[material].group : undefined;
    for (const [group, pieces] of groupPieces(frame.shaped, groupOf)) {
      const { material } = pieces[0].piece;
      const byMaterial = pieces.every(({ piece }) => piece.material === material)
        ? labelAll(material)
        : probingLabeller(frame, (piece) => groupOf(piece) === group, materialBehind);
      cutOneWayTops(frame, pieces, labeller ?? byMaterial, runs);
    }
  }

  cutSolidLines(frame: Frame, runs: Run[], labeller?: Labeller): void {
    const materialOf = ({ line, material }: Piece): number | undefined =>
      line && this.#model.roles[material].form === "solid" ? material : undefined;
    for (const [material, lines] of groupPieces(frame.shaped, materialOf)) {
      cutLines(frame, lines, labeller ?? labelAll(material), runs);
    }
  }

  /** Undefined when the chunk can own no face. */
  #byMaterial(frame: Frame): Labeller | undefined {
    const { solidMaterials, sheets } = this.#model;
    if (solidMaterials.length <= 1) return solidMaterials.length === 1 ? labelAll(solidMaterials[0]) : undefined;
    if (!isOnMainGrid(frame) || frame.shaped.some(({ piece }) => piece.fit === "loose" && this.#isSolid(piece))) {
      return probingLabeller(frame, this.#isSolid, materialBehind);
    }
    const [{ blocks, kinds }] = sheets;
    for (const { pieces } of kinds.slice(this.#materialOfKind.length)) {
      this.#materialOfKind.push(pieces.find(this.#isSolid)?.material ?? 0);
    }
    const block = blocks.get(frame.key);
    return block && cellLabeller(frame, block.cells, this.#materialOfKind);
  }
}

function isOnMainGrid({ sheets }: Frame): boolean {
  return sheets.length === 1 && sheets[0].aligned;
}
