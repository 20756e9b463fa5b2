// Fills a scene with the areas of some drawn pieces, and with the plain cells that they come near.

import { type Box, growBox, moveBox } from "../../geometry/box.ts";
import { sidesOf } from "../model/lattice.ts";
import type { Model, Piece, Placed, Sheet } from "../model/model.ts";
import { boxOfPlaced, topFirst } from "../model/pieces.ts";
import { kindAt } from "../model/sheet.ts";
import type { Scene } from "./scene.ts";

type Steps = readonly (readonly [columns: number, rows: number])[];

/** For each parity of a cell's column and row, the step to the cell across each of its sides. */
const stepsOfSheet = new WeakMap<Sheet, Steps[]>();

/**
 * Adds the drawn pieces, and the wanted plain ones near them or near `others`.
 * Returns a flag, by the scene's index, for each cell that is so near.
 */
export function addAreas(
  scene: Scene,
  drawn: readonly Placed[],
  isWanted: (piece: Piece) => boolean,
  others: readonly Box[] = [],
): Uint8Array {
  const { model, range } = scene;
  const [main] = model.sheets;
  const isNear = new Uint8Array(scene.indexOf(range.right, range.bottom) + 1);
  const all = [...drawn];
  if (main.aligned) {
    // A filler reaches a few units past its gap.
    const reach = model.tolerances.hairline + 8;
    for (const box of drawn.map(boxOfPlaced).concat(others)) {
      scene.forEachCell(moveBox(growBox(box, reach), -scene.x, -scene.y), (index) => {
        isNear[index] = 1;
      });
    }
    addPlainCells(scene, isNear, isWanted, all);
  }
  for (const placed of all.sort(topFirst)) {
    const cutout = scene.addPiece(placed, true);
    if (!placed.piece.isFull || !placed.cell) continue;
    cutout.grid = placed.cell.grid;
    cutout.hiddenSides = hiddenSidesOf(model, placed.piece, placed.cell);
  }
  return isNear;
}

function addPlainCells(scene: Scene, isNear: Uint8Array, isWanted: (piece: Piece) => boolean, all: Placed[]): void {
  const { model, range } = scene;
  const { cellWidth, cellHeight } = model.scale;
  for (let row = range.top - 1, index = 0; row <= range.bottom; row++) {
    for (let column = range.left - 1; column <= range.right; column++) {
      if (!isNear[index++]) continue;
      const cell = { grid: 0, column: column + scene.column, row: row + scene.row };
      for (const piece of kindAt(model.sheets[0], cell.column, cell.row).pieces) {
        if (isWanted(piece)) all.push({ piece, x: cell.column * cellWidth, y: cell.row * cellHeight, cell });
      }
    }
  }
}

/** The sides that a like cell lies against. Nothing changes across them, so they need no tracing. */
function hiddenSidesOf({ sheets, roles }: Model, piece: Piece, cell: NonNullable<Placed["cell"]>): number {
  const { column, row } = cell;
  const sheet = sheets[cell.grid];
  const byParity =
    stepsOfSheet.get(sheet) ?? [0, 1, 2, 3].map((parity) => sidesOf(sheet.lattice, parity & 1, parity >> 1));
  stepsOfSheet.set(sheet, byParity);
  const steps = byParity[(column & 1) + 2 * (row & 1)];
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
