// Writes one layer's tiles into its sheet.

import { TileweldError } from "../../grid/error.ts";
import { type Box, boxAt, boxHolds, intersectBoxes, joinBoxes, moveBox } from "../geometry/box.ts";
import { CELL_LIMITS, CHUNK_SIDE, chunkBox, chunksIn, MAX_CELL_DISTANCE } from "../model/chunk.ts";
import type { Block } from "../model/model.ts";
import { newBlock, offsetInBlock } from "../model/sheet.ts";
import type { CellBlock } from "../tile-map.ts";
import type { Assigner } from "./assign.ts";
import type { Choice } from "./choose-layers.ts";
import type { SourceLayer } from "./grid-map.ts";
import type { Palette } from "./palette.ts";

export interface TileCounts {
  colliding: number;
  ignored: number;
}

// One table entry for each cell value lets the loop over all cells run without a branch:
//
//   bit 27    bit 20     bits 16-19   bits 0-15
//   ignored   collides   traits       kind
//
// Adding up the top bits of a chunk's row counts both sorts of tile at once.
const TRAITS_SHIFT = 16;
const TALLY_SHIFT = 20;
const UNKNOWN = -1;
/** Larger values, which are flipped tiles, are looked up one by one. */
const MAX_ENTRIES = 2 ** 17;

export class Painter {
  readonly choice: Choice<SourceLayer>;
  readonly palette: Palette;
  /** The sheet's cell that is the layer's cell (0, 0). */
  readonly column: number;
  readonly row: number;
  readonly #assigner: Assigner;
  readonly #rank: number;
  readonly #kinds = new Map<number, number>().set(0, 0);
  readonly #counts: TileCounts = { colliding: 0, ignored: 0 };
  #entries = Int32Array.of(0, UNKNOWN, UNKNOWN, UNKNOWN);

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

  paint(): TileCounts {
    const { sheet } = this.palette;
    let spare: Uint16Array | undefined;
    for (const source of this.choice.layer.blocks) {
      const range = boxAt(source.column + this.column, source.row + this.row, source.width, source.height);
      if (!boxHolds(CELL_LIMITS, range)) {
        const place = `layer ${JSON.stringify(this.choice.layer.path)}, cell (${source.column}, ${source.row})`;
        throw new TileweldError("limit-exceeded", `${place} is over ${MAX_CELL_DISTANCE} cells from the origin`);
      }
      for (const key of chunksIn(range)) {
        const part = intersectBoxes(range, chunkBox(key));
        const cells = spare ?? newBlock().cells;
        const traits = this.#translate(
          source,
          moveBox(part, -range.left, -range.top),
          cells,
          offsetInBlock(part.left, part.top),
        );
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

  /** Writes the kinds of a part of `source` into `cells` from `start` on, and returns their traits. */
  #translate(source: CellBlock, part: Box, cells: Uint16Array, start: number): number {
    const { values } = source;
    const stride = source.width | 0;
    const width = (part.right - part.left) | 0;
    let entries = this.#entries;
    let seen = 0;
    let from = (part.top * stride + part.left) | 0;
    for (let rows = (part.bottom - part.top) | 0, to = start; rows > 0; rows--, from += stride, to += CHUNK_SIDE) {
      let tally = 0;
      for (let step = 0; step < width; step++) {
        const value = values[from + step];
        let entry = value < entries.length ? entries[value] : UNKNOWN;
        if (entry === UNKNOWN) {
          entry = this.#entryOf(value);
          entries = this.#entries;
        }
        cells[to + step] = entry;
        seen |= entry;
        tally += entry >> TALLY_SHIFT;
      }
      this.#counts.colliding += tally & 0x7f;
      this.#counts.ignored += tally >> 7;
    }
    return (seen >> TRAITS_SHIFT) & 0xf;
  }

  #entryOf(value: number): number {
    const kind = Math.max(this.kindOf(value), 0);
    const tally = kind === 0 ? 1 << 7 : 1;
    const entry = kind | (this.palette.sheet.kinds[kind].traits << TRAITS_SHIFT) | (tally << TALLY_SHIFT);
    if (value >= MAX_ENTRIES) return entry;
    if (value >= this.#entries.length) {
      const entries = new Int32Array(2 * value).fill(UNKNOWN);
      entries.set(this.#entries);
      this.#entries = entries;
    }
    this.#entries[value] = entry;
    return entry;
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
