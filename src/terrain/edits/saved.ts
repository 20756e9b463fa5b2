// Edits as plain JSON: how the layers and the objects differ from the map. docs/edits.md gives the format.

import { describe, TileweldError } from "../../core/error.ts";
import { type Box, boxAt, EMPTY_BOX, intersectBoxes, joinBoxes } from "../../geometry/box.ts";
import { mergeRects } from "../../grid/merge-rects.ts";
import { CHUNK_SHIFT, CHUNK_SIDE, chunkBox, chunksIn } from "../model/chunk.ts";
import { forEachCell } from "../model/layer-cells.ts";
import type { Model } from "../model/model.ts";
import type { Painter } from "../read/painter.ts";
import type { ObjectId } from "../tile-map.ts";
import type { Editor, Write } from "./editor.ts";

const FORMAT = 1;
/** So many cells in all take about a second to restore. */
const MAX_RESTORED_CELLS = 2 ** 26;

export interface SavedEdits {
  readonly format: number;
  /** A checksum of the map's collision layers and objects. */
  readonly map: string;
  readonly layers: readonly SavedLayer[];
  /** The objects that are switched off. */
  readonly disabled: readonly ObjectId[];
}

export interface SavedLayer {
  readonly path: string;
  readonly level?: string;
  /** Tells apart layers of one path and level, counting from the bottom. Absent for the first. */
  readonly repeat?: number;
  /** Counted from the layer's own first cell. */
  readonly cells: readonly (readonly [column: number, row: number, width: number, height: number, value: number])[];
}

export class Saver {
  readonly #model: Model;
  readonly #editor: Editor;
  /** From the bottom up. */
  readonly #layers: readonly Painter[];
  #checksum?: string;

  constructor(model: Model, editor: Editor) {
    this.#model = model;
    this.#editor = editor;
    this.#layers = [...editor.layers].sort((a, b) => a.rank - b.rank);
  }

