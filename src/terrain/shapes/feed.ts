// Tells one follower which shapes to add and remove, as edits come and its regions move.

import { checkRegions } from "../arguments.ts";
import { type Box, boxesOverlap, growBox } from "../geometry/box.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import { boxOfChunk, chunksOverlapping } from "../model/model.ts";
import { fromRegion } from "../model/scale.ts";
import type { Region, Shape, ShapeBatch, ShapeChanges, ShapeFeed } from "../shape.ts";
import type { ShapeStore } from "./store.ts";

/** Cells. A chunk comes when a region is this near, and goes only when it is farther, so a border does not flicker. */
const ENTER_MARGIN = 1;
const LEAVE_MARGIN = 8;

export class Feed implements ShapeFeed {
  readonly #store: ShapeStore;
  /** The open feeds of the same terrain, this one included. */
  readonly #siblings: Set<Feed>;
  readonly #changed = new Set<number>();
  readonly #held = new Map<number, readonly Shape[]>();
  /** How many held chunks list each box. */
  readonly #boxUses = new Map<Shape, number>();
  #regions: Box[] | undefined;
  #regionsMoved = true;

  constructor(store: ShapeStore, siblings: Set<Feed>) {
    this.#store = store;
    this.#siblings = siblings.add(this);
    store.watchers.add(this.#changed);
  }

  setRegions(regions: readonly Region[] | undefined): void {
    if (regions !== undefined) checkRegions(regions);
    this.#regions = regions?.map((region) => fromRegion(this.#store.model.scale, region));
    this.#regionsMoved = true;
  }

  pull(apply: (changes: ShapeChanges) => void): void {
    const store = this.#store;
    store.mend();
    const leaving = this.#regionsMoved ? [...this.#held.keys()].filter((key) => !this.#isNear(key, LEAVE_MARGIN)) : [];
    const due = new Set(this.#regionsMoved ? this.#chunksInReach().filter((key) => !this.#held.has(key)) : []);
    for (const key of this.#changed) {
      if (store.model.chunks.has(key) && this.#isNear(key, this.#held.has(key) ? LEAVE_MARGIN : ENTER_MARGIN)) {
        due.add(key);
      }
    }
    const keys = [...due].sort((a, b) => a - b);
    const lists = store.shapesOf(keys);

    const boxUses = new Map<Shape, number>();
    const changes = this.#compare([...keys, ...leaving], lists, boxUses);
    apply(changes);

    for (const [box, uses] of boxUses) {
      if (uses > 0) this.#boxUses.set(box, uses);
      else this.#boxUses.delete(box);
    }
    for (const [index, key] of keys.entries()) this.#held.set(key, lists[index]);
    for (const key of leaving) {
      this.#held.delete(key);
      if (![...this.#siblings].some((feed) => feed.#held.has(key))) store.forget(key);
    }
    this.#changed.clear();
    this.#regionsMoved = false;
  }

  close(): void {
    this.#store.watchers.delete(this.#changed);
    this.#siblings.delete(this);
  }

  /** Chunks past the end of `lists` lose all their shapes. New counts go into `boxUses`. */
  #compare(keys: readonly number[], lists: readonly Shape[][], boxUses: Map<Shape, number>): ShapeChanges {
    const usesAfter = (shape: Shape, step: number): number => {
      if (shape.type !== "box") return Math.max(step, 0);
      const uses = (boxUses.get(shape) ?? this.#boxUses.get(shape) ?? 0) + step;
      boxUses.set(shape, uses);
      return uses;
    };
    const added: ShapeBatch[] = [];
    const removed: Shape[] = [];
    const lost: Shape[][] = [];
    for (const [index, chunk] of keys.entries()) {
      const old = new Set(this.#held.get(chunk));
      const shapes = (lists[index] ?? []).filter(
        (shape) => !(old.size > 0 && old.delete(shape)) && usesAfter(shape, 1) === 1,
      );
      if (shapes.length > 0) added.push({ chunk, shapes });
      lost.push([...old]);
    }
    // After all additions, so that a box which only passes from one chunk to the next stays.
    for (const shapes of lost) for (const shape of shapes) if (usesAfter(shape, -1) === 0) removed.push(shape);
    return { added, removed };
  }

  #chunksInReach(): number[] {
    const { model } = this.#store;
    const boxes = this.#regions?.map((region) => this.#withMargin(region, ENTER_MARGIN));
    if (!boxes) return [...model.chunks];
    const chunkWidth = CHUNK_SIDE * model.scale.cellWidth;
    const chunkHeight = CHUNK_SIDE * model.scale.cellHeight;
    return boxes.flatMap((box) => {
      const spanned = ((box.right - box.left) / chunkWidth + 1) * ((box.bottom - box.top) / chunkHeight + 1);
      return spanned < model.chunks.size
        ? chunksOverlapping(model, box).filter((key) => model.chunks.has(key))
        : [...model.chunks].filter((key) => boxesOverlap(box, boxOfChunk(model, key)));
    });
  }

  #isNear(key: number, marginCells: number): boolean {
    const chunk = boxOfChunk(this.#store.model, key);
    return this.#regions?.some((region) => boxesOverlap(this.#withMargin(region, marginCells), chunk)) ?? true;
  }

  #withMargin(region: Box, cells: number): Box {
    const { scale, overhang } = this.#store.model;
    return growBox(region, cells * scale.cellWidth + overhang, cells * scale.cellHeight + overhang);
  }
}
