// Finding the pieces near a place, without looking at the rest of the map.

import { type Box, boxHolds, growBox, intersectBoxes } from "../../geometry/box.ts";
import { BoxTree } from "../../geometry/box-tree.ts";
import { cellOriginX, cellOriginY, cellsNear } from "../../geometry/lattice.ts";
import { chunkBox, chunksIn } from "./chunk.ts";
import { DRAWN_SOLID, SENSOR, SOLID } from "./flags.ts";
import { type Model, mayStayWhole } from "./model.ts";
import { chunksOverlapping, tileGridsNear } from "./occupancy.ts";
import { boxOfPlaced, type Piece, type PlacedPiece } from "./piece.ts";
import { cellsOfBlock, offsetInBlock, type TileGrid } from "./tile-grid.ts";

/** A search tree for each chunk's list of objects. The trees are kept beside the model, which must stay plain data. */
const objectTrees = new WeakMap<readonly PlacedPiece[], BoxTree<PlacedPiece>>();

/** The pieces with any of these flags whose boxes overlap `box`. Their order does not depend on the box. */
export function piecesIn(model: Model, box: Box, flags: number): PlacedPiece[] {
  const found: PlacedPiece[] = [];
  for (const tileGrid of tileGridsNear(model, box)) if (tileGrid.flags & flags) addTiles(tileGrid, box, flags, found);
  if (model.objects.size === 0) return found;
  let last: PlacedPiece | undefined;
  for (const placed of objectsIn(model, box)) {
    const { flags: own, source } = placed.piece;
    if (placed !== last && own & flags && !(source.object && model.disabled.has(source.object))) found.push(placed);
    last = placed;
  }
  return found;
}

/** Whether a convex piece has nothing to weld to, but for the pieces inside the `ignored` boxes. */
export function standsClear(model: Model, placed: PlacedPiece, ignored: readonly Box[] = []): boolean {
  const { piece } = placed;
  const box = boxOfPlaced(placed);
  if (piece.isFull || piece.form !== "convex" || !mayStayWhole(model, box)) return false;
  const isSolid = piece.flags === DRAWN_SOLID;
  const counts = (other: PlacedPiece): boolean =>
    (isSolid || (other.piece.material === piece.material && !isSensorObject(other.piece))) &&
    !ignored.some((place) => boxHolds(place, boxOfPlaced(other)));
  // It finds itself too.
  return piecesIn(model, growBox(box, model.tolerances.hairline), isSolid ? SOLID : SENSOR).filter(counts).length <= 1;
}

export function isSensorObject({ flags, source }: Piece): boolean {
  return (flags & SENSOR) !== 0 && source.object !== undefined;
}

function addTiles(tileGrid: TileGrid, box: Box, flags: number, found: PlacedPiece[]): void {
  const { lattice, stacks, index: grid } = tileGrid;
  const range = intersectBoxes(cellsNear(lattice, box, tileGrid.reach), tileGrid.extent);
  for (const key of chunksIn(range)) {
    const block = tileGrid.blocks.get(key);
    if (!block || !(block.flags & flags)) continue;
    const cells = cellsOfBlock(tileGrid, key, block);
    const inChunk = intersectBoxes(range, chunkBox(key));
    // Neighbouring cells are mostly alike, so the last stack that had nothing is quicker to test for than its flags.
    let unwanted = 0;
    for (let row = inChunk.minY | 0; row < inChunk.maxY; row++) {
      const first = offsetInBlock(inChunk.minX, row);
      const end = (first + inChunk.maxX - inChunk.minX) | 0;
      for (let at = skip(cells, unwanted, first, end); at < end; at = skip(cells, unwanted, at + 1, end)) {
        const stack = stacks[cells[at]];
        if (!(stack.flags & flags)) {
          unwanted = cells[at];
          continue;
        }
        const column = (inChunk.minX + at - first) | 0;
        const x = cellOriginX(lattice, column, row);
        const y = cellOriginY(lattice, column, row);
        for (const piece of stack.pieces) {
          const { minX, minY, maxX, maxY } = piece.box;
          const overlaps = minX + x < box.maxX && maxX + x > box.minX && minY + y < box.maxY && maxY + y > box.minY;
          if (overlaps && piece.flags & flags) found.push({ piece, x, y, cell: { grid, column, row } });
        }
      }
    }
  }
}

function skip(cells: Uint16Array, stack: number, from: number, end: number): number {
  let at = from;
  while (at < end && cells[at] === stack) at++;
  return at;
}

/** The objects' pieces whose boxes overlap `box`, in the order of their ranks. Each comes once for each of its chunks. */
function objectsIn(model: Model, box: Box): PlacedPiece[] {
  const found: PlacedPiece[] = [];
  for (const key of chunksOverlapping(model, box)) {
    const objects = model.objects.get(key);
    if (!objects) continue;
    const tree = objectTrees.get(objects) ?? new BoxTree(objects.map((item) => ({ box: boxOfPlaced(item), item })));
    objectTrees.set(objects, tree);
    tree.search(box, found);
  }
  return found.length > 1 ? found.sort((a, b) => a.piece.rank - b.piece.rank) : found;
}