  save(): SavedEdits {
    const layers = this.#layers
      .filter(({ cells }) => cells.changes.size > 0)
      .map((layer): SavedLayer => {
        const { path, level } = layer.choice.layer;
        const repeat = this.#layersNamed(path, level).indexOf(layer);
        const keys = [...layer.cells.changes.keys()].sort((a, b) => a - b);
        const cells = keys.flatMap((key) => this.#changedRects(layer, key));
        return { path, ...(level !== undefined && { level }), ...(repeat > 0 && { repeat }), cells };
      });
    const disabled = [...this.#model.piecesOfObject.keys()].filter((object) => this.#model.disabled.has(object));
    return { format: FORMAT, map: this.#mapChecksum(), layers, disabled: [...new Set(disabled.map(({ id }) => id))] };
  }

  /** Checks everything, and returns the writes that turn the layers as they are into the saved ones. */
  plan(saved: SavedEdits): Write[] {
    if (!Number.isInteger(saved?.format))
      refuse(`it takes a result of saveEdits, parsed if it is text, not ${describe(saved)}`);
    if (saved.format !== FORMAT) refuse(`these edits have format ${saved.format}; this version reads format ${FORMAT}`);
    if (saved.map !== this.#mapChecksum())
      refuse("these edits were saved on another map, or with other layers colliding");
    if (!Array.isArray(saved.layers) || !Array.isArray(saved.disabled)) refuse("the edits lack layers or disabled");
    const ids = new Set([...this.#model.piecesOfObject.keys()].map(({ id }) => id));
    for (const id of saved.disabled)
      if (!ids.has(id)) refuse(`disabled names ${describe(id)}, which is no colliding object`);

    // Each chunk that differs from the map, now or as saved, is written whole.
    const chunks = new Map(this.#layers.map((layer) => [layer, new Map<number, Write>()]));
    const writeOf = (layer: Painter, key: number): Write => {
      const known = chunks.get(layer) as Map<number, Write>;
      const range = chunkBox(key);
      if (!known.has(key)) known.set(key, { layer, range, values: layer.cells.readOriginal(range) });
      return known.get(key) as Write;
    };
    for (const { layer, cells, value } of this.#rectsOf(saved)) {
      for (const key of chunksIn(cells)) {
        const { range, values } = writeOf(layer, key);
        const { left, top, right, bottom } = intersectBoxes(cells, range);
        for (let row = top; row < bottom; row++) {
          const start = (row - range.top) * CHUNK_SIDE - range.left;
          values.fill(value, start + left, start + right);
        }
      }
    }
    for (const layer of this.#layers) for (const key of layer.cells.changes.keys()) writeOf(layer, key);
    return [...chunks.values()].flatMap((known) => [...known.values()].flatMap(trimWrite));
  }

  #rectsOf({ layers }: SavedEdits): { layer: Painter; cells: Box; value: number }[] {
    let count = 0;
    return layers.flatMap((saved, index) => {
      const layer = this.#layersNamed(saved?.path, saved?.level)[saved?.repeat ?? 0];
      if (!layer?.cells || !Array.isArray(saved.cells))
        refuse(`layers[${index}] is no layer of this map with its cells`);
      return saved.cells.map((rect, at) => {
        const place = `layers[${index}].cells[${at}]`;
        const isRect =
          Array.isArray(rect) && rect.length === 5 && rect.every(Number.isInteger) && rect[2] > 0 && rect[3] > 0;
        if (!isRect) refuse(`${place} must be five whole numbers: column, row, width, height and value`);
        const [column, row, width, height, value] = rect;
        if (value !== 0 && !(value > 0 && value < 2 ** 32 && layer.choice.layer.tileOf(value)))
          refuse(`${place}: ${value} is no tile of this map`);
        const cells = boxAt(column + layer.column, row + layer.row, width, height);
        this.#editor.checkRange(cells, layer.palette.sheet.index);
        count += width * height;
        if (count > MAX_RESTORED_CELLS) {
          throw new TileweldError("limit-exceeded", `restoreEdits: the edits change over ${MAX_RESTORED_CELLS} cells`);
        }
        return { layer, cells, value };
      });
    });
  }

  #layersNamed(path: string, level: string | undefined): Painter[] {
    return this.#layers.filter(({ choice: { layer } }) => layer.path === path && layer.level === level);
  }

  /** The kernel takes 16 bits, so each value stands in by its place in a list. */
  #changedRects(layer: Painter, key: number): SavedLayer["cells"] {
    const range = chunkBox(key);
    const [values, original] = [layer.cells.read(range), layer.cells.readOriginal(range)];
    const palette = [...new Set(values)];
    const numbers = new Map(palette.map((value, at) => [value, at + 1]));
    const cells = Uint16Array.from(values, (value, at) =>
      value === original[at] ? 0 : (numbers.get(value) as number),
    );
    return Array.from(mergeRects({ width: CHUNK_SIDE, height: CHUNK_SIDE, cells }, this.#model.kernel), (rect) => [
      range.left + rect.x - layer.column,
      range.top + rect.y - layer.row,
      rect.width,
      rect.height,
      palette[rect.value - 1],
    ]);
  }

  /** FNV-1a with a rotation, a number at a time, of the layers' names and blocks as the file has them, and of the objects' ids. */
  #mapChecksum(): string {
    if (this.#checksum) return this.#checksum;
    let hash = 0x811c9dc5;
    const add = (numbers: ArrayLike<number>): void => {
      for (let at = 0; at < numbers.length; at++)
        hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ numbers[at], 0x01000193);
    };
    const addText = (text: string): void => add(Array.from(`${text}\n`, (letter) => letter.codePointAt(0) as number));
    for (const { choice, cells, column, row } of this.#layers) {
      addText(`${choice.layer.level ?? ""}/${choice.layer.path}`);
      for (const block of cells.original) {
        add([block.column - column, block.row - row, block.width, block.height]);
        add(block.values);
      }
    }
    for (const { id, name } of this.#model.piecesOfObject.keys()) addText(`${id}/${name}`);
    this.#checksum = (hash >>> 0).toString(16).padStart(8, "0");
    return this.#checksum;
  }
}

/** The part of a chunk's write around the cells that it changes, if there are any. */
function trimWrite({ layer, range, values }: Write): Write[] {
  let part = EMPTY_BOX;
  layer.cells.read(range).forEach((value, at) => {
    if (value !== values[at])
      part = joinBoxes(part, boxAt(range.left + (at % CHUNK_SIDE), range.top + (at >> CHUNK_SHIFT), 1, 1));
  });
  if (part === EMPTY_BOX) return [];
  const trimmed = new Uint32Array((part.right - part.left) * (part.bottom - part.top));
  forEachCell(part, (at, offset) => (trimmed[at] = values[offset]));
  return [{ layer, range: part, values: trimmed }];
}

function refuse(reason: string): never {
  throw new TileweldError("invalid-argument", `restoreEdits: ${reason}`);
}
