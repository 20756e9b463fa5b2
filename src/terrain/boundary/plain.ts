// The first producer: the outline of plain cells, traced by the kernel.

import type { BackendOptions } from "../../grid/choose-backend.ts";
import type { Grid } from "../../grid/grid.ts";
import { borrowSolidOutlines } from "../../grid/solid-outlines.ts";
import { CHUNK_SHIFT, CHUNK_SIDE } from "../model/chunk.ts";
import type { Scale } from "../model/scale.ts";
import type { ChainShape } from "../shape.ts";
import { addNode, type ChainTarget, cutPath, NOBODY } from "./chains.ts";

/** Cells that hold 0, or the label of their material. */
export interface PlainCells {
  readonly grid: Grid;
  /** The cell that is the grid's first. */
  readonly left: number;
  readonly top: number;
  nameOf(label: number): string;
}

/** A rectangle of chunks. */
export interface ChunkRange {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/**
 * The chains that these chunks own, chunk by chunk in row order. An edge belongs to the chunk on its solid side.
 * The grid must hold every solid cell in the chunks or beside them.
 */
export function traceCells(cells: PlainCells, chunks: ChunkRange, scale: Scale, kernel: BackendOptions): ChainShape[] {
  const { grid, nameOf } = cells;

  // Each chunk has a list of loops, and then one of open chains.
  const lists = new Array<ChainShape[] | undefined>(2 * chunks.columns * chunks.rows);
  const target: ChainTarget = {
    scale,
    nameOf,
    add(chain, owner) {
      const at = 2 * owner + (chain.loop ? 0 : 1);
      lists[at] ??= [];
      lists[at].push(chain);
    },
  };
  const { count, starts, points, valuesMeet } = borrowSolidOutlines(grid, kernel);
  for (let loop = 0; loop < count; loop++) {
    addLoop(cells, chunks, scale, points, starts[loop], starts[loop + 1], valuesMeet);
    cutPath(target);
  }

  // Loops come in reading order. Open chains are sorted, so that the order does not depend on what else was traced.
  const chains: ChainShape[] = [];
  for (let at = 0; at < lists.length; at++) {
    const list = lists[at];
    if (list) for (const chain of at & 1 ? sortByStart(list) : list) chains.push(chain);
  }
  return chains;
}

/** Adds a loop's corners, and a node wherever the cell behind a side is of another chunk or label. */
function addLoop(
  { grid, left, top }: PlainCells,
  chunks: ChunkRange,
  { cellWidth, cellHeight }: Scale,
  points: Uint16Array,
  start: number,
  end: number,
  isMixed: boolean,
): void {
  const { cells, width } = grid;
  for (let from = start; from < end; from += 2) {
    const to = from + 2 < end ? from + 2 : start;
    let x = points[from] + left;
    let y = points[from + 1] + top;
    const dx = Math.sign(points[to] - points[from]) | 0;
    const dy = Math.sign(points[to + 1] - points[from + 1]) | 0;
    let rest = (points[to] - points[from]) * dx + (points[to + 1] - points[from + 1]) * dy;
    for (let lastLabel = 0, lastOwner = NOBODY; rest > 0; ) {
      // Floors run right, right walls down, ceilings left and left walls up.
      const column = dx < 0 || dy > 0 ? x - 1 : x;
      const row = dx < 0 || dy < 0 ? y - 1 : y;
      const across = (column >> CHUNK_SHIFT) - chunks.column;
      const down = (row >> CHUNK_SHIFT) - chunks.row;
      const isOwned = across >= 0 && across < chunks.columns && down >= 0 && down < chunks.rows;
      const owner = isOwned ? down * chunks.columns + across : NOBODY;
      const label = cells[(row - top) * width + column - left];
      if (label !== lastLabel || owner !== lastOwner) addNode(x * cellWidth, y * cellHeight, label, owner);
      lastLabel = label;
      lastOwner = owner;

      const inChunk = (dx !== 0 ? column : row) & (CHUNK_SIDE - 1);
      const step = isMixed ? 1 : dx + dy > 0 ? CHUNK_SIDE - inChunk : inChunk + 1;
      x += dx * step;
      y += dy * step;
      rest -= step;
    }
  }
}

/** An insertion sort: the lists are short, and nearly in order. */
function sortByStart(chains: ChainShape[]): ChainShape[] {
  for (let sorted = 1; sorted < chains.length; sorted++) {
    const chain = chains[sorted];
    const a = chain.points;
    let at = sorted;
    for (; at > 0; at--) {
      const b = chains[at - 1].points;
      if ((Math.abs(a[1]) - Math.abs(b[1]) || a[1] - b[1] || a[0] - b[0] || a[3] - b[3] || a[2] - b[2]) > 0) break;
      chains[at] = chains[at - 1];
    }
    chains[at] = chain;
  }
  return chains;
}
