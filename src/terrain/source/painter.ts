// Writes one layer's tiles into its sheet.

import type { BackendOptions } from "../../grid/choose-backend.ts";
import { TileweldError } from "../../grid/error.ts";
import { type Box, boxAt, boxHolds, EMPTY_BOX, intersectBoxes, joinBoxes } from "../geometry/box.ts";
import { copyRows, fillRows, rewrite } from "../model/cells.ts";
import { CELL_LIMITS, CHUNK_SIDE, chunkBox, chunksIn, MAX_CELL_DISTANCE } from "../model/chunk.ts";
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

  paint(kernel: BackendOptions): TileCounts {
    const { sheet } = this.palette;
    let spare: Uint16Array | undefined;
    for (const source of this.choice.layer.blocks) {
      const range = boxAt(source.column + this.#column, source.row + this.#row, source.width, source.height);
      if (!boxHolds(CELL_LIMITS, range)) {
        const place = `layer ${JSON.stringify(this.choice.layer.path)}, cell (${source.column}, ${source.row})`;
        throw new TileweldError("limit-exceeded", `${place} is over ${MAX_CELL_DISTANCE} cells from the origin`);
      }
      for (const key of chunksIn(range)) {
        const part = intersectBoxes(range, chunkBox(key));
        const cells = spare ?? newBlock().cells;
        const first = (part.top - range.top) * source.width + part.left - range.left;
        const traits = this.#translate(source, first, cells, part, kernel);
        const lower = sheet.blocks.get(key);
        spare = traits === 0 || lower ? cells : undefined;
        if (traits === 0) continue;
        if (lower) this.#moveOnto(lower, { cells, traits }, part);
        else sheet.blocks.set(key, { cells, traits });
        sheet.extent = joinBoxes(sheet.extent, part);
      }
    }
    return this.#counts;
  }

  /** Writes the kinds of the source's cells, from `first` on, into a part of an empty block. Returns their traits. */
  #translate(source: CellBlock, first: number, cells: Uint16Array, part: Box, kernel: BackendOptions): number {
    const { kinds } = this.palette.sheet;
    let traits = 0;
    const toKind = (value: number, count: number): number => {
      const kind = Math.max(this.kindOf(value), 0);
      this.#counts[kind === 0 ? "ignored" : "colliding"] += count;
      traits |= kinds[kind].traits;
      return kind;
    };

    const { values, width: stride } = source;
    const start = offsetInBlock(part.left, part.top);
    const [width, height] = [part.right - part.left, part.bottom - part.top];
    if (!source.hasLargeValues) {
      copyRows({ cells: values, first, stride }, { cells, first: start, stride: CHUNK_SIDE }, part);
      const rows = offsetInBlock(0, part.top) / CHUNK_SIDE + height;
      rewrite({ width: CHUNK_SIDE, height: rows, cells: cells.subarray(0, rows * CHUNK_SIDE) }, kernel, toKind);
      return traits;
    }
    // The kernel cannot hold these values, so runs are found here.
    for (let row = 0; row < height; row++) {
      const from = first + row * stride;
      for (let step = 0, end = 1; step < width; step = end++) {
        const value = values[from + step];
        while (end < width && values[from + end] === value) end++;
        if (value !== 0) fillRows(cells, start + row * CHUNK_SIDE + step, 0, end - step, 1, toKind(value, end - step));
      }
    }
    return traits;
  }

  /** Stacks a part of `upper` on `lower`, and leaves `upper` empty. */
  #moveOnto(lower: Block, upper: Block, part: Box): void {
    const last = offsetInBlock(part.right - 1, part.bottom - 1);
    for (let at = offsetInBlock(part.left, part.top); at <= last; at++) {
      const kind = upper.cells[at];
      if (kind === 0) continue;
      lower.cells[at] = lower.cells[at] === 0 ? kind : this.palette.stack(lower.cells[at], kind);
      upper.cells[at] = 0;
    }
    lower.traits |= upper.traits;
  }
}
