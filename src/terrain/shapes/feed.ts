// Tells one follower which shapes to add and remove, as edits come and its regions move.

import { checkRegions } from "../../core/arguments.ts";
import { type Box, boxesOverlap, growBox } from "../../geometry/box.ts";
import { difference } from "../boundary/identity.ts";
import { boxOfChunk, chunksHeldIn } from "../model/model.ts";
import { fromRegion } from "../model/scale.ts";
import type { Region, Shape, ShapeChanges, ShapeFeed } from "../shape.ts";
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
  /** How many held chunks list each shared shape. */
  readonly #uses = new Map<Shape, number>();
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

    const uses = new Map<Shape, number>();
    const changes = this.#compare([...keys, ...leaving], lists, uses);
    apply(changes);

    for (const [shape, count] of uses) {
      if (count > 0) this.#uses.set(shape, count);
      else this.#uses.delete(shape);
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

  /** Chunks past the end of `lists` lose all their shapes. New counts go into `uses`. */
  #compare(keys: readonly number[], lists: readonly ChunkShapes[], uses: Map<Shape, number>): ShapeChanges {
    const usesAfter = (shape: Shape, step: number): number => {
      const count = (uses.get(shape) ?? this.#uses.get(shape) ?? 0) + step;
      uses.set(shape, count);
      return count;
    };
    const changes = keys.map((chunk, index) => {
      const [old, now] = [this.#held.get(chunk) ?? NO_SHAPES, lists[index] ?? NO_SHAPES];
      return { chunk, own: difference(old.own, now.own), shared: difference(old.shared, now.shared) };
    });
    // All gains count before any loss, so that a shape which only passes between chunks stays.
    const added = changes
      .map(({ chunk, own, shared }) => ({
        chunk,
        shapes: own.added.concat(shared.added.filter((shape) => usesAfter(shape, 1) === 1)),
      }))
      .filter(({ shapes }) => shapes.length > 0);
    const removed: Shape[] = [];
    for (const { own, shared } of changes) {
      for (const shape of own.removed) removed.push(shape);
      for (const shape of shared.removed) if (usesAfter(shape, -1) === 0) removed.push(shape);
    }
    return { added, removed };
  }

  #chunksInReach(): number[] {
    const { model } = this.#store;
    return (
      this.#regions?.flatMap((region) => chunksHeldIn(model, this.#withMargin(region, ENTER_MARGIN))) ?? [
        ...model.chunks,
      ]
    );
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
