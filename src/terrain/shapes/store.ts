// Gathers each chunk's shapes in one form when they are first asked for, and again after an edit.

import { type Box, boxesOverlap } from "../../geometry/box.ts";
import type { Boundary } from "../boundary/boundary.ts";
import { keepIdentities, Spares } from "../boundary/identity.ts";
import {
  boxOfChunk,
  chunksOverlapping,
  DRAWN_SENSOR,
  DRAWN_SOLID,
  type Form,
  type Model,
  mayStayWhole,
  type Piece,
  traitsOfChunk,
  withFillers,
} from "../model/model.ts";
import { boxOfPlaced, piecesIn } from "../model/pieces.ts";
import type { ObjectInfo, Shape } from "../shape.ts";
import { isSensorObject, shapesOfSensor } from "./filled.ts";
import { Filling } from "./filling.ts";
import { RectCover, type RectPlan } from "./rect-cover.ts";

/** All that `ShapeStore.shapesOf` would compute for a model. */
export interface Prepared {
  /** A chunk's shapes but for the rectangles of the main grid and sensor objects. */
  shapesOf(key: number): readonly Shape[];
  /** In the order of the covers. */
  readonly plans: readonly RectPlan[][];
}

export interface ChunkShapes {
  readonly own: readonly Shape[];
  /** Boxes that span several chunks, and sensor objects. Each of their chunks lists the same object. */
  readonly shared: readonly Shape[];
}

export interface Follower {
  /** The chunks that changed since it last looked. */
  readonly changed: Set<number>;
  readonly held: ReadonlyMap<number, ChunkShapes>;
}

export class ShapeStore {
  readonly model: Model;
  readonly solidsAsBoxes: boolean;
  readonly followers = new Set<Follower>();
  readonly #boundary: Boundary;
  /** The traits of the drawn pieces that become filled shapes. */
  readonly #filled: number;
  /** Shapes that were given out before there was a store. */
  readonly #spares: Spares<Shape>;
  /** A chunk's shapes but for the rectangles of the main grid and sensor objects. */
  readonly #own = new Map<number, readonly Shape[]>();
  /** Chunks whose `#own` shapes predate an edit. They are kept so that unchanged ones keep their identity. */
  readonly #stale = new Set<number>();
  readonly #unmended = new Set<number>();
  readonly #fillings = new Map<number, Filling>();
  readonly #sensorShapes = new Map<ObjectInfo, Shape[]>();
  /** A cell may hold several filled pieces: "solid 1" covers its second solid one. */
  readonly #covers = new Map<string, RectCover>();
  #kindsCovered = 0;
  /** The unedited chunks whose shapes were built elsewhere. */
  #prepared?: { readonly keys: Set<number>; readonly shapesOf: Prepared["shapesOf"] };

  constructor(boundary: Boundary, solidsAsBoxes: boolean, earlier: readonly Shape[] = []) {
    this.model = boundary.model;
    this.solidsAsBoxes = solidsAsBoxes;
    this.#boundary = boundary;
    this.#filled = solidsAsBoxes ? DRAWN_SENSOR | DRAWN_SOLID : DRAWN_SENSOR;
    this.#spares = new Spares(earlier);
  }

  /** Takes the box of the pieces that came or went, and the chunks whose boundary that may change. */
  markChanged(box: Box, keys: readonly number[]): void {
    const { model } = this;
    const all = new Set(keys);
    // The change also decides whether a piece beside it stays whole, in whatever chunk that lies.
    for (const placed of model.traits & this.#filled ? piecesIn(model, withFillers(model, box), this.#filled) : []) {
      const other = boxOfPlaced(placed);
      if (mayStayWhole(model, other))
        for (const key of chunksOverlapping(model, withFillers(model, other))) all.add(key);
    }
    for (const key of all) {
      this.#prepared?.keys.delete(key);
      this.#fillings.get(key)?.markChanged(box);
      if (this.#own.has(key)) this.#stale.add(key);
      if (this.#covers.size > 0) this.#unmended.add(key);
      for (const follower of this.followers) follower.changed.add(key);
    }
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
      const shared = this.#sensorsIn(key);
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
    this.#fillings.delete(key);
    this.#boundary.forget(key);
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

  #ownShapes(key: number): readonly Shape[] {
    const old = this.#own.get(key);
    if (old && !this.#stale.delete(key)) return old;
    const shapes = old
      ? keepIdentities(old, this.#build(key))
      : this.#build(key).map((shape) => this.#spares.reuse(shape));
    this.#own.set(key, shapes);
    return shapes;
  }

  #build(key: number): readonly Shape[] {
    if (this.#prepared?.keys.has(key)) return this.#prepared.shapesOf(key);
    const boundary = this.#boundary;
    const { exposed = [], buried = [] } = this.solidsAsBoxes ? {} : boundary.solidsOf(key);
    const chains = (exposed as readonly Shape[]).concat(buried, boundary.linesOf(key));
    if (!(traitsOfChunk(this.model, key) & this.#filled)) return chains;
    const filling = this.#fillings.get(key) ?? new Filling(boundary, key, this.#filled);
    this.#fillings.set(key, filling);
    return chains.concat(filling.shapes());
  }

  #sensorsIn(key: number): Shape[] {
    const { model } = this;
    const sensors = model.objects
      .get(key)
      ?.filter((placed) => isSensorObject(placed.piece) && boxesOverlap(boxOfPlaced(placed), boxOfChunk(model, key)));
    if (!sensors) return [];
    return [...new Set(sensors.map(({ piece }) => piece.source.object as ObjectInfo))].flatMap((object) => {
      const shapes = this.#sensorShapes.get(object) ?? shapesOfSensor(model, object);
      this.#sensorShapes.set(object, shapes);
      return model.disabled.has(object) ? [] : shapes;
    });
  }

  #currentCovers(): RectCover[] {
    const { model } = this;
    const [main] = model.sheets;
    const fullOf = (pieces: readonly Piece[], form: Form): Piece[] =>
      pieces.filter((piece) => piece.isFull && model.roles[piece.material].form === form);
    for (; main.aligned && this.#kindsCovered < main.kinds.length; this.#kindsCovered++) {
      const { pieces } = main.kinds[this.#kindsCovered];
      for (const piece of pieces) {
        const { form } = model.roles[piece.material];
        if (!piece.isFull || !(form === "sensor" || (form === "solid" && this.solidsAsBoxes))) continue;
        const depth = fullOf(pieces, form).indexOf(piece);
        const name = `${form} ${depth}`;
        if (this.#covers.has(name)) continue;
        this.#covers.set(name, new RectCover(model, this.#spares, (all) => fullOf(all, form)[depth]));
      }
    }
    return [...this.#covers.values()];
  }
}
