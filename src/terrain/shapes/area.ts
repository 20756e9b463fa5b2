// The area of everything accepted in a frame: full cells through the kernel, joined by the other pieces.

import { traceOutlines } from "../../grid/trace-outlines.ts";
import { unite } from "../geometry/boolean.ts";
import { type Box, boxAround, growBox, intersectBoxes, isEmptyBox } from "../geometry/box.ts";
import { clampRing, movePoints, type Points, reversePoints } from "../geometry/ring.ts";
import { weld } from "../geometry/weld.ts";
import { cellOriginX, cellOriginY, cellOutline, cellsNear } from "../model/lattice.ts";
import type { Model, Piece, Placed, Sheet } from "../model/model.ts";
import { SheetView } from "../model/sheet.ts";
import { type Frame, intoFrame, splitAtFrame } from "./frame.ts";

/** Shows the full cells of an accepted material as 1, and all others as 0. */
export function maskOf(model: Model, sheet: Sheet, accept: (piece: Piece) => boolean): SheetView {
  const isSet = (piece: Piece): boolean => piece.fit === "full" && accept(piece);
  return new SheetView(sheet, model.kernel, (kind) => Number(kind.pieces.some(isSet)));
}

/** Rings that may touch but do not overlap. Those of one upright grid alone are already its outline. */
export function areaIn(frame: Frame, masks: readonly SheetView[], pieces: readonly Placed[]): Points[] {
  // Rings in their own upright cells cannot overlap, so they need no clipping library.
  const apart: Points[] = [];
  const overlapping: Points[] = [];
  const add = (ring: Points, isApart: boolean): void => {
    if (isApart) apart.push(ring);
    else overlapping.push(clampRing(splitAtFrame(frame, ring, true), frame.window));
  };
  for (const mask of masks) {
    for (const ring of cellRings(frame, mask)) add(ring, mask.sheet.aligned);
  }
  for (const placed of pieces) {
    for (const ring of placed.piece.rings) add(intoFrame(frame, placed, ring), placed.piece.fit === "snug");
  }
  return overlapping.length > 0 ? unite(apart.concat(overlapping)) : apart;
}

function cellRings(frame: Frame, mask: SheetView): Points[] {
  const { sheet } = mask;
  const { lattice } = sheet;
  const near = cellsNear(lattice, growBox(frame.view, -1), boxAround(cellOutline(lattice)));
  const range = intersectBoxes(near, sheet.extent);
  if (isEmptyBox(range)) return [];
  const grid = mask.read(range);
  if (lattice.stagger) return staggeredRings(frame, sheet, range, grid.cells);

  const { count, starts, points } = traceOutlines(grid, frame.kernel);
  const x = cellOriginX(lattice, range.left, range.top) - frame.x;
  const y = cellOriginY(lattice, range.left, range.top) - frame.y;
  const [ux, uy] = lattice.columnStep;
  const [vx, vy] = lattice.rowStep;
  const rings: Points[] = [];
  for (let loop = 0; loop < count; loop++) {
    const ring = new Array<number>(starts[loop + 1] - starts[loop]);
    for (let from = starts[loop], to = 0; to < ring.length; from += 2, to += 2) {
      ring[to] = x + points[from] * ux + points[from + 1] * vx;
      ring[to + 1] = y + points[from] * uy + points[from + 1] * vy;
    }
    rings.push(ux * vy > uy * vx ? ring : reversePoints(ring));
  }
  return rings;
}

/** Staggered cells have other neighbours than the kernel's four, so they are welded one by one. */
function staggeredRings(frame: Frame, { lattice }: Sheet, range: Box, cells: Uint16Array): Points[] {
  const outline = cellOutline(lattice);
  const rings: Points[] = [];
  for (let row = range.top, at = 0; row < range.bottom; row++) {
    for (let column = range.left; column < range.right; column++) {
      if (cells[at++] === 0) continue;
      const x = cellOriginX(lattice, column, row) - frame.x;
      rings.push(movePoints(outline, x, cellOriginY(lattice, column, row) - frame.y));
    }
  }
  return weld(rings);
}
