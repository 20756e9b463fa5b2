// A terrain's working parts, and the way that an edit passes through them.

import { describe, TileweldError } from "../core/error.ts";
import { addTo } from "../core/lists.ts";
import { type Box, boxAround, EMPTY_BOX, isEmptyBox, joinBoxes } from "../geometry/box.ts";
import { Boundary } from "./boundary/boundary.ts";
import { type Edit, Editor } from "./edits/editor.ts";
import { type SavedEdits, Saver } from "./edits/saved.ts";
import { CELL_LIMITS } from "./model/chunk.ts";
import { boxOfCells, cellAt, cellOriginX, cellOriginY, cellOutline } from "./model/lattice.ts";
import { DRAWN_SOLID, growByCells, LINE, type Model, type Placed } from "./model/model.ts";
import { boxOfPlaced } from "./model/pieces.ts";
import { toRegion } from "./model/scale.ts";
import type { Settings } from "./options.ts";
import { Queries } from "./queries/queries.ts";
import type { Painter } from "./read/painter.ts";
import type { Reading } from "./read/read-map.ts";
import type { ObjectInfo, Region, Shape } from "./shape.ts";
import { ShapeStore } from "./shapes/store.ts";
import type { ObjectId } from "./tile-map.ts";

/** One cell whose value on one layer has changed. */
export interface ChangedCell {
  readonly column: number;
  readonly row: number;
  readonly grid: number;
  /** The layer's path. */
  readonly layer: string;
  readonly level?: string;
  /** What it holds now. */
  readonly value: number;
}

export interface TerrainChange {
  /** It holds all the ground that changed. */
  readonly region: Region;
  readonly cells: readonly ChangedCell[];
  /** The objects that were switched on or off. */
  readonly objects: readonly ObjectInfo[];
}

export class Workings {
  readonly reading: Reading;
  readonly model: Model;
  readonly listeners = new Set<(change: TerrainChange) => void>();
  readonly #settings: Settings;
  readonly #boundary: Boundary;
  /** The shapes that were given out before the map was read. */
  readonly #earlier: readonly Shape[] | undefined;
  /** By whether solids are boxes. */
  readonly #stores = new Map<boolean, ShapeStore>();
  #queries?: Queries;
  #editor?: Editor;
  #saver?: Saver;
  #objectsById?: Map<ObjectId, ObjectInfo[]>;

  constructor(reading: Reading, settings: Settings, earlier?: readonly Shape[]) {
    this.reading = reading;
    this.model = reading.model;
    this.#settings = settings;
    this.#boundary = new Boundary(reading.model);
    this.#earlier = earlier;
  }

  get queries(): Queries {
    this.#queries ??= new Queries(
      this.#boundary,
      this.reading.materials,
      this.#settings.maxSlope,
      this.#statedExtent(),
    );
    return this.#queries;
  }

  get editor(): Editor {
    this.#editor ??= new Editor(this.model, this.reading.painters);
    return this.#editor;
  }

  get saver(): Saver {
    this.#saver ??= new Saver(this.model, this.editor);
    return this.#saver;
  }

  store(asBoxes = this.#settings.solidsAsBoxes): ShapeStore {
    const earlier = asBoxes === this.#settings.solidsAsBoxes ? this.#earlier : undefined;
    const store = this.#stores.get(asBoxes) ?? new ShapeStore(this.#boundary, asBoxes, earlier);
    this.#stores.set(asBoxes, store);
    return store;
  }

  /** Each layer's own pieces in the cells at a point, the hidden ones included. */
  layerPiecesAt(x: number, y: number): Placed[] {
    return this.model.sheets.flatMap(({ lattice, kinds, index: grid }) => {
      const { column, row } = cellAt(lattice, x, y);
      const origin = {
        x: cellOriginX(lattice, column, row),
        y: cellOriginY(lattice, column, row),
        cell: { grid, column, row },
      };
      return this.editor
        .valuesAt(column, row, grid)
        .flatMap(({ layer, value }) =>
          kinds[layer.kindIn(column, row, value)].pieces.map((piece) => ({ piece, ...origin })),
        );
    });
  }

  objectsWith(id: ObjectId): readonly ObjectInfo[] {
    if (!this.#objectsById) {
      this.#objectsById = new Map();
      for (const object of this.model.piecesOfObject.keys()) addTo(this.#objectsById, object.id, object);
    }
    const objects = this.#objectsById.get(id);
    if (objects) return objects;
    const exists = this.reading.objectLayers.some((layer) => layer.objects.some((object) => object.id === id));
    const reason = exists ? "does not collide; a rule can make it solid or a sensor" : "is not in this terrain";
    throw new TileweldError("invalid-argument", `object ${describe(id)} ${reason}`);
  }

  restore(saved: SavedEdits): void {
    const edits = this.editor.apply(this.saver.plan(saved));
    const disabled = new Set(saved.disabled);
    const objects = [...this.model.piecesOfObject.keys()];
    this.announce(
      edits,
      objects.filter((object) => disabled.has(object.id) !== this.model.disabled.has(object)),
    );
  }

  /** Tells every part, and then the listeners, of edits that were made. It switches the objects over itself. */
  announce(edits: readonly Edit[], objects: readonly ObjectInfo[] = []): void {
    const { model } = this;
    const boxes = edits.map(({ box }) => box).filter((box) => !isEmptyBox(box));
    for (const object of objects) {
      if (!model.disabled.delete(object)) model.disabled.add(object);
      boxes.push((model.piecesOfObject.get(object) ?? []).map(boxOfPlaced).reduce(joinBoxes));
    }
    for (const box of boxes) {
      const keys = this.#boundary.markChanged(box);
      for (const store of this.#stores.values()) store.markChanged(box, keys);
      this.#queries?.faces.markChanged(keys);
    }
    if (this.listeners.size === 0 || edits.length + objects.length === 0) return;

    const all = edits.map(({ layer, range }) =>
      boxOfCells(layer.palette.sheet.lattice, range, layer.palette.sheet.reach),
    );
    // Smoothing a step may move the outline for a few cells around.
    const region = toRegion(
      model.scale,
      growByCells(model, boxes.concat(all).reduce(joinBoxes), model.traits & (DRAWN_SOLID | LINE) ? 2 : 0),
    );
    let cells: ChangedCell[] | undefined;
    const change: TerrainChange = {
      region,
      objects,
      // A large fill lists its cells only if they are asked for.
      get cells() {
        cells ??= edits.flatMap(changedCellsOf);
        return cells;
      },
    };
    for (const listener of [...this.listeners]) listener(change);
  }

  /** Empty unless the map states a size for the tiles that collide. */
  #statedExtent(): Box {
    const sized = this.reading.painters.filter(
      ({ range, cells }) => range !== CELL_LIMITS && !isEmptyBox(range) && cells.original.length > 0,
    );
    const boxOf = ({ palette: { sheet }, range }: Painter): Box =>
      boxOfCells(sheet.lattice, range, boxAround(cellOutline(sheet.lattice)));
    return sized.map(boxOf).reduce(joinBoxes, EMPTY_BOX);
  }
}

function changedCellsOf({ layer, range, before, after }: Edit): ChangedCell[] {
  const { path, level } = layer.choice.layer;
  const grid = layer.palette.sheet.index;
  const width = range.right - range.left;
  return Array.from(after).flatMap((value, at) =>
    value === before[at]
      ? []
      : { column: range.left + (at % width), row: range.top + Math.floor(at / width), grid, layer: path, level, value },
  );
}
