// The area of everything accepted in a frame: full cells through the kernel, joined by the other pieces.

import { unite } from "../../geometry/boolean.ts";
import { type Box, boxAround, growBox, intersectBoxes, isEmptyBox } from "../../geometry/box.ts";
import { patchGaps } from "../../geometry/gaps.ts";
import { clampRing, type Points, reversePoints } from "../../geometry/ring.ts";
import { type Edges, linkEdges, weld } from "../../geometry/weld.ts";
import type { Grid } from "../../grid/grid.ts";
import { traceOutlines } from "../../grid/trace-outlines.ts";
import { cellOriginX, cellOriginY, cellOutline, cellsNear, sidesOf } from "../model/lattice.ts";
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
  // Rings in their own upright cells cannot overlap, and nor can those of one grid, so they need no clipping library.
  const apart: Points[] = [];
  const loose: Points[] = [];
  let looseSources = 0;
  for (const mask of masks) {
    const rings = cellRings(frame, mask);
    if (!mask.sheet.aligned && rings.length > 0) looseSources++;
    for (const ring of rings) (mask.sheet.aligned ? apart : loose).push(ring);
  }
  for (const placed of pieces) {
    const isSnug = placed.piece.fit === "snug";
    if (!isSnug) looseSources++;
    for (const ring of placed.piece.rings) (isSnug ? apart : loose).push(intoFrame(frame, placed, ring));
  }
  if (looseSources === 0) return apart;

  const clip = (ring: Points): Points => clampRing(splitAtFrame(frame, ring, true), frame.window);
  if (looseSources === 1 && pieces.length === 0 && apart.length === 0) return weld(loose.map(clip));
  const patches = patchGaps(loose, apart, frame.model.scale.hairline);
  return unite(apart.concat(loose.concat(patches).map(clip)));
}

function cellRings(frame: Frame, mask: SheetView): Points[] {
  const { sheet } = mask;
  const { lattice } = sheet;
  const near = cellsNear(lattice, growBox(frame.view, -1), boxAround(cellOutline(lattice)));
  const range = intersectBoxes(near, sheet.extent);
  if (isEmptyBox(range)) return [];
  const grid = mask.read(range);
  if (lattice.stagger) return staggeredRings(frame, sheet, range, grid);

  const { count, starts, points } = traceOutlines(grid, frame.model.kernel);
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

/** Staggered cells have other neighbours than the kernel's four, so their open faces are found one by one. */
function staggeredRings(frame: Frame, { lattice }: Sheet, range: Box, { width, height, cells }: Grid): Points[] {
  const sidesByParity = [0, 1, 2, 3].map((parity) => sidesOf(lattice, parity & 1, parity >> 1));
  const edges: Edges = [];
  for (let down = 0; down < height; down++) {
    for (let across = 0; across < width; across++) {
      if (cells[down * width + across] === 0) continue;
      const column = range.left + across;
      const row = range.top + down;
      for (const { edge, columns, rows } of sidesByParity[(column & 1) + 2 * (row & 1)]) {
        const isInRange = across + columns >= 0 && across + columns < width && down + rows >= 0 && down + rows < height;
        if (isInRange && cells[(down + rows) * width + across + columns] !== 0) continue;
        const x = cellOriginX(lattice, column, row) - frame.x;
        const y = cellOriginY(lattice, column, row) - frame.y;
        edges.push(edge[0] + x, edge[1] + y, edge[2] + x, edge[3] + y);
      }
    }
  }
  return linkEdges(edges, "inward");
}
