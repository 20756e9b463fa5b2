// Boxes, polygons and circles for what the main grid's rectangles do not cover.

import { subtract } from "../../geometry/boolean.ts";
import { type Box, boxAround, boxesOverlap, boxHolds, EMPTY_BOX, joinBoxes, moveBox } from "../../geometry/box.ts";
import { type Entry, withBoxes } from "../../geometry/box-tree.ts";
import { convexPieces, isUprightRectangle } from "../../geometry/convex.ts";
import type { Points } from "../../geometry/ring.ts";
import { isFilled, type Model, mayStayWhole, type Piece, type Placed } from "../model/model.ts";
import { boxOfPlaced, groupPieces, piecesIn, trimPiece } from "../model/pieces.ts";
import { toRegion, toWorldPoints, toWorldX, toWorldY } from "../model/scale.ts";
import type { BoxShape, Shape } from "../shape.ts";
import { areaIn, maskOf } from "./area.ts";
import { type Frame, frameOf } from "./frame.ts";

/** The filled shapes that a chunk owns. Those of one group never overlap. */
export function filledShapesOf(model: Model, key: number): Shape[] {
  const frame = frameOf(model, key, 0);
  const shapes: Shape[] = [];
  const toWeld: Placed[] = [];
  for (const placed of frame.untrimmed) {
    if (placed.piece.line || !isFilled(model, placed.piece.material)) continue;
    if (!staysWhole(model, frame, placed)) toWeld.push(trimPiece(placed, frame.view));
    else if (holdsCentre(frame.view, boxOfPlaced(placed))) shapes.push(...wholeShapes(model, placed));
  }

  const offGrid = frame.sheets.filter((sheet) => !sheet.aligned);
  const isOffGridCell = ({ piece, cell }: Placed): boolean =>
    piece.fit === "full" && cell !== undefined && !model.sheets[cell.grid].aligned;
  const offGridCells =
    offGrid.length > 0 ? piecesIn(model, frame.view, (piece) => isFilled(model, piece.material)) : [];
  const materials = materialsTopFirst(toWeld.concat(offGridCells.filter(isOffGridCell)).map(({ piece }) => piece));
  const byMaterial = groupPieces(toWeld, (piece) => piece.material);
  const mayOverlap = offGrid.length > 0 || toWeld.some(({ piece }) => piece.fit === "loose");

  // What is already filled, by group.
  const taken = new Map<number, Entry<Points>[]>();
  for (const material of materials) {
    const masks = offGrid.map((sheet) => maskOf(model, sheet, (piece) => piece.material === material));
    let area = areaIn(frame, masks, byMaterial.get(material) ?? []);
    if (mayOverlap) {
      const { group } = model.roles[material];
      const covered = taken.get(group) ?? withBoxes(mainCellsOf(model, frame, group));
      taken.set(group, covered);
      area = claim(area, covered);
    }
    for (const shape of convexShapes(model, material, area, frame.x, frame.y)) shapes.push(shape);
  }
  return shapes;
}

/** The part of an area that is not yet covered. All of it then is. */
function claim(area: Points[], covered: Entry<Points>[]): Points[] {
  const entries = withBoxes(area);
  const bounds = entries.reduce((all, { box }) => joinBoxes(all, box), EMPTY_BOX);
  const cutters = covered.filter(({ box }) => boxesOverlap(box, bounds)).map(({ item }) => item);
  for (const entry of entries) covered.push(entry);
  return cutters.length > 0 ? subtract(area, cutters) : area;
}

export function toBox(model: Model, material: number, box: Box): BoxShape {
  const { x, y, width, height } = toRegion(model.scale, box);
  return { type: "box", material: model.roles[material].name, x, y, width, height };
}

/** Welding would turn a circle into polygons, and cut a piece at a chunk border. One that stands clear is spared. */
function staysWhole(model: Model, frame: Frame, placed: Placed): boolean {
  const { piece } = placed;
  const box = boxOfPlaced(placed);
  if (!mayStayWhole(model, piece) || (!piece.isCircle && boxHolds(frame.view, box))) return false;
  const { group } = model.roles[piece.material];
  return piecesIn(model, box, (other) => !other.line && model.roles[other.material].group === group).length === 1;
}

function holdsCentre(chunk: Box, box: Box): boolean {
  const x = Math.floor((box.left + box.right) / 2);
  const y = Math.floor((box.top + box.bottom) / 2);
  return boxesOverlap(chunk, { left: x, top: y, right: x + 1, bottom: y + 1 });
}

function wholeShapes(model: Model, placed: Placed): Shape[] {
  const { scale, roles } = model;
  const { material, rings, isCircle } = placed.piece;
  if (!isCircle) return convexShapes(model, material, rings, placed.x, placed.y);
  const { left, top, right, bottom } = boxOfPlaced(placed);
  const x = toWorldX(scale, (left + right) / 2);
  const y = toWorldY(scale, (top + bottom) / 2);
  return [{ type: "circle", material: roles[material].name, x, y, radius: (right - left) / 2 / scale.unitsPerMeter }];
}

function materialsTopFirst(pieces: Piece[]): Set<number> {
  return new Set(pieces.sort((a, b) => b.rank - a.rank).map((piece) => piece.material));
}

function mainCellsOf(model: Model, frame: Frame, group: number): Points[] {
  const [main] = model.sheets;
  if (!main.aligned) return [];
  return areaIn(frame, [maskOf(model, main, (piece) => model.roles[piece.material].group === group)], []);
}

function convexShapes(model: Model, material: number, area: readonly Points[], x: number, y: number): Shape[] {
  const { scale, roles } = model;
  return convexPieces(area, scale.unitsPerMeter, model.kernel).map((ring) =>
    isUprightRectangle(ring)
      ? toBox(model, material, moveBox(boxAround(ring), x, y))
      : { type: "polygon", material: roles[material].name, points: toWorldPoints(scale, [...ring], x, y, "winding") },
  );
}
