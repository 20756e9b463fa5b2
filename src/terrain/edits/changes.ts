// What a game hears of edits.

import { type Box, EMPTY_BOX, joinBoxes } from "../../geometry/box.ts";
import { boxOfCells } from "../../geometry/lattice.ts";
import { DRAWN_SOLID, LINE } from "../model/flags.ts";
import { growByCells, type Model } from "../model/model.ts";
import { toRegion } from "../model/scale.ts";
import type { ChunkValues } from "../read/layer-cells.ts";
import type { ObjectInfo, Region } from "../shape.ts";
import type { Editor, Write } from "./editor.ts";

/** One cell whose value on one layer has changed. */
export interface ChangedCell {
  readonly column: number;
  readonly row: number;
  readonly grid: number;
  /** The layer's path. */
  readonly layer: string;
  readonly level?: string;
  /** The layer's place among the terrain's tile layers. It is set only where layers of one path overlap. */
  readonly rank?: number;
  readonly value: number;
  readonly previous: number;
}

export interface TerrainChange {
  /** A rectangle around all the ground that changed. */
  readonly region: Region;
  readonly cells: readonly ChangedCell[];
  /** The objects that were switched on or off. */
  readonly objects: readonly ObjectInfo[];
}

/** Smoothing a step may move the outline for this many cells around. */
const SMOOTHED_CELLS = 2;

export class Change implements TerrainChange {
  readonly region: Region;
  readonly objects: readonly ObjectInfo[];
  readonly #writes: readonly Write[];
  readonly #editor: Editor | undefined;
  #cells?: ChangedCell[];

  /** `boxes` are around the pieces that came or went. There are none if only tiles that do not collide changed. */
  constructor(
    model: Model,
    boxes: readonly Box[],
    writes: readonly Write[],
    objects: readonly ObjectInfo[],
    editor?: Editor,
  ) {
    const box = (boxes.length > 0 ? boxes : writes.map(boxOfWrite)).reduce(joinBoxes, EMPTY_BOX);
    const margin = model.flags & (DRAWN_SOLID | LINE) ? SMOOTHED_CELLS : 0;
    this.region = toRegion(model.scale, growByCells(model, box, margin));
    this.objects = objects;
    this.#writes = writes;
    this.#editor = editor;
  }

  /** A large fill lists its cells only if they are asked for. */
  get cells(): readonly ChangedCell[] {
    this.#cells ??= this.#writes.flatMap((write) =>
      changedCellsOf(write, this.#editor?.hasNamesake(write.layer, write.key)),
    );
    return this.#cells;
  }
}

export type Listener = (change: TerrainChange) => void;

export class Listeners {
  /** It is replaced and never changed, so that a listener may stop itself or another. */
  #all: readonly Listener[] = [];
  readonly #waiting: TerrainChange[] = [];

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  add(listener: Listener): () => void {
    let isStopped = false;
    const own = (change: TerrainChange): unknown => isStopped || listener(change);
    this.#all = [...this.#all, own];
    return () => {
      isStopped = true;
      this.#all = this.#all.filter((other) => other !== own);
    };
  }

  /** All hear of every change in order, even if a listener edits or throws. */
  tell(change: TerrainChange): void {
    if (this.#waiting.push(change) > 1) return;
    const errors: unknown[] = [];
    for (; this.#waiting.length > 0; this.#waiting.shift()) {
      for (const listener of this.#all) {
        try {
          listener(this.#waiting[0]);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}

/** Whether a write changes any cell, without listing them. */
export function changesCells(write: Write): boolean {
  let differs = false;
  forEachChanged(write, () => {
    differs = true;
  });
  return differs;
}

function forEachChanged({ range, before, after }: Write, take: Parameters<ChunkValues["compare"]>[2]): void {
  const uniform = before.uniformValue(range);
  if (uniform === undefined || uniform !== after.uniformValue(range)) before.compare(after, range, take);
}

function boxOfWrite({ layer, range }: Write): Box {
  const { lattice, reach } = layer.palette.tileGrid;
  return boxOfCells(lattice, range, reach);
}

function changedCellsOf(write: Write, needsRank?: boolean): ChangedCell[] {
  const { layer } = write;
  const { path, level } = layer.choice.layer;
  const grid = layer.palette.tileGrid.index;
  const cells: ChangedCell[] = [];
  forEachChanged(write, (column, row, value, previous) => {
    const cell = { column, row, grid, layer: path, level, value, previous };
    cells.push(needsRank ? { ...cell, rank: layer.rank } : cell);
  });
  return cells;
}
