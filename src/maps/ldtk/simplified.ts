// One level of LDtk's simplified export: its data.json, and beside it a CSV file for each IntGrid layer.

import { TileweldError } from "../../core/error.ts";
import { addTo } from "../../core/lists.ts";
import type { Lattice } from "../../geometry/lattice.ts";
import type { Level, MapObject, ObjectLayer, TileLayer, TileMap } from "../../rules/tile-map.ts";
import { readCsv } from "../csv.ts";
import { type Fields, invalidMap } from "../fields.ts";
import { LIST_REMEDY, orError } from "../files.ts";
import type { Reader, Surroundings } from "../formats.ts";
import type { Extent } from "../limits.ts";
import { extensionOf, stemOf } from "../location.ts";
import { emptyMap, plainLayer } from "../plain.ts";
import { tileLayer } from "../tile-layer.ts";
import { LDTK_CONVENTIONS } from "./conventions.ts";
import { entityAt, readFieldValues } from "./entities.ts";
import { cellsIn } from "./instance.ts";

/** The largest grid that LDtk allows, in pixels. */
const MAX_CELL_SIZE = 1024;
/** Grids that tilesets are often drawn for, the likeliest first. */
const USUAL_CELL_SIZES = [16, 32, 64, 8, 24, 48, 128, 40, 70, 80, 96, 256];

export const SIMPLIFIED_READER: Reader<Fields> = { referencesOf: simplifiedReferences, read: readSimplified };

/**
 * The level's CSV files, from the `names` in its folder. Without them there is only its list of pictures, which has
 * every layer that draws tiles, be it an IntGrid or not, and no IntGrid that draws none.
 */
function simplifiedReferences(data: Fields, names: readonly string[] | undefined): string[] {
  if (names) return names.filter((name) => extensionOf(name) === ".csv").sort();
  return data.list("layers").flatMap((picture) => (typeof picture === "string" ? `${stemOf(picture)}.csv` : []));
}

function readSimplified(data: Fields, { files, names }: Surroundings): TileMap {
  const [x, y] = [data.number("x", 0), data.number("y", 0)];
  // A level in a linear layout has no position.
  const position = x === -1 && y === -1 ? { x: 0, y: 0 } : { x, y };
  const size = { width: data.integer("width", 1), height: data.integer("height", 1) };
  const level: Level = { name: data.string("identifier"), ...position, ...size, properties: readFieldValues(data) };

  const warnings = names
    ? []
    : [`${data.file} does not list IntGrid layers that draw no tiles; to read those, ${LIST_REMEDY}`];
  const tileLayers = simplifiedReferences(data, names).flatMap((name) => {
    const opened = names ? files.openAny(name, data) : orError(() => files.openAny(name, data));
    if (opened instanceof TileweldError || typeof opened[0] !== "string") return [];
    return readIntGrid(opened[0], opened[1], level, warnings);
  });
  if (tileLayers.length === 0) {
    const message = `${data.file}: no CSV file of an IntGrid layer was found beside it${names ? "" : `; ${LIST_REMEDY}`}`;
    throw new TileweldError("missing-file", message);
  }
  const [{ lattice }] = tileLayers;
  const [cellSize] = lattice.columnStep;
  return {
    ...emptyMap(data.file, LDTK_CONVENTIONS),
    tileWidth: cellSize,
    tileHeight: cellSize,
    levels: [level],
    tileLayers,
    objectLayers: readEntities(data.child("entities"), level, lattice),
    warnings,
  };
}

function readIntGrid(text: string, file: string, level: Level, warnings: string[]): TileLayer {
  const [{ name, blocks, tileOf }] = readCsv(text, file, 0).tileLayers;
  const [{ width, height }] = blocks;
  const cellSize = cellSizeOf({ width, height }, level, file, warnings);
  const cells = cellsIn(level, [level.x, level.y], { width, height }, cellSize);
  const layer = { ...plainLayer(name, "intGrid"), level: level.name };
  return tileLayer(layer, { ...cells, decode: () => blocks, tileOf, describedTiles: () => [] }, file);
}

/** The export does not state it, and LDtk rounds the count of cells up, so several sizes may give this many. */
function cellSizeOf(cells: Extent, level: Extent, file: string, warnings: string[]): number {
  const count = `${cells.width}×${cells.height} cells`;
  const least = Math.ceil(Math.max(level.width / cells.width, level.height / cells.height));
  const sizes: number[] = [];
  for (let size = least; size === least || size <= MAX_CELL_SIZE; size++) {
    if (Math.ceil(level.width / size) !== cells.width || Math.ceil(level.height / size) !== cells.height) break;
    sizes.push(size);
  }
  if (sizes.length === 0) throw invalidMap(file, `${count} do not fit a level of ${level.width}×${level.height} px`);

  const usual = USUAL_CELL_SIZES.filter((size) => sizes.includes(size));
  const sidesFilled = [level.width, level.height].filter((side) => side % least === 0).length;
  const chosen = sidesFilled === 2 ? least : (usual[0] ?? sizes.find((size) => size % 4 === 0) ?? least);
  // A size that a side of the level is a multiple of is trusted, unless a usual one fits too.
  const isEvident = sidesFilled > 0 && [chosen, ...usual].every((size) => size === least);
  if (sizes.length > 1 && !isEvident) {
    const range = `${count} may each be ${least} to ${sizes.at(-1)} px, and are taken to be ${chosen}`;
    warnings.push(`${file}: the export does not say the grid's size: ${range}; load the .ldtk project to be sure`);
  }
  return chosen;
}

/** The export groups entities by identifier, and leaves out their pivots. */
function readEntities(entities: Fields, level: Level, lattice: Lattice): ObjectLayer[] {
  const byLayer = new Map<string, MapObject[]>();
  for (const identifier of Object.keys(entities.record)) {
    entities.children(identifier, identifier).forEach((entity, index) => {
      const id = entity.string("iid") || `${level.name}#${identifier}#${index}`;
      const object = entityAt(id, [entity.number("x"), entity.number("y")], lattice, entity);
      addTo(byLayer, entity.string("layer"), { ...object, class: identifier });
    });
  }
  return Array.from(byLayer, ([name, objects]) => ({ ...plainLayer(name, "entities"), level: level.name, objects }));
}
