// One chunk's filled shapes. A chunk with many drawn tiles is filled in parts, so that an edit fills only a part again.

import { type Box, boxesOverlap, boxHolds, quartersOf, squareAround } from "../../geometry/box.ts";
import type { Boundary } from "../boundary/boundary.ts";
import { areSameNumbers } from "../boundary/identity.ts";
import type { Patch } from "../boundary/run.ts";
import { chunkBox } from "../model/chunk.ts";
import { DRAWN_SOLID, growByCells, MARGIN, type Placed, unitsOfCells } from "../model/model.ts";
import { boxOfPlaced, piecesIn } from "../model/pieces.ts";
import type { Shape } from "../shape.ts";
import { fillRange } from "./filled.ts";

/** A part whose tiles have more corners than this is split in four, down to this side. */
const MAX_CORNERS = 256;
const MIN_SIDE = 2;

interface Part {
  readonly cells: Box;
  readonly corners: number;
  /** A part has either quarters, or shapes and the patches that went into them. */
  readonly quarters?: readonly Part[];
  readonly shapes?: readonly Shape[];
  readonly patches?: readonly number[];
}

export class Filling {
  readonly #boundary: Boundary;
  readonly #key: number;
  readonly #traits: number;
  #root?: Part;
  /** The boxes in which pieces have changed since the last call of `shapes`. */
  #stale: Box[] = [];

  /** It fills the drawn pieces that have these traits. */
  constructor(boundary: Boundary, key: number, traits: number) {
    this.#boundary = boundary;
    this.#key = key;
    this.#traits = traits;
  }

  markStale(box: Box): void {
    if (this.#stale.length < 64) this.#stale.push(box);
    else this.#root = undefined;
  }

  shapes(): Shape[] {
    this.#root = this.#root ? this.#mend(this.#root) : this.#build(chunkBox(this.#key));
    this.#stale = [];
    const shapes: Shape[] = [];
    const gather = (part: Part): void => {
      for (const quarter of part.quarters ?? []) gather(quarter);
      for (const shape of part.shapes ?? []) shapes.push(shape);
    };
    gather(this.#root);
    return shapes;
  }

  #build(cells: Box, candidates?: readonly Placed[]): Part {
    const { model } = this.#boundary;
    const box = unitsOfCells(model, cells);
    const tiles = (candidates ?? piecesIn(model, box, this.#traits)).filter((placed) => {
      const { left, top, right, bottom } = boxOfPlaced(placed);
      return (
        placed.cell &&
        boxHolds(box, squareAround(Math.floor((left + right) / 2) + 0.5, Math.floor((top + bottom) / 2) + 0.5, 0))
      );
    });
    // Most sides of a full cell are hidden.
    const corners = tiles.reduce((sum, { piece }) => sum + (piece.isFull ? 1 : piece.rings[0].length / 2), 0);
    if (corners > MAX_CORNERS && cells.right - cells.left > MIN_SIDE) {
      return { cells, corners, quarters: quartersOf(cells).map((quarter) => this.#build(quarter, tiles)) };
    }
    const patches = this.#patchesIn(cells);
    return {
      cells,
      corners,
      shapes: fillRange(model, cells, this.#traits, patches),
      patches: patches.flatMap(({ ring }) => ring),
    };
  }

  #mend(part: Part): Part {
    const { model } = this.#boundary;
    const box = unitsOfCells(model, part.cells);
    // Smoothing carries a change a few cells along the outline.
    const around = growByCells(model, box, MARGIN);
    if (!this.#stale.some((stale) => boxesOverlap(stale, around))) return part;
    if (part.quarters) {
      const quarters = part.quarters.map((quarter) => this.#mend(quarter));
      const corners = quarters.reduce((sum, quarter) => sum + quarter.corners, 0);
      return corners > MAX_CORNERS ? { cells: part.cells, corners, quarters } : this.#build(part.cells);
    }
    const isSame =
      !this.#stale.some((stale) => boxesOverlap(stale, box)) &&
      areSameNumbers(
        part.patches,
        this.#patchesIn(part.cells).flatMap(({ ring }) => ring),
      );
    return isSame ? part : this.#build(part.cells);
  }

  #patchesIn(cells: Box): Patch[] {
    return this.#traits & DRAWN_SOLID ? this.#boundary.patchesIn(cells) : [];
  }
}
