// Writes one layer's tiles into its sheet.

import { TileweldError } from "../../core/error.ts";
import { type Box, boxAt, boxHolds, EMPTY_BOX, intersectBoxes, joinBoxes } from "../../geometry/box.ts";
import type { BackendOptions } from "../../grid/choose-backend.ts";
import { mergeRects } from "../../grid/merge-rects.ts";
import { STRIDE } from "../../grid/result-buffer.ts";
import { fillRows } from "../model/cells.ts";
import { CELL_LIMITS, CHUNK_SHIFT, CHUNK_SIDE, chunkBox, chunkKey, MAX_CELL_DISTANCE } from "../model/chunk.ts";
import type { Block } from "../model/model.ts";
import { newBlock, offsetInBlock } from "../model/sheet.ts";
import type { CellBlock } from "../tile-map.ts";
import type { Assigner } from "./assign.ts";
import type { Choice } from "./choose-layers.ts";
import type { SourceLayer } from "./grid-map.ts";
import type { Palette } from "./palette.ts";

interface TileCounts {
  colliding: number;
  ignored: number;
}

interface Strip {
  readonly width: number;
  readonly height: number;
  readonly cells: CellBlock["values"];
}

/** A block that a strip writes to. If it was empty, nothing in it needs stacking. */
interface Target {
  readonly block: Block;
  readonly wasEmpty: boolean;
}

export class Painter {
  readonly choice: Choice<SourceLayer>;
  readonly palette: Palette;
  /** The sheet's cell that is the layer's cell (0, 0). */
  readonly #column: number;
  readonly #row: number;
  /** The sheet's cells that the layer has. */
  readonly range: Box;
  readonly #assigner: Assigner;
  readonly #rank: number;
  readonly #kinds = new Map<number, number>().set(0, 0);
  readonly #counts: TileCounts = { colliding: 0, ignored: 0 };

  constructor(choice: Choice<SourceLayer>, palette: Palette, at: [number, number], assigner: Assigner, rank: number) {
    this.choice = choice;
    this.palette = palette;
    [this.#column, this.#row] = at;
    const { size } = choice.layer;
    if (!size) this.range = CELL_LIMITS;
    else this.range = size.width * size.height > 0 ? boxAt(...at, size.width, size.height) : EMPTY_BOX;
    this.#assigner = assigner;
    this.#rank = rank;
  }

  /** 0 for a tile that does not collide, and -1 for a value that is no tile. */
  kindOf(value: number): number {
    let kind = this.#kinds.get(value);
    if (kind === undefined) {
      const tile = this.choice.layer.tileOf(value);
      if (!tile) return -1;
      const assignment = this.#assigner.assign(this.choice, tile);
      kind = assignment ? this.palette.addTile(tile, assignment, this.#rank) : 0;
      if (assignment) this.#assigner.confirm(assignment);
      this.#kinds.set(value, kind);
    }
    return kind;
  }

  /** Goes through the layer in strips, each within one row of chunks. */
  paint(kernel: BackendOptions): TileCounts {
    for (const source of this.choice.layer.blocks) {
      const range = boxAt(source.column + this.#column, source.row + this.#row, source.width, source.height);
      if (!boxHolds(CELL_LIMITS, range)) {
        const place = `layer ${JSON.stringify(this.choice.layer.path)}, cell (${source.column}, ${source.row})`;
        throw new TileweldError("limit-exceeded", `${place} is over ${MAX_CELL_DISTANCE} cells from the origin`);
      }
      for (let top = range.top; top < range.bottom; ) {
        const bottom = Math.min((top | (CHUNK_SIDE - 1)) + 1, range.bottom);
        const values = source.values.subarray((top - range.top) * source.width, (bottom - range.top) * source.width);
        const strip = { width: source.width, height: bottom - top, cells: values };
        this.#paintStrip({ ...range, top, bottom }, source.hasLargeValues ? runsOf(strip) : rectsOf(strip, kernel));
        top = bottom;
      }
    }
    return this.#counts;
  }

  /** `rects` holds x, y, width, height and value, measured from the strip's corner. */
  #paintStrip(strip: Box, rects: ArrayLike<number>): void {
    const { kinds } = this.palette.sheet;
    const firstChunk = strip.left >> CHUNK_SHIFT;
    const targets: Target[] = [];
    let value = 0;
    let kind = 0;
    for (let at = 0; at < rects.length; at += STRIDE) {
      if (rects[at + 4] !== value) {
        value = rects[at + 4];
        kind = Math.max(this.kindOf(value), 0);
      }
      const height = rects[at + 3];
      if (kind === 0) {
        this.#counts.ignored += rects[at + 2] * height;
        continue;
      }
      this.#counts.colliding += rects[at + 2] * height;
      const top = (strip.top + rects[at + 1]) | 0;
      for (let left = (strip.left + rects[at]) | 0, end = left + rects[at + 2]; left < end; ) {
        const width = Math.min((left | (CHUNK_SIDE - 1)) + 1, end) - left;
        const index = (left >> CHUNK_SHIFT) - firstChunk;
        targets[index] ??= this.#open(chunkKey(left >> CHUNK_SHIFT, top >> CHUNK_SHIFT), strip);
        const { block, wasEmpty } = targets[index];
        block.traits |= kinds[kind].traits;
        if (wasEmpty) fillRows(block.cells, offsetInBlock(left, top), CHUNK_SIDE, width, height, kind);
        else this.#stackRows(block.cells, offsetInBlock(left, top), width, height, kind);
        left += width;
      }
    }
  }

  #open(key: number, strip: Box): Target {
    const { sheet } = this.palette;
    const known = sheet.blocks.get(key);
    const block = known ?? newBlock();
    sheet.blocks.set(key, block);
    sheet.extent = joinBoxes(sheet.extent, intersectBoxes(strip, chunkBox(key)));
    return { block, wasEmpty: !known };
  }

  #stackRows(cells: Uint16Array, first: number, width: number, height: number, kind: number): void {
    for (let start = first; start < first + height * CHUNK_SIDE; start += CHUNK_SIDE) {
      for (let at = start; at < start + width; at++)
        cells[at] = cells[at] === 0 ? kind : this.palette.stack(cells[at], kind);
    }
  }
}

/** The values are known to fit 16 bits. */
function rectsOf({ width, height, cells }: Strip, { backend }: BackendOptions): Uint16Array {
  const narrow = cells instanceof Uint16Array ? cells : new Uint16Array(cells);
  return mergeRects({ width, height, cells: narrow }, { strategy: "fast", backend }).data;
}

/** Rectangles one row high, for values that the kernel cannot hold. */
function runsOf({ width, height, cells }: Strip): number[] {
  const runs: number[] = [];
  for (let row = 0, first = 0; row < height; row++, first += width) {
    for (let start = 0, end = 1; start < width; start = end++) {
      const value = cells[first + start];
      while (end < width && cells[first + end] === value) end++;
      if (value !== 0) runs.push(start, row, end - start, 1, value);
    }
  }
  return runs;
}
