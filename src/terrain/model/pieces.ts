// Finding the pieces near a place, without looking at the rest of the map.

import { addTo } from "../../core/lists.ts";
import { type Box, boxesOverlap, growBox, intersectBoxes, moveBox } from "../../geometry/box.ts";
import { BoxTree } from "../../geometry/box-tree.ts";
import { lineIsWithin, ringsHold, trimTo } from "../../geometry/ring.ts";
import { chunkBox, chunksIn } from "./chunk.ts";
import { cellOriginX, cellOriginY, cellsNear } from "./lattice.ts";
import { chunksOverlapping, FULL, type Model, type Piece, type Placed, SHAPED, sheetsNear } from "./model.ts";
import { offsetInBlock } from "./sheet.ts";

/** A ring or line with more coordinates than this is worth trimming. */
const MANY_NUMBERS = 32;
/** By a chunk's list of objects. It is kept beside the model, which must stay plain data. */
const objectTrees = new WeakMap<readonly Placed[], BoxTree<Placed>>();

/** The accepted pieces whose boxes overlap `box`. */
export function piecesIn(model: Model, box: Box, accept: (piece: Piece) => boolean): Placed[] {
  return findPieces(model, box, FULL | SHAPED, accept);
}

/** The pieces in `box` that do not go through the kernel. */
export function shapedPiecesIn(model: Model, box: Box): Placed[] {
  return findPieces(model, box, SHAPED, (piece) => isShaped(model, piece));
}

export function isShaped(model: Model, piece: Piece): boolean {
  return piece.fit !== "full" || model.roles[piece.material].form === "oneWay";
}

export function isSolidArea(model: Model, piece: Piece): boolean {
  return model.roles[piece.material].form === "solid" && !piece.line;
}

export function isSolidAt(model: Model, x: number, y: number): boolean {
  const near = piecesIn(model, pointBox(x, y, 1), (piece) => isSolidArea(model, piece));
  return topmostAt(near, x, y) !== undefined;
}

export function pointBox(x: number, y: number, radius: number): Box {
  return growBox({ left: x, top: y, right: x, bottom: y }, radius);
}

export function boxOfPlaced({ piece, x, y }: Placed): Box {
  return moveBox(piece.box, x, y);
}

/** The same piece as far as `box` goes, so that work on a part of a large one does not pay for all its corners. */
export function trimPiece(placed: Placed, box: Box): Placed {
  const { piece, x, y } = placed;
  if ((piece.line ?? piece.rings[0]).length <= MANY_NUMBERS && piece.rings.length <= 1) return placed;
  const local = moveBox(box, -x, -y);
  const rings = piece.rings.map((ring) => trimTo(ring, local));
  return { ...placed, piece: { ...piece, rings, line: piece.line && trimTo(piece.line, local) } };
}

/** The piece of the highest rank that holds the point. A line holds the points within `lineReach` of it. */
export function topmostAt(candidates: readonly Placed[], x: number, y: number, lineReach = 0): Placed | undefined {
  let topmost: Placed | undefined;
  for (const placed of candidates) {
    const { box, rank, rings, line } = placed.piece;
    if (topmost && rank <= topmost.piece.rank) continue;
    const localX = x - placed.x;
    const localY = y - placed.y;
    const outside = Math.max(box.left - localX, localX - box.right, box.top - localY, localY - box.bottom);
    if (outside > lineReach) continue;
    if (line ? lineIsWithin(line, localX, localY, lineReach) : ringsHold(rings, localX, localY)) topmost = placed;
  }
  return topmost;
}

/** Leaves out the pieces whose key is undefined. */
export function groupPieces(
  pieces: readonly Placed[],
  keyOf: (piece: Piece) => number | undefined,
): Map<number, Placed[]> {
  const groups = new Map<number, Placed[]>();
  for (const placed of pieces) {
    const key = keyOf(placed.piece);
    if (key !== undefined) addTo(groups, key, placed);
  }
  return groups;
}

function findPieces(model: Model, box: Box, traits: number, accept: (piece: Piece) => boolean): Placed[] {
  const found: Placed[] = [];
  for (const sheet of sheetsNear(model, box)) {
    if (!(sheet.traits & traits)) continue;
    const { lattice, kinds, index: grid } = sheet;
    const range = intersectBoxes(cellsNear(lattice, box, sheet.reach), sheet.extent);
    for (const key of chunksIn(range)) {
      const block = sheet.blocks.get(key);
      if (!block || !(block.traits & traits)) continue;
      const part = intersectBoxes(range, chunkBox(key));
      for (let row = part.top | 0; row < part.bottom; row++) {
        for (let column = part.left | 0; column < part.right; column++) {
          const kind = kinds[block.cells[offsetInBlock(column, row)]];
          if (!(kind.traits & traits)) continue;
          const x = cellOriginX(lattice, column, row);
          const y = cellOriginY(lattice, column, row);
          for (const piece of kind.pieces) {
            if (!accept(piece) || !boxesOverlap(box, moveBox(piece.box, x, y))) continue;
            found.push({ piece, x, y, cell: { grid, column, row } });
          }
        }
      }
    }
  }
  return model.objects.size === 0 ? found : found.concat(objectsIn(model, box).filter(({ piece }) => accept(piece)));
}

/** In the order of their ranks. */
function objectsIn(model: Model, box: Box): Placed[] {
  const found: Placed[] = [];
  for (const key of chunksOverlapping(model, box)) {
    const objects = model.objects.get(key);
    if (!objects) continue;
    const tree = objectTrees.get(objects) ?? new BoxTree(objects.map((item) => ({ box: boxOfPlaced(item), item })));
    objectTrees.set(objects, tree);
    tree.search(box, found);
  }
  return found.sort((a, b) => a.piece.rank - b.piece.rank).filter((placed, at) => placed !== found[at - 1]);
}
