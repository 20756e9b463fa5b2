// Keeps track of which chunks hold anything, so that empty space costs neither time nor memory.

import { type Box, boxesOverlap, widenBox } from "../../geometry/box.ts";
import { boxOfCells, cellsNear } from "../../geometry/lattice.ts";
import { CHUNK_SIDE, chunkBox, chunksIn } from "./chunk.ts";
import { DRAWN } from "./flags.ts";
import { growByCells, type Model, unitsOfCells, withFillers } from "./model.ts";
import type { TileGrid } from "./tile-grid.ts";

/** In cells. A chunk's boundary depends on nothing that is farther from it. */
export const MARGIN = 3;

export function flagsOfChunk(model: Model, key: number): number {
  return model.flags === 0 ? 0 : (model.chunks.get(key) ?? 0);
}

export function boxOfChunk({ scale }: Model, key: number): Box {
  return chunkBox(key, scale.cellWidth, scale.cellHeight);
}

export function chunksOverlapping({ scale }: Model, box: Box): number[] {
  return chunksIn(box, scale.cellWidth, scale.cellHeight);
}

/** The chunks in a box that may hold shapes. It costs no more than the box or the map, whichever is smaller. */
export function occupiedChunksIn(model: Model, box: Box): number[] {
  const { cellWidth, cellHeight } = model.scale;
  const columns = (box.maxX - box.minX) / (CHUNK_SIDE * cellWidth) + 1;
  const rows = (box.maxY - box.minY) / (CHUNK_SIDE * cellHeight) + 1;
  if (!boxesOverlap(box, growByCells(model, model.bounds, CHUNK_SIDE + 1))) return [];
  return columns * rows < model.chunks.size
    ? chunksOverlapping(model, box).filter((key) => model.chunks.has(key))
    : [...model.chunks.keys()].filter((key) => boxesOverlap(box, boxOfChunk(model, key)));
}

/** Notes that pieces with these flags stand in `box`. Returns the chunks that they, or their fillers, may touch. */
export function occupy(model: Model, box: Box, flags: number): number[] {
  const drawn = flags & DRAWN;
  const reach = drawn ? withFillers(model, box) : box;
  const keys = chunksOverlapping(model, reach);
  model.bounds = widenBox(model.bounds, box);
  model.flags |= drawn;
  for (const key of drawn ? chunksOverlapping(model, growByCells(model, reach, MARGIN)) : keys) {
    model.chunks.set(key, flagsOfChunk(model, key) | drawn);
  }
  return keys;
}

/** `occupy` for a range of a grid's cells. */
export function occupyCells(model: Model, tileGrid: TileGrid, cells: Box, flags: number): void {
  const { lattice, reach, index } = tileGrid;
  tileGrid.extent = widenBox(tileGrid.extent, cells);
  const keys = occupy(model, flags & DRAWN ? boxOfCells(lattice, cells, reach) : unitsOfCells(model, cells), flags);
  if (index === 0) return;
  for (const key of keys) model.tileGridsAt.set(key, (model.tileGridsAt.get(key) ?? new Set<number>()).add(index));
}

/** Takes out the chunks in and around a box that have nothing left near them, and returns their keys. */
export function vacate(model: Model, box: Box): number[] {
  const vacant = occupiedChunksIn(model, growByCells(model, box, MARGIN + 1)).filter((key) => {
    const near = growByCells(model, boxOfChunk(model, key), MARGIN + 1);
    const hasTiles = ({ lattice, reach, blocks }: TileGrid): boolean =>
      chunksIn(cellsNear(lattice, near, reach)).some((other) => blocks.has(other));
    const hasObjects = chunksOverlapping(model, near).some((other) => model.objects.has(other));
    return !hasObjects && !tileGridsNear(model, near).some(hasTiles);
  });
  for (const key of vacant) {
    model.chunks.delete(key);
    model.tileGridsAt.delete(key);
  }
  return vacant;
}

/** The main grid, and the others that may reach into a box. */
export function tileGridsNear(model: Model, box: Box): readonly TileGrid[] {
  if (model.tileGrids.length === 1) return model.tileGrids;
  const indices = new Set([0]);
  for (const key of chunksOverlapping(model, box)) {
    for (const index of model.tileGridsAt.get(key) ?? []) indices.add(index);
  }
  return [...indices].sort((a, b) => a - b).map((index) => model.tileGrids[index]);
}
