// All that a terrain keeps behind its public methods, and the way that an edit passes through it.
// Each part is made when it is first needed.

import { describe, TileweldError } from "../core/error.ts";
import { addTo } from "../core/lists.ts";
import { isEmptyBox, joinBoxes, squareAround } from "../geometry/box.ts";
import { cellAt, cellOriginX, cellOriginY } from "../geometry/lattice.ts";
import type { Settings } from "../rules/options.ts";
import type { ObjectId } from "../rules/tile-map.ts";
import { Boundary, chunksChangedBy } from "./boundary/boundary.ts";
import { Change, changesCells, type Listener, Listeners } from "./edits/changes.ts";
import { type Edit, Editor } from "./edits/editor.ts";
import type { SavedEdits, UnappliedEdits } from "./edits/save-format.ts";
import { Saver } from "./edits/saved.ts";
import { CELL_LIMITS } from "./model/chunk.ts";
import type { Model } from "./model/model.ts";
import { tileGridsNear, vacate } from "./model/occupancy.ts";
import { boxOfPlaced, type PlacedPiece } from "./model/piece.ts";
import { EdgeIndexes } from "./queries/indexes.ts";
import { PlatformFinder } from "./queries/platforms.ts";
import type { ReadMap } from "./read/read-map.ts";
import type { TerrainLayer } from "./read/terrain-layer.ts";
import type { ObjectInfo } from "./shape.ts";
import { ShapeStore } from "./shapes/store.ts";

const NO_EDIT: Edit = { writes: [], boxes: [], emptied: [] };

export class TerrainState {
  readonly map: ReadMap;
  readonly model: Model;
  readonly settings: Settings;
  readonly listeners = new Listeners();
  /** The listeners of bodies and navigation. They hear before the game's do, and of each box of an edit by itself. */
  innerListeners: readonly Listener[] = [];
  readonly #boundary: Boundary;
  #chainStore: ShapeStore | undefined;
  #boxStore: ShapeStore | undefined;
  #indexes: EdgeIndexes | undefined;
  #platforms: PlatformFinder | undefined;
  #editor: Editor | undefined;
  #saver: Saver | undefined;
  #objectsById: Map<ObjectId, ObjectInfo[]> | undefined;

  constructor(map: ReadMap, settings: Settings) {
    this.map = map;
    this.model = map.model;
    this.settings = settings;
    this.#boundary = new Boundary(map.model);
  }

  get indexes(): EdgeIndexes {
    this.#indexes ??= new EdgeIndexes(this.#boundary, this.map.materials);
    return this.#indexes;
  }

  get platforms(): PlatformFinder {
    this.#platforms ??= new PlatformFinder(this.indexes.whole, this.settings.maxSlope);
    return this.#platforms;
  }

  get editor(): Editor {
    this.#editor ??= new Editor(this.model, this.map.layers, this.settings.endless);
    return this.#editor;
  }

  get saver(): Saver {
    this.#saver ??= new Saver(this.map, this.editor);
    return this.#saver;
  }

  store(solidsAsBoxes = this.settings.solidsAsBoxes): ShapeStore {
    if (solidsAsBoxes) {
      this.#boxStore ??= new ShapeStore(this.#boundary, true);
      return this.#boxStore;
    }
    this.#chainStore ??= new ShapeStore(this.#boundary, false);
    return this.#chainStore;
  }

  /** The layers that state a size for tiles that collide. Together they are the map, whatever the edits. */
  sizedLayers(): TerrainLayer[] {
    if (this.settings.endless) return [];
    return this.map.layers.filter(
      ({ range, cells }) => range !== CELL_LIMITS && !isEmptyBox(range) && cells.original.length > 0,
    );
  }

  /** Each layer's own pieces in the cells at a point, those that another layer hides included. */
  layerPiecesAt(x: number, y: number): PlacedPiece[] {
    return tileGridsNear(this.model, squareAround(x, y, 1)).flatMap(({ lattice, stacks, index: grid }) => {
      const { column, row } = cellAt(lattice, x, y);
      const origin = {
        x: cellOriginX(lattice, column, row),
        y: cellOriginY(lattice, column, row),
        cell: { grid, column, row },
      };
      return this.editor
        .valuesAt(column, row, grid)
        .flatMap(({ layer, value }) =>
          stacks[layer.stackIn(column, row, value)].pieces.map((piece) => ({ piece, ...origin })),
        );
    });
  }

  /** The colliding objects with an id. There is at least one, or it throws. */
  objectsWith(id: ObjectId): readonly ObjectInfo[] {
    if (!this.#objectsById) {
      this.#objectsById = new Map();
      for (const object of this.model.piecesOfObject.keys()) addTo(this.#objectsById, object.id, object);
    }
    const objects = this.#objectsById.get(id);
    if (objects) return objects;
    const exists = this.map.objectLayers.some((layer) => layer.objects.some((object) => object.id === id));
    const reason = exists ? "does not collide; a rule can make it solid or a sensor" : "is not in this terrain";
    throw new TileweldError("invalid-argument", `object ${describe(id)} ${reason}`);
  }

  setEnabled(id: ObjectId, enabled: boolean): void {
    const switched = this.objectsWith(id).filter((object) => this.model.disabled.has(object) === enabled);
    this.announce(NO_EDIT, switched);
  }

  restore(saved: SavedEdits, isMapChanged: boolean): UnappliedEdits {
    const { chunks, disabled: ids, unapplied } = this.saver.read(saved, isMapChanged);
    const edit = this.editor.replace(chunks);
    const wanted = new Set(ids.flatMap((id) => this.objectsWith(id)));
    const { disabled } = this.model;
    const switched = [...wanted, ...disabled].filter((object) => wanted.has(object) !== disabled.has(object));
    this.announce(edit, switched);
    return unapplied;
  }

  /** Switches the objects over. Then it tells every part, and last the listeners, of them and of the edit. */
  announce(edit: Edit, switched: readonly ObjectInfo[] = []): void {
    const { model } = this;
    const boxes = edit.boxes.slice();
    for (const object of switched) {
      if (!model.disabled.delete(object)) model.disabled.add(object);
      boxes.push((model.piecesOfObject.get(object) ?? []).map(boxOfPlaced).reduce(joinBoxes));
    }
    for (const box of boxes) {
      const keys = chunksChangedBy(model, box);
      this.#boundary.markChanged(box, keys);
      this.#chainStore?.markChanged(box, keys);
      this.#boxStore?.markChanged(box, keys);
      this.#indexes?.markChanged(box, keys);
    }
    for (const key of edit.emptied.flatMap((box) => vacate(model, box))) {
      this.#boundary.forget(key);
      this.#chainStore?.markVacated(key);
      this.#boxStore?.markVacated(key);
      this.#indexes?.forget(key);
    }
    for (const listener of this.innerListeners) for (const box of boxes) listener(new Change(model, [box], [], []));
    if (this.listeners.isEmpty || !(boxes.length > 0 || edit.writes.some(changesCells))) return;
    this.listeners.tell(new Change(model, boxes, edit.writes, switched, this.#editor));
  }
}
