// Finds the layers that an edit means, at a cost that does not grow with the number of levels.

import { checkGridIndex } from "../../core/arguments.ts";
import { describe, listOf, TileweldError } from "../../core/error.ts";
import { type Box, boxesOverlap, joinBoxes } from "../../geometry/box.ts";
import { chunkBox } from "../model/chunk.ts";
import type { Sheet } from "../model/model.ts";
import type { Painter } from "../read/painter.ts";

/** A layer's path, a grid's number, or anything that has either or both, such as a hit or a changed cell. */
export type LayerChoice = string | number | { readonly layer?: string; readonly grid?: number };

/** So few layers are quicker to go through than to look up. */
const FEW_LAYERS = 4;

/** The layers that share a sheet. Each list of them has first those that an edit prefers. */
export class GridLayers {
  readonly sheet: Sheet;
  readonly all: Painter[] = [];
  readonly paths = new Set<string>();
  /** The cells that may be edited. */
  range: Box;
  readonly #byChunk = new Map<number, Painter[]>();

  constructor(sheet: Sheet) {
    this.sheet = sheet;
    this.range = sheet.extent;
  }

  add(layer: Painter): void {
    this.all.push(layer);
    this.paths.add(pathOf(layer));
    this.range = joinBoxes(this.range, layer.range);
  }

  /** It has every layer that reaches into the chunk, or holds a value there. */
  near(key: number): readonly Painter[] {
    if (this.all.length <= FEW_LAYERS) return this.all;
    let layers = this.#byChunk.get(key);
    if (!layers) {
      const chunk = chunkBox(key);
      layers = this.all.filter(({ range }) => boxesOverlap(range, chunk));
      this.#byChunk.set(key, layers);
    }
    return layers;
  }

  /** Call it before writing to a layer, which may be that of a distant level. */
  admit(layer: Painter, key: number): void {
    const layers = this.near(key);
    if (!layers.includes(layer)) this.#byChunk.set(key, [...layers, layer]);
  }
}

export function pathOf({ choice }: Painter): string {
  return choice.layer.path;
}

export function knowsValue({ choice }: Painter, value: number): boolean {
  return value > 0 && value < 2 ** 32 && choice.layer.tileOf(value) !== undefined;
}

export function bottomFirst(a: Painter, b: Painter): number {
  return a.rank - b.rank;
}

/** Without a path, every layer of the grid is meant. */
export function readChoice(grids: readonly GridLayers[], choice: LayerChoice = 0): { grid: GridLayers; path?: string } {
  const isRecord = typeof choice === "object" && choice !== null;
  const path = isRecord ? choice.layer : typeof choice === "string" ? choice : undefined;
  const index = isRecord ? choice.grid : typeof choice === "string" ? undefined : choice;
  if (index !== undefined) checkGridIndex(index, grids.length);
  if (path === undefined) return { grid: grids[index ?? 0] };
  const candidates = index === undefined ? grids : [grids[index]];
  const grid = candidates.find(({ paths }) => paths.has(path));
  if (grid) return { grid, path };
  const known = listOf(candidates.flatMap(({ paths }) => [...paths]));
  throw new TileweldError("invalid-argument", `${describe(path)} is no tile layer that collides; there are ${known}`);
}
