// Fills a scene with the areas of some drawn pieces, the plain cells that they come near, and fillers for their gaps.

import { type Box, boxHolds, growBox, moveBox } from "../../geometry/box.ts";
import { sidesOf } from "../model/lattice.ts";
import { type Model, type Piece, PLAIN_SENSOR, PLAIN_SOLID, type Placed, type Sheet } from "../model/model.ts";
import { boxOfPlaced, topFirst } from "../model/pieces.ts";
import { kindAt } from "../model/sheet.ts";
import type { Scene } from "./scene.ts";

type Steps = readonly (readonly [columns: number, rows: number])[];

/** For each parity of a cell's column and row, the step to the cell across each of its sides. */
const stepsOfSheet = new WeakMap<Sheet, Steps[]>();

/**
 * Adds the drawn pieces, and the wanted plain ones near them or near `others`.
 * Returns the scene's index of each cell whose plain pieces it added.
 */
export function addAreas(
  scene: Scene,
  drawn: readonly Placed[],
  isWanted: (piece: Piece) => boolean,
  others: readonly Box[] = [],
): Set<number> {
  const { model } = scene;
  const near = new Set<number>();
  const all = model.sheets[0].aligned
    ? drawn.concat(plainNear(scene, drawn.map(boxOfPlaced).concat(others), isWanted, near))
    : [...drawn];
  // Among the full cells of one grid alone there is no gap, and a cell with no side of its own bears on nothing.
  const isOneGrid =
    others.length === 0 &&
    all.every(
      ({ piece, cell }) => piece.isFull && cell?.grid === all[0].cell?.grid && piece.rank === all[0].piece.rank,
    );
  const inner = growBox(moveBox(scene.box, scene.x, scene.y), -1);
  for (const placed of isOneGrid ? all : all.sort(topFirst)) {
    const { piece, cell } = placed;
    const hiddenSides = piece.isFull && cell ? hiddenSidesOf(model, piece, cell) : 0;
    if (isOneGrid && hiddenSides === ~(-1 << (piece.rings[0].length / 2)) && boxHolds(inner, boxOfPlaced(placed)))
      continue;
    scene.addPiece(placed, true, hiddenSides);
  }
  if (!isOneGrid) scene.fillGaps(model.tolerances.hairline);
  return near;
}

function plainNear(
  scene: Scene,
  boxes: readonly Box[],
  isWanted: (piece: Piece) => boolean,
  near: Set<number>,
): Placed[] {
  const { scale, sheets, tolerances } = scene.model;
  const found: Placed[] = [];
  if (!(sheets[0].traits & (PLAIN_SOLID | PLAIN_SENSOR))) return found;
  const visit = (index: number, across: number, down: number): void => {
    const [column, row] = [across + scene.column, down + scene.row];
    for (const piece of near.has(index) ? [] : kindAt(sheets[0], column, row).pieces) {
      if (!isWanted(piece)) continue;
      near.add(index);
      found.push({ piece, x: column * scale.cellWidth, y: row * scale.cellHeight, cell: { grid: 0, column, row } });
    }
  };
  // A filler reaches a few units past its gap.
  for (const box of boxes) scene.forEachCell(moveBox(growBox(box, tolerances.hairline + 8), -scene.x, -scene.y), visit);
  return found;
}

/** The sides that a like cell lies against. Nothing changes across them, so they need no tracing. */
function hiddenSidesOf({ sheets, roles }: Model, piece: Piece, cell: NonNullable<Placed["cell"]>): number {
  const { column, row } = cell;
  const sheet = sheets[cell.grid];
  if (!stepsOfSheet.has(sheet))
    stepsOfSheet.set(
      sheet,
      [0, 1, 2, 3].map((parity) => sidesOf(sheet.lattice, parity & 1, parity >> 1)),
    );
  const steps = (stepsOfSheet.get(sheet) as Steps[])[(column & 1) + 2 * (row & 1)];
  let hidden = 0;
  for (let side = 0; side < steps.length; side++) {
    for (const other of kindAt(sheet, column + steps[side][0], row + steps[side][1]).pieces) {
      // Rectangles cover an aligned sheet's cells whatever their material. Other cells are filled from their sides.
      const isLike = sheet.aligned
        ? roles[other.material].group === roles[piece.material].group
        : other.material === piece.material && other.rank === piece.rank;
      if (other.isFull && isLike) hidden |= 1 << side;
    }
  }
  return hidden;
}
