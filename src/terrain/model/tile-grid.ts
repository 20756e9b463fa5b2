// The cells of all the layers that line up with each other. Each cell holds the index of a stack of pieces.

import { type Box, boxAround, boxAt, EMPTY_BOX } from "../../geometry/box.ts";
import { cellOutline, isOrthogonal, type Lattice } from "../../geometry/lattice.ts";
import type { Grid } from "../../grid/grid.ts";
import { CHUNK_SHIFT, CHUNK_SIDE, chunkBox, chunkKey } from "./chunk.ts";
import type { Piece } from "./piece.ts";

export interface TileGrid {
  /** Its index in the model, which hits and edits call `grid`. */
  readonly index: number;
  /** In units. */
  readonly lattice: Lattice;
  /** Whether its cells are those that chunks are counted in, as is so for an orthogonal main grid. */
  readonly aligned: boolean;
  /** The parts of 64×64 cells that hold anything, by the key of their place. */
  readonly blocks: Map<number, Block>;
  /** Stack 0 is empty. */
  readonly stacks: TileStack[];
  /** Set if the grid is one layer in one array. A block is then painted from it only when it is first needed. */
  loneLayer: LoneLayer | undefined;
  /** After an edit, only the blocks are up to date. */
  isEdited: boolean;
  /** Every cell that may be filled is in this range. */
  extent: Box;
  /** What any stack covers, from its cell's origin. */
  reach: Box;
  /** The flags of all its stacks. */
  flags: number;
}

/** The values of a grid's only layer, as the map has them, from cell (0, 0). */
export interface LoneLayer extends Grid {
  /** The values that occur, each once. */
  readonly values: readonly number[];
  /** By value. */
  readonly stacks: readonly number[];
}

export interface Block {
  /** Undefined until it is painted: read it through `cellsOfBlock`. */
  cells: Uint16Array | undefined;
  /** The flags of every stack that it has held. */
  flags: number;
}

/** All the pieces that stand in one cell. */
export interface TileStack {
  /** The topmost first. */
  readonly pieces: readonly Piece[];
  readonly flags: number;
  /** What the pieces cover, from the cell's origin. */
  readonly reach: Box;
  /** Its `FULL_SOLID` piece, or else its regular slope, and that piece's slope mask. The mask is 0 if it has neither. */
  readonly solid: Piece | undefined;
  readonly mask: number;
}

const EMPTY_STACK: TileStack = { pieces: [], flags: 0, reach: EMPTY_BOX, solid: undefined, mask: 0 };
/** Below this many cells, a loop is quicker than a call to `fill`. */
const SHORT_ROW = 12;

export function newTileGrid(index: number, lattice: Lattice): TileGrid {
  return {
    index,
    lattice,
    aligned: index === 0 && isOrthogonal(lattice),
    blocks: new Map(),
    stacks: [EMPTY_STACK],
    loneLayer: undefined,
    isEdited: false,
    extent: EMPTY_BOX,
    reach: boxAround(cellOutline(lattice)),
    flags: 0,
  };
}

/** The block with this key, made if there is none. A new one is blank, or else waits to be painted from the lone layer. */
export function openBlock({ blocks }: TileGrid, key: number, isBlank: boolean): Block {
  let block = blocks.get(key);
  if (!block) {
    block = { cells: isBlank ? new Uint16Array(CHUNK_SIDE * CHUNK_SIDE) : undefined, flags: 0 };
    blocks.set(key, block);
  }
  return block;
}

export function cellsOfBlock(tileGrid: TileGrid, key: number, block: Block): Uint16Array {
  if (!block.cells) {
    const loneLayer = tileGrid.loneLayer as LoneLayer;
    const range = chunkBox(key);
    block.cells = new Uint16Array(CHUNK_SIDE * CHUNK_SIDE);
    translateCells(
      loneLayer.cells,
      boxAt(0, 0, loneLayer.width, loneLayer.height),
      block.cells,
      range,
      range,
      loneLayer.stacks,
    );
  }
  return block.cells;
}

/** Where a cell is in its block. */
export function offsetInBlock(column: number, row: number): number {
  return ((row & (CHUNK_SIDE - 1)) << CHUNK_SHIFT) | (column & (CHUNK_SIDE - 1));
}

export function stackAt(tileGrid: TileGrid, column: number, row: number): TileStack {
  const key = chunkKey(column >> CHUNK_SHIFT, row >> CHUNK_SHIFT);
  const block = tileGrid.blocks.get(key);
  return tileGrid.stacks[block ? cellsOfBlock(tileGrid, key, block)[offsetInBlock(column, row)] : 0];
}

/** Fills a rectangle of a block's cells, from the offset `first`. */
export function fillRows(cells: Uint16Array, first: number, width: number, height: number, value: number): void {
  if (width === CHUNK_SIDE) {
    cells.fill(value, first, first + width * height);
    return;
  }
  for (let row = 0, start = first | 0; row < height; row++, start += CHUNK_SIDE) {
    if (width >= SHORT_ROW) cells.fill(value, start, start + width);
    else for (let at = start; at < start + width; at++) cells[at] = value;
  }
}

/** Copies what two arrays have in common of `part`, through a table. Each array holds its range, row by row. */
export function translateCells(
  source: Uint16Array,
  sourceRange: Box,
  target: Uint16Array,
  targetRange: Box,
  part: Box,
  table: readonly number[],
): void {
  const left = Math.max(part.minX, sourceRange.minX, targetRange.minX);
  const top = Math.max(part.minY, sourceRange.minY, targetRange.minY);
  const width = (Math.min(part.maxX, sourceRange.maxX, targetRange.maxX) - left) | 0;
  const height = (Math.min(part.maxY, sourceRange.maxY, targetRange.maxY) - top) | 0;
  const sourceWidth = (sourceRange.maxX - sourceRange.minX) | 0;
  const targetWidth = (targetRange.maxX - targetRange.minX) | 0;
  let from = ((top - sourceRange.minY) * sourceWidth + left - sourceRange.minX) | 0;
  let to = ((top - targetRange.minY) * targetWidth + left - targetRange.minX) | 0;
  for (let row = 0; row < height; row++, from += sourceWidth, to += targetWidth) {
    for (let step = 0; step < width; step++) target[to + step] = table[source[from + step]];
  }
}
