// Tells one follower which shapes to add and remove, as edits come and its regions move.

import { checkRegions } from "../../core/arguments.ts";
import { type Box, boxesOverlap, growBox } from "../../geometry/box.ts";
import { CHUNK_SIDE } from "../model/chunk.ts";
import { boxOfChunk, chunksOverlapping } from "../model/model.ts";
import { fromRegion } from "../model/scale.ts";
import type { Region, Shape, ShapeBatch, ShapeChanges, ShapeFeed } from "../shape.ts";
import type { ChunkShapes, Follower, ShapeStore } from "./store.ts";

/** Cells. A chunk comes when a region is this near, and goes only when it is farther, so a border does not flicker. */
const ENTER_MARGIN = 1;
const LEAVE_MARGIN = 8;
const NO_SHAPES: ChunkShapes = { own: [], shared: [] };

export class Feed implements ShapeFeed {
  readonly #store: ShapeStore;
  readonly #changed = new Set<number>();
  readonly #held = new Map<number, ChunkShapes>();
  readonly #follower: Follower = { changed: this.#changed, held: this.#held };
  /** How many held chunks list each shared box. */
  readonly #boxUses = new Map<Shape, number>();
  #regions: Box[] | undefined;
  #regionsMoved = true;

  constructor(store: ShapeStore) {
    this.#store = store;
    store.followers.add(this.#follower);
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
      store.forget(key);
    }
    this.#changed.clear();
    this.#regionsMoved = false;
  }

  close(): void {
    this.#store.followers.delete(this.#follower);
  }

  /** Chunks past the end of `lists` lose all their shapes. New counts go into `boxUses`. */
  #compare(keys: readonly number[], lists: readonly ChunkShapes[], boxUses: Map<Shape, number>): ShapeChanges {
    const usesAfter = (box: Shape, step: number): number => {
      const uses = (boxUses.get(box) ?? this.#boxUses.get(box) ?? 0) + step;
      boxUses.set(box, uses);
      return uses;
    };
    const added: ShapeBatch[] = [];
    keys.forEach((chunk, index) => {
      const [old, now] = [this.#held.get(chunk) ?? NO_SHAPES, lists[index] ?? NO_SHAPES];
      const firstUsed = without(now.shared, old.shared).filter((box) => usesAfter(box, 1) === 1);
      const shapes = without(now.own, old.own).concat(firstUsed);
      if (shapes.length > 0) added.push({ chunk, shapes });
    });
    // After all additions, so that a box which only passes from one chunk to the next stays.
    const removed = keys.flatMap((chunk, index) => {
      const [old, now] = [this.#held.get(chunk) ?? NO_SHAPES, lists[index] ?? NO_SHAPES];
      return without(old.own, now.own).concat(
        without(old.shared, now.shared).filter((box) => usesAfter(box, -1) === 0),
      );
    });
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

function without(shapes: readonly Shape[], others: readonly Shape[]): readonly Shape[] {
  if (shapes.length === 0 || others.length === 0) return shapes;
  const excluded = new Set(others);
  return shapes.filter((shape) => !excluded.has(shape));
}
