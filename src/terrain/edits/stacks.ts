// Turns the layers' values into the stacks of a tile grid's cells. Each range lies in the chunk whose key comes with it.

import { type Box, EMPTY_BOX, widenBox } from "../../geometry/box.ts";
import { boxOfCells } from "../../geometry/lattice.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import { DRAWN } from "../model/flags.ts";
import { type Model, unitsOfCells } from "../model/model.ts";
import { occupyCells } from "../model/occupancy.ts";
import { cellsOfBlock, offsetInBlock, openBlock, type TileGrid } from "../model/tile-grid.ts";
import type { TerrainLayer } from "../read/terrain-layer.ts";
import { bottomFirst } from "./layers.ts";

/** The index of one stack for a whole range, or one for each cell, row by row. */
export type RangeStacks = number | Uint16Array;

/** The stacks that the layers make together. */
export function stackLayers(layers: readonly TerrainLayer[], key: number, range: Box): RangeStacks {
  let stacks: RangeStacks = 0;
  for (const layer of layers.length > 1 ? layers.toSorted(bottomFirst) : layers) {
    const chunk = layer.cells.get(key);
    const uniform = chunk.uniformValue(range);
    if (uniform === 0 && !layer.emptyRange) continue;
    if (uniform !== undefined && typeof stacks === "number" && layer.isUniform) {
      stacks = layer.palette.combine(stacks, layer.stackIn(range.minX, range.minY, uniform));
      continue;
    }
    const values = chunk.read(range);
    const each: Uint16Array = typeof stacks === "number" ? new Uint16Array(values.length).fill(stacks) : stacks;
    addLayer(layer, values, range, each);
    stacks = each;
  }
  return stacks;
}

function addLayer(layer: TerrainLayer, values: Uint32Array, range: Box, stacks: Uint16Array): void {
  const { palette, isUniform } = layer;
  const width = (range.maxX - range.minX) | 0;
  for (let at = 0, value = 0, stack = 0; at < values.length; at++) {
    if (values[at] !== value || !isUniform) {
      value = values[at];
      stack = layer.stackIn(range.minX + (at % width), range.minY + Math.floor(at / width), value);
    }
    stacks[at] = palette.combine(stacks[at], stack);
  }
}

/** Returns a box around the pieces that came or went, if any did. A block that is left empty is freed. */
export function setStacks(
  model: Model,
  tileGrid: TileGrid,
  key: number,
  range: Box,
  stacks: RangeStacks,
): Box | undefined {
  if (stacks === 0 && !tileGrid.blocks.has(key)) return undefined;
  const block = openBlock(tileGrid, key, true);
  const cells = cellsOfBlock(tileGrid, key, block);
  const width = (range.maxX - range.minX) | 0;
  const height = (range.maxY - range.minY) | 0;
  let flags = 0;
  let reach = EMPTY_BOX;
  // The last stacks that were taken out and put in. Cells come in runs, so most need no look at their stacks.
  let gone = 0;
  let come = 0;
  for (let row = 0, first = offsetInBlock(range.minX, range.minY); row < height; row++, first += CHUNK_SIDE) {
    for (let column = 0; column < width; column++) {
      const stack = typeof stacks === "number" ? stacks : stacks[row * width + column];
      if (cells[first + column] === stack) continue;
      if (cells[first + column] !== gone || stack !== come) {
        gone = cells[first + column];
        come = stack;
        flags |= tileGrid.stacks[come].flags;
        reach = widenBox(widenBox(reach, tileGrid.stacks[gone].reach), tileGrid.stacks[come].reach);
      }
      cells[first + column] = stack;
    }
  }

  block.flags |= flags;
  if (flags !== 0) occupyCells(model, tileGrid, range, flags);
  else if (isEmptyBlock(cells)) tileGrid.blocks.delete(key);
  if (reach === EMPTY_BOX) return undefined;
  tileGrid.isEdited = true;
  return block.flags & DRAWN ? boxOfCells(tileGrid.lattice, range, reach) : unitsOfCells(model, range);
}

function isEmptyBlock(cells: Uint16Array): boolean {
  // From the bottom, where ground is likelier.
  for (let at = cells.length - 1; at >= 0; at--) if (cells[at] !== 0) return false;
  return true;
}
