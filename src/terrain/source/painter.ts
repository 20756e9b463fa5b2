// Writes one layer's tiles into its sheet.

import { TileweldError } from "../../grid/error.ts";
import { boxAt, boxHolds, intersectBoxes, joinBoxes } from "../geometry/box.ts";
import { CELL_LIMITS, CHUNK_SIDE, chunkBox, chunksIn, MAX_CELL_DISTANCE } from "../model/chunk.ts";
import type { Block } from "../model/model.ts";
import { newBlock, offsetInBlock } from "../model/sheet.ts";
import type { CellBlock } from "../tile-map.ts";
import type { Assigner } from "./assign.ts";
import type { Choice } from "./choose-layers.ts";
import type { SourceLayer } from "./grid-map.ts";
import type { Palette } from "./palette.ts";

export class Painter {
  readonly choice: Choice<SourceLayer>;
  readonly palette: Palette;
  /** The sheet's cell that is the layer's cell (0, 0). */
  readonly column: number;
  readonly row: number;
  readonly #assigner: Assigner;
  readonly #rank: number;
  readonly #kinds = new Map<number, number>([[0, 0]]);

  constructor(choice: Choice<SourceLayer>, palette: Palette, at: [number, number], assigner: Assigner, rank: number) {
    this.choice = choice;
    this.palette = palette;
    [this.column, this.row] = at;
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
      this.#kinds.set(value, kind);
    }
    return kind;
  }

  /** Returns how many of the layer's tiles collide. */
  paint(): number {
    const { sheet } = this.palette;
    let count = 0;
    let spare: Block | undefined;
    for (const source of this.choice.layer.blocks) {
      const range = boxAt(source.column + this.column, source.row + this.row, source.width, source.height);
      if (!boxHolds(CELL_LIMITS, range)) {
        const place = `layer ${JSON.stringify(this.choice.layer.path)}, cell (${source.column}, ${source.row})`;
        throw new TileweldError("limit-exceeded", `${place} is over ${MAX_CELL_DISTANCE} cells from the origin`);
      }
      for (const key of chunksIn(range)) {
        const part = intersectBoxes(range, chunkBox(key));
        const block = sheet.blocks.get(key) ?? spare ?? newBlock();
        const from = (part.top - range.top) * source.width + part.left - range.left;
        const to = offsetInBlock(part.left, part.top);
        count += this.#paintPart(
          source,
          from | 0,
          block,
          to,
          (part.right - part.left) | 0,
          (part.bottom - part.top) | 0,
        );
        if (block.traits === 0) spare = block;
        else {
          if (block === spare) spare = undefined;
          sheet.blocks.set(key, block);
          sheet.extent = joinBoxes(sheet.extent, part);
        }
      }
    }
    return count;
  }

  #paintPart(source: CellBlock, first: number, block: Block, start: number, width: number, height: number): number {
    const { values } = source;
    const { cells } = block;
    const { kinds } = this.palette.sheet;
    let count = 0;
    let last = 0;
    let kind = 0;
    for (let row = 0, from = first, to = start; row < height; row++, from += source.width, to += CHUNK_SIDE) {
      for (let step = 0; step < width; step++) {
        const value = values[from + step];
        if (value === 0) continue;
        if (value !== last) {
          last = value;
          kind = Math.max(this.kindOf(value), 0);
          block.traits |= kinds[kind].traits;
        }
        if (kind === 0) continue;
        count++;
        const lower = cells[to + step];
        cells[to + step] = lower === 0 ? kind : this.palette.stack(lower, kind);
      }
    }
    return count;
  }
}
