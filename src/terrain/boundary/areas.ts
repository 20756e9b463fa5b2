// Fills an overlay with the areas of some drawn pieces, the full cells that they come near, and fillers for their gaps.

import { type Box, boxHolds, growBox, moveBox } from "../../geometry/box.ts";
import { sidesOf } from "../../geometry/lattice.ts";
import { FULL_SENSOR, FULL_SOLID } from "../model/flags.ts";
import type { Model } from "../model/model.ts";
import { boxOfPlaced, type Piece, type PlacedPiece, topFirst } from "../model/piece.ts";
import { stackAt, type TileGrid } from "../model/tile-grid.ts";
import type { CellOverlay } from "./cell-overlay.ts";

type NeighbourSteps = readonly (readonly [columns: number, rows: number])[];

/** For each parity of a cell's column and row, the step to the cell across each of its sides. */
const stepsOfGrid = new WeakMap<TileGrid, NeighbourSteps[]>();

/**
 * Adds the drawn pieces, and the full pieces that are near them or near the boxes `others`, if `isWanted`.
 * A side of a full cell is hidden where the neighbour across it `isCover`.
 * Returns the overlay's index of each cell whose full pieces it added.
 */
export function addAreas(
  overlay: CellOverlay,
  drawn: readonly PlacedPiece[],
  isWanted: (piece: Piece) => boolean,
  isCover: (piece: Piece) => boolean,
  others: readonly Box[] = [],
): Set<number> {
  const { model } = overlay;
  const near = new Set<number>();
  const all = model.tileGrids[0].aligned
    ? drawn.concat(fullCellsNear(overlay, drawn.map(boxOfPlaced).concat(others), isWanted, near))
    : [...drawn];
  // Among the full cells of one grid alone there is no gap, and a cell with no side of its own bears on nothing.
  const isOneGrid =
    others.length === 0 &&
    all.every(
      ({ piece, cell }) => piece.isFull && cell?.grid === all[0].cell?.grid && piece.rank === all[0].piece.rank,
    );
  const inner = growBox(moveBox(overlay.box, overlay.x, overlay.y), -1);
  for (const placed of isOneGrid ? all : all.sort(topFirst)) {
    const { piece, cell } = placed;
    const hiddenSides = piece.isFull && cell ? hiddenSidesOf(model, piece, cell, isCover) : 0;
    if (isOneGrid && hiddenSides === ~(-1 << (piece.rings[0].length / 2)) && boxHolds(inner, boxOfPlaced(placed)))
      continue;
    overlay.addPiece(placed, true, hiddenSides);
  }
  if (!isOneGrid) overlay.fillGaps(model.tolerances.hairline);
  return near;
}

function fullCellsNear(
  overlay: CellOverlay,
  boxes: readonly Box[],
  isWanted: (piece: Piece) => boolean,
  near: Set<number>,
): PlacedPiece[] {
  const { scale, tileGrids, tolerances } = overlay.model;
  const found: PlacedPiece[] = [];
  if (!(tileGrids[0].flags & (FULL_SOLID | FULL_SENSOR))) return found;
  const visit = (index: number, across: number, down: number): void => {
    const [column, row] = [across + overlay.column, down + overlay.row];
    for (const piece of near.has(index) ? [] : stackAt(tileGrids[0], column, row).pieces) {
      if (!isWanted(piece)) continue;
      near.add(index);
      found.push({ piece, x: column * scale.cellWidth, y: row * scale.cellHeight, cell: { grid: 0, column, row } });
    }
  };
  // A filler reaches a few units past its gap.
  for (const box of boxes)
    overlay.forEachCell(moveBox(growBox(box, tolerances.hairline + 8), -overlay.x, -overlay.y), visit);
  return found;
}

/** A bit for each side of a full cell that a like cell lies against. Nothing changes across them, so they need no tracing. */
function hiddenSidesOf(
  { tileGrids, materials }: Model,
  piece: Piece,
  cell: NonNullable<PlacedPiece["cell"]>,
  isCover: (piece: Piece) => boolean,
): number {
  const { column, row } = cell;
  const tileGrid = tileGrids[cell.grid];
  if (!stepsOfGrid.has(tileGrid))
    stepsOfGrid.set(
      tileGrid,
      [0, 1, 2, 3].map((parity) => sidesOf(tileGrid.lattice, parity & 1, parity >> 1)),
    );
  const steps = (stepsOfGrid.get(tileGrid) as NeighbourSteps[])[(column & 1) + 2 * (row & 1)];
  let hidden = 0;
  for (let side = 0; side < steps.length; side++) {
    for (const other of stackAt(tileGrid, column + steps[side][0], row + steps[side][1]).pieces) {
      // Rectangles cover an aligned grid's cells whatever their material. Other cells are filled from their sides.
      const isLike = tileGrid.aligned
        ? materials[other.material].group === materials[piece.material].group
        : other.material === piece.material && other.rank === piece.rank;
      if (other.isFull && isLike && isCover(other)) hidden |= 1 << side;
    }
  }
  return hidden;
}
