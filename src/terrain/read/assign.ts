// Decides whether a tile or an object collides, and which material each of its figures is.

import { describe, TileweldError } from "../../core/error.ts";
import type { PieceSource } from "../model/model.ts";
import type { Settings } from "../options.ts";
import type { Figure, Layer, MapObject, Tile } from "../tile-map.ts";
import { TILE_SHAPES } from "../tile-shapes.ts";
import { type Choice, type Choices, markOfObject, markOfTile, tilesUsedOn } from "./choose-layers.ts";
import type { SourceMap } from "./grid-map.ts";
import { markOfProperties } from "./marks.ts";
import type { MaterialTable, Stated } from "./materials.ts";

/** A figure and its material. A tile without a figure fills its cell, or has a `unitShape` that was given in code. */
interface Part {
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
  readonly #choices: Choices;
  #statedByName?: Map<string, Stated>;
  readonly #materials: MaterialTable;
  readonly #materialOf: Settings["materialOf"];

  constructor(map: SourceMap, choices: Choices, materials: MaterialTable, { materialOf }: Settings) {
    this.#mapSource = map.source;
    this.#choices = choices;
    this.#materials = materials;
    this.#materialOf = materialOf;
    // Grids and CSV files have no properties.
    if (map.tileWidth === undefined) this.#statedByName = new Map();
  }

  /** Pass an object's own tile, if it has one, as `tile`. Undefined for what does not collide. */
  assign(choice: Choice, tile: Tile | undefined, object?: MapObject): Assignment | undefined {
    const { layer, markedBy } = choice;
    const subject = (object ?? tile) as MapObject | Tile;
    if (!collides(choice, tile, object)) return undefined;
    if (tile?.unreadable) throw new TileweldError("missing-file", tile.unreadable);

    const source: PieceSource = {
      value: tile?.value ?? 0,
      layer: layer.path,
      level: layer.level,
      object: object && { id: object.id, name: object.name },
    };
    const place = (): string => this.#placeOf(layer, tile, object);
    const stated = this.#stated(layer, tile, object);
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
      if (name !== stated.name) return this.#indexOfNamed(name);
      const own = figure ? this.#stated(layer, tile, object, figure) : stated;
      return this.#materials.baseOf(own.name) === own.name
        ? this.#materials.indexOf(own)
        : this.#indexOfNamed(own.name);
    };
    const shape = object ? undefined : this.#materials.shapeOf(name);
    if (shape !== undefined || subject.figures.length === 0) {
      const unitShape = typeof shape === "string" ? TILE_SHAPES[shape] : shape;
      return { parts: [{ material: materialFor(), unitShape }], source, place };
    }
    const figures = subject.figures.filter((figure) => markOfProperties(figure.properties ?? {}) !== false);
    return { parts: figures.map((figure) => ({ material: materialFor(figure), figure })), source, place };
  }

  /** Lists an assignment's materials as in use. Call it once nothing can fail. */
  confirm({ parts }: Assignment): void {
    for (const { material } of parts) this.#materials.use(material);
  }

  /** A name that code gives stands for the file's material of that name, even if none of its tiles has come yet. */
  #indexOfNamed(given: string): number {
    const name = this.#materials.baseOf(given);
    this.#statedByName ??= this.#findStated();
    return this.#materials.indexOf(this.#statedByName.get(name) ?? { name, physical: {} });
  }

  /** The first material that the file states under each name. */
  #findStated(): Map<string, Stated> {
    const found = new Map<string, Stated>();
    const add = (choice: Choice, tile: Tile | undefined, object?: MapObject): void => {
      if (!collides(choice, tile, object)) return;
      for (const figure of [undefined, ...((object ?? tile)?.figures ?? [])]) {
        const stated = this.#stated(choice.layer, tile, object, figure);
        if (!found.has(stated.name)) found.set(stated.name, stated);
      }
    };
    for (const choice of this.#choices.tiles) for (const tile of tilesUsedOn(choice.layer)) add(choice, tile);
    for (const choice of this.#choices.objects)
      for (const object of choice.layer.objects) add(choice, object.tile, object);
    return found;
  }

  #stated(layer: Layer, tile: Tile | undefined, object?: MapObject, figure?: Figure): Stated {
    const subject = (object ?? tile) as MapObject | Tile;
    return this.#materials.stated(
      [figure?.properties ?? {}, subject.properties, layer.properties],
      figure?.class || subject.class,
      tile?.material,
      () => this.#placeOf(layer, tile, object),
    );
  }

  #placeOf(layer: Layer, tile: Tile | undefined, object?: MapObject): string {
    const what = object ? `object ${object.id} at (${object.x}, ${object.y})` : `tile ${tile?.id}`;
    const where = layer.level === undefined ? "" : `level ${describe(layer.level)}, `;
    return `${this.#mapSource}: ${where}${layer.path && `layer ${describe(layer.path)}, `}${what}`;
  }
}

function collides({ markedBy }: Choice, tile: Tile | undefined, object?: MapObject): boolean {
  const mark = object ? markOfObject(object) : tile && markOfTile(tile);
  return (mark ?? markedBy !== "contents") && object?.figures.length !== 0;
}
