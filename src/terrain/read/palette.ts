// The kinds of one sheet: what each cell value of each layer stands for, and what stacks of them do.

import { TileweldError } from "../../core/error.ts";
import { type Box, boxAround, boxHolds, growBox, joinBoxes } from "../../geometry/box.ts";
import { type Points, reversePoints } from "../../geometry/ring.ts";
import { weld } from "../../geometry/weld.ts";
import { cellOutline, isOrthogonal } from "../model/lattice.ts";
import { FULL, type Model, type Piece, SHAPED, type Sheet } from "../model/model.ts";
import { isShaped } from "../model/pieces.ts";
import type { DroppedShape } from "../report.ts";
import type { Figure, Tile } from "../tile-map.ts";
import type { Assignment } from "./assign.ts";
import { checkWithin, drawPieces } from "./drawing.ts";
import { type Canvas, pointsOf } from "./figures.ts";
import { snapToGrid } from "./snap.ts";

const MAX_KINDS = 65_535;
/** In cells. Every query looks this far around it for a tile that sticks out of its cell. */
const MAX_TILE_REACH = 256;

export class Palette {
  readonly sheet: Sheet;
  readonly #model: Model;
  readonly #dropped: DroppedShape[];
  readonly #outline: readonly Points[];
  readonly #cell: Box;
  readonly #stacks = new Map<number, number>();

  constructor(model: Model, sheet: Sheet, dropped: DroppedShape[]) {
    this.sheet = sheet;
    this.#model = model;
    this.#dropped = dropped;
    this.#outline = [cellOutline(sheet.lattice)];
    this.#cell = boxAround(this.#outline[0]);
  }

  /** Adds the kind of a cell that holds just this tile. */
  addTile(tile: Tile, assignment: Assignment, rank: number): number {
    const { parts, source, place } = assignment;
    if (parts.length === 1 && !parts[0].figure && !parts[0].unitShape) {
      const { material } = parts[0];
      const rings = this.#outline;
      return this.#add([
        { material, box: this.#cell, rings, line: undefined, isCircle: false, fit: "full", rank, source },
      ]);
    }

    const { scale } = this.#model;
    const canvas = this.#canvas();
    const strokes = parts.map(({ material, figure, unitShape }) => {
      const drawn = figure ?? this.#inCell(unitShape ?? [], tile);
      return { material, figure: drawn, points: pointsOf(drawn, scale, canvas) };
    });
    const limit = growBox(this.#cell, MAX_TILE_REACH * this.#cellWidth, MAX_TILE_REACH * this.#cellHeight);
    checkWithin(strokes, limit, place, `a tile's shapes must stay within ${MAX_TILE_REACH} cells of its own`);
    const pieces = drawPieces(this.#model, strokes, assignment, rank, this.#dropped);
    return this.#add(pieces.reverse().map((piece) => (this.#fillsCell(piece) ? this.#asFull(piece) : piece)));
  }

  /** The kind of a cell that holds `upper` over `lower`. */
  stack(lower: number, upper: number): number {
    const key = lower * (MAX_KINDS + 1) + upper;
    let kind = this.#stacks.get(key);
    if (kind === undefined) {
      const [below, above] = [this.sheet.kinds[lower].pieces, this.sheet.kinds[upper].pieces];
      const shown = this.#withoutHidden([...above, ...below]);
      const isOnly = (pieces: readonly Piece[]): boolean =>
        shown.length === pieces.length && shown.every((piece, at) => piece === pieces[at]);
      kind = isOnly(above) ? upper : isOnly(below) ? lower : this.#add(shown);
      this.#stacks.set(key, kind);
    }
    return kind;
  }

  get #cellWidth(): number {
    return this.#cell.right - this.#cell.left;
  }

  get #cellHeight(): number {
    return this.#cell.bottom - this.#cell.top;
  }

  #add(given: readonly Piece[]): number {
    const { sheet } = this;
    if (given.length === 0) return 0;
    if (sheet.kinds.length > MAX_KINDS) {
      throw new TileweldError(
        "limit-exceeded",
        `a terrain holds at most ${MAX_KINDS} different tiles and stacks of tiles`,
      );
    }
    const pieces = given.map((piece) => (piece.fit === "full" ? piece : this.#withFit(piece, given)));
    let traits = 0;
    for (const piece of pieces) {
      traits |= isShaped(this.#model, piece) ? SHAPED : FULL;
      if (piece.fit === "loose") sheet.reach = joinBoxes(sheet.reach, piece.box);
    }
    sheet.traits |= traits;
    return sheet.kinds.push({ pieces, traits }) - 1;
  }

  #withFit(piece: Piece, cellmates: readonly Piece[]): Piece {
    const { roles } = this.#model;
    const isAlone = cellmates.every(
      (other) => other === piece || roles[other.material].form !== roles[piece.material].form,
    );
    const isSnug = this.sheet.aligned && isAlone && !piece.line && boxHolds(this.#cell, piece.box);
    return { ...piece, fit: isSnug ? "snug" : "loose" };
  }

  /** Leaves out what a full piece of the same group lies over, and what one of the same material lies under. */
  #withoutHidden(pieces: readonly Piece[]): Piece[] {
    const { roles } = this.#model;
    const hides = (full: Piece, fullAt: number, piece: Piece, at: number): boolean => {
      const { form, group } = roles[piece.material];
      if (full.fit !== "full" || roles[full.material].group !== group) return false;
      if (piece.fit === "full") return fullAt < at;
      const isInside = form !== "oneWay" && this.sheet.aligned && boxHolds(this.#cell, piece.box);
      return isInside && (fullAt < at || (fullAt === at + 1 && full.material === piece.material));
    };
    return pieces.filter((piece, at) => !pieces.some((full, fullAt) => hides(full, fullAt, piece, at)));
  }

  #fillsCell({ box, rings }: Piece): boolean {
    const cell = this.#cell;
    return boxHolds(cell, box) && boxHolds(box, cell) && weld([...rings, reversePoints(this.#outline[0])]).length === 0;
  }

  #asFull(piece: Piece): Piece {
    return { ...piece, rings: this.#outline, fit: "full" };
  }

  #canvas(): Canvas {
    const hasBorders = isOrthogonal(this.sheet.lattice);
    const { unitsPerPixel } = this.#model.scale;
    return {
      x: 0,
      y: 0,
      snapX: snapToGrid(this.#cellWidth, hasBorders, unitsPerPixel),
      snapY: snapToGrid(this.#cellHeight, hasBorders, unitsPerPixel),
    };
  }

  /** A shape in the unit square, flipped as the tile is and stretched over its cell, in pixels. */
  #inCell(unitShape: Points, { flip: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] }: Tile): Figure {
    const { columnStep, rowStep, stagger } = this.sheet.lattice;
    const [[ux, uy], [vx, vy]] = stagger
      ? [
          [this.#cellWidth, 0],
          [0, this.#cellHeight],
        ]
      : [columnStep, rowStep];
    const points = unitShape.map((_, at) => {
      const u = a * unitShape[at & ~1] + c * unitShape[at | 1] + e;
      const v = b * unitShape[at & ~1] + d * unitShape[at | 1] + f;
      const start = stagger ? (at & 1 ? this.#cell.top : this.#cell.left) : 0;
      return (start + (at & 1 ? u * uy + v * vy : u * ux + v * vx)) / this.#model.scale.unitsPerPixel;
    });
    return { type: "polygon", points };
  }
}
