// Builds each chunk's shapes when they are first asked for, and again after an edit.

import { addTo } from "../../core/lists.ts";
import { type Form, isFilled, type Model, type Piece } from "../model/model.ts";
import type { Shape } from "../shape.ts";
import { chainsOf } from "./chains.ts";
import { filledShapesOf } from "./filled.ts";
import { Outliner } from "./outliner.ts";
import { RectCover, type RectPlan } from "./rect-cover.ts";

/** All that `ShapeStore.shapesOf` would compute for a model. */
export interface Prepared {
  /** A chunk's shapes but for the rectangles of the main grid. */
  shapesOf(key: number): Shape[];
  /** In the order of the covers. */
  readonly plans: readonly RectPlan[][];
}

export interface ChunkShapes {
  readonly own: readonly Shape[];
  /** Boxes that span several chunks. Each of those lists the same object. */
  readonly shared: readonly Shape[];
}

export interface Follower {
  /** The chunks that changed since it last looked. */
  readonly changed: Set<number>;
  readonly held: ReadonlyMap<number, ChunkShapes>;
}

export class ShapeStore {
  readonly model: Model;
  readonly outliner: Outliner;
  readonly followers = new Set<Follower>();
  /** A chunk's shapes but for the rectangles of the main grid. */
  readonly #own = new Map<number, Shape[]>();
  /** Chunks whose `#own` shapes predate an edit. They are kept so that unchanged ones keep their identity. */
  readonly #stale = new Set<number>();
  readonly #unmended = new Set<number>();
  /** A cell may hold several filled pieces: "solid 1" covers its second solid one. */
  readonly #covers = new Map<string, RectCover>();
  #kindsCovered = 0;
  /** The unedited chunks whose shapes were built elsewhere. */
  #prepared?: { readonly keys: Set<number>; readonly shapesOf: Prepared["shapesOf"] };

  constructor(model: Model) {
    this.model = model;
    this.outliner = new Outliner(model);
  }

  markEdited(key: number): void {
    this.#prepared?.keys.delete(key);
    if (this.#own.has(key)) this.#stale.add(key);
    if (this.#covers.size > 0) this.#unmended.add(key);
    for (const follower of this.followers) follower.changed.add(key);
  }

  /** Applies edits to the rectangles, which may change other chunks than the edited ones. */
  mend(): void {
    const changed = new Set<number>();
    for (const key of this.#unmended) {
      for (const cover of this.#covers.values()) cover.mend(key, changed);
    }
    this.#unmended.clear();
    for (const follower of this.followers) for (const key of changed) follower.changed.add(key);
  }

  /** The shapes of each chunk, after a call to `mend`. */
  shapesOf(keys: readonly number[]): ChunkShapes[] {
    const covers = this.#currentCovers();
    for (const cover of covers) cover.adopt(keys, cover.plan(keys));
    return keys.map((key) => {
      const own = this.#ownShapes(key).slice();
      const shared: Shape[] = [];
      for (const cover of covers) {
        for (const rect of cover.rectsOf(key)) (rect.isShared ? shared : own).push(rect.shape);
      }
      return { own, shared };
    });
  }

  /** Frees what can be built again, unless a follower holds the chunk. */
  forget(key: number): void {
    for (const { held } of this.followers) if (held.has(key)) return;
    this.#own.delete(key);
    this.#stale.delete(key);
    for (const cover of this.#covers.values()) cover.forget(key);
  }

  prepare(): Prepared {
    const keys = [...this.model.chunks];
    return {
      shapesOf: (key) => this.#build(key),
      plans: this.#currentCovers().map((cover) => cover.plan(keys)),
    };
  }

  /** Takes what `prepare` gave for a copy of this store's model. */
  adopt({ shapesOf, plans }: Prepared): void {
    const keys = [...this.model.chunks];
    this.#prepared = { keys: new Set(keys), shapesOf };
    for (const [index, cover] of this.#currentCovers().entries()) cover.adopt(keys, plans[index]);
  }

  #ownShapes(key: number): Shape[] {
    const old = this.#own.get(key);
    if (old && !this.#stale.delete(key)) return old;
    const shapes = old ? keepIdentities(old, this.#build(key)) : this.#build(key);
    this.#own.set(key, shapes);
    return shapes;
  }

  #build(key: number): Shape[] {
    if (this.#prepared?.keys.has(key)) return this.#prepared.shapesOf(key);
    const chains: Shape[] = chainsOf(this.model, this.outliner, key);
    const fills = this.model.solidsAsBoxes || this.model.hasSensors;
    return fills ? chains.concat(filledShapesOf(this.model, key)) : chains;
  }

  #currentCovers(): RectCover[] {
    const { model } = this;
    const [main] = model.sheets;
    const filledOf = (pieces: readonly Piece[], form: Form): Piece[] =>
      pieces.filter((piece) => piece.fit === "full" && model.roles[piece.material].form === form);
    for (; main.aligned && this.#kindsCovered < main.kinds.length; this.#kindsCovered++) {
      const { pieces } = main.kinds[this.#kindsCovered];
      for (const piece of pieces) {
        if (piece.fit !== "full" || !isFilled(model, piece.material)) continue;
        const { form } = model.roles[piece.material];
        const depth = filledOf(pieces, form).indexOf(piece);
        const name = `${form} ${depth}`;
        if (!this.#covers.has(name)) this.#covers.set(name, new RectCover(model, (all) => filledOf(all, form)[depth]));
      }
    }
    return [...this.#covers.values()];
  }
}

/** `fresh`, with each shape that equals one of `old` replaced by that one. */
function keepIdentities(old: readonly Shape[], fresh: readonly Shape[]): Shape[] {
  const byStart = new Map<number, Shape[]>();
  for (const shape of old) addTo(byStart, startOf(shape), shape);
  return fresh.map((shape) => {
    const candidates = byStart.get(startOf(shape)) ?? [];
    const at = candidates.findIndex((candidate) => isSameShape(candidate, shape));
    return at < 0 ? shape : candidates.splice(at, 1)[0];
  });
}

function startOf(shape: Shape): number {
  return "points" in shape ? shape.points[0] * 4099 + shape.points[1] : shape.x * 4099 + shape.y;
}

function isSameShape(a: Shape, b: Shape): boolean {
  if (a.type !== b.type || a.material !== b.material) return false;
  const [mine, theirs] = [Object.values(a), Object.values(b)];
  return mine.every((value: unknown, at) => {
    const other: unknown = theirs[at];
    if (!Array.isArray(value) || !Array.isArray(other)) return value === other;
    return value.length === other.length && value.every((number, index) => number === other[index]);
  });
}
