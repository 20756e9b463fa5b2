// Decides whether a tile or an object collides, and which material each of its figures is.

import { describe, TileweldError } from "../../grid/error.ts";
import { markOfProperties } from "../marks.ts";
import type { PieceSource } from "../model/model.ts";
import type { Settings } from "../options.ts";
import type { Figure, MapObject, Tile } from "../tile-map.ts";
import { TILE_SHAPES } from "../tile-shapes.ts";
import { type Choice, markOfObject, markOfTile } from "./choose-layers.ts";
import type { MaterialTable, Stated } from "./materials.ts";

/** A figure and its material. A tile without a figure fills its cell, or has a `unitShape` that was given in code. */
export interface Part {
  readonly material: number;
  readonly figure?: Figure;
  readonly unitShape?: readonly number[];
}

export interface Assignment {
  readonly parts: readonly Part[];
  readonly source: PieceSource;
  /** Names the tile or object, for messages. */
  readonly place: () => string;
}

export class Assigner {
  readonly #mapSource: string;
  readonly #materials: MaterialTable;
  readonly #materialOf: Settings["materialOf"];

  constructor(mapSource: string, materials: MaterialTable, materialOf: Settings["materialOf"]) {
    this.#mapSource = mapSource;
    this.#materials = materials;
    this.#materialOf = materialOf;
  }

  /** Pass an object's own tile, if it has one, as `tile`. Undefined for what does not collide. */
  assign({ layer, markedBy }: Choice, tile: Tile | undefined, object?: MapObject): Assignment | undefined {
    const subject = (object ?? tile) as MapObject | Tile;
    const mark = object ? markOfObject(object) : tile && markOfTile(tile);
    if (!(mark ?? markedBy !== "contents") || object?.figures.length === 0) return undefined;
    if (tile?.unreadable) throw new TileweldError("missing-file", tile.unreadable);

    const source: PieceSource = {
      value: tile?.value ?? 0,
      layer: layer.path,
      level: layer.level,
      object: object && { id: object.id, name: object.name },
    };
    const place = (): string => {
      const what = object ? `object ${object.id} at (${object.x}, ${object.y})` : `tile ${tile?.id}`;
      const where = layer.level === undefined ? "" : `level ${describe(layer.level)}, `;
      return `${this.#mapSource}: ${where}${layer.path && `layer ${describe(layer.path)}, `}${what}`;
    };
    const statedFor = (figure?: Figure): Stated =>
      this.#materials.stated(
        [figure?.properties ?? {}, subject.properties, layer.properties],
        figure?.class || subject.class,
        tile?.material,
        place,
      );

    const stated = statedFor();
    const chosen = this.#materialOf?.({
      ...source,
      id: tile?.id ?? -1,
      tileset: tile?.tileset ?? "",
      class: subject.class,
      properties: subject.properties,
      material: stated.name,
    });
    if (chosen === null || (chosen === undefined && markedBy === "materialOf")) return undefined;
    if (chosen !== undefined && typeof chosen !== "string") {
      const wanted = "a material's name, null or undefined";
      throw new TileweldError("invalid-option", `${place()}: materialOf must give ${wanted}, not ${describe(chosen)}`);
    }

    const name = chosen ?? stated.name;
    const materialFor = (figure?: Figure): number => {
      if (name !== stated.name) return this.#materials.indexOf(name);
      const own = figure ? statedFor(figure) : stated;
      return this.#materials.indexOf(own.name, own.physical);
    };
    const shape = object ? undefined : this.#materials.shapeOf(name);
    if (shape !== undefined || subject.figures.length === 0) {
      const unitShape = typeof shape === "string" ? TILE_SHAPES[shape] : shape;
      return { parts: [{ material: materialFor(), unitShape }], source, place };
    }
    const figures = subject.figures.filter((figure) => markOfProperties(figure.properties ?? {}) !== false);
    return { parts: figures.map((figure) => ({ material: materialFor(figure), figure })), source, place };
  }
}
