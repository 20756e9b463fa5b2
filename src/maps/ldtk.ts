import { describe } from "../core/error.ts";
import type { Properties, Tile, TileLayer, TileMap } from "../terrain/tile-map.ts";
import type { Fields } from "./fields.ts";
import type { Files } from "./files.ts";
import { checkMapSize, type Extent } from "./limits.ts";
import { NO_PROPERTIES } from "./properties.ts";
import { cachedTiles, MAX_GRID_VALUE, squareLattice, tileLayer } from "./tile-layer.ts";

const COLLISION_LAYER = /^(collisions?|walls|intgrid)$/i;
const LAYOUTS = ["Free", "GridVania", "LinearHorizontal", "LinearVertical"] as const;
const LAYER_TYPES = ["IntGrid", "Entities", "Tiles", "AutoLayer"] as const;

/** What the identifier of an IntGrid value implies, with only its letters counted. */
const IMPLIED_PROPERTIES: readonly [identifier: RegExp, property: string][] = [
  [/^(water|ladders?)$/i, "sensor"],
  [/^one(way|ways|wayplatforms?)$/i, "oneWay"],
];

/** An IntGrid layer of one level, before its cells are read. */
interface Instance {
  readonly fields: Fields;
  readonly blocks: readonly [Extent];
  readonly level: Level;
}

interface Level {
  readonly name: string;
  readonly plane: string;
  readonly x: number;
  readonly y: number;
}

export function isLdtk(document: Fields): boolean {
  return ["defs", "levels", "worlds", "layerInstances"].some((key) => document.has(key)) && !document.has("layers");
}

/** The level files of a project that saves them separately. */
export function ldtkReferences(project: Fields): string[] {
  return worldsOf(project).flatMap((world) => levelsOf(world).map(externalPathOf).filter(Boolean));
}

/** The IntGrid layers of a project, level by level. */
export function readLdtk(project: Fields, files: Files): TileMap {
  if (project.has("layerInstances")) throw project.invalid("this is one level; load the .ldtk project that lists it");
  // By uid and by name. A project that is typed or generated may have no definitions, and so no names for values.
  const definitions = new Map<unknown, Map<number, string>>();
  for (const layer of project.child("defs").children("layers", "layer")) {
    const identifiers = identifiersOf(layer);
    definitions.set(layer.integer("uid", 0, 0), identifiers).set(layer.string("identifier"), identifiers);
  }
  const instances = worldsOf(project).flatMap((world) => instancesOf(world, files));
  checkMapSize(instances);

  const tileLayers = instances.map((instance) => {
    const { fields } = instance;
    const identifiers = definitions.get(fields.record.layerDefUid) ?? definitions.get(fields.string("__identifier"));
    if (!identifiers && definitions.size > 0) throw fields.invalid("the project has no definition of this layer");
    return readLayer(instance, identifiers ?? new Map());
  });
  const cellSize =
    tileLayers.find((layer) => layer.collides)?.lattice.columnStep[0] ?? project.integer("defaultGridSize", 1, 16);
  return { source: project.file, tileWidth: cellSize, tileHeight: cellSize, tileLayers, objectLayers: [] };
}

function worldsOf(project: Fields): Fields[] {
  const worlds = project.children("worlds", "world");
  return worlds.length > 0 ? worlds : [project];
}

function levelsOf(world: Fields): Fields[] {
  return world.children("levels", "level");
}

function externalPathOf(level: Fields): string {
  return level.has("layerInstances") ? "" : level.string("externalRelPath");
}

function instancesOf(world: Fields, files: Files): Instance[] {
  const levels = levelsOf(world);
  const hasPositions = levels.some((level) => level.number("worldX", -1) !== -1);
  const layout = world.has("worldLayout") || hasPositions ? world.choice("worldLayout", LAYOUTS) : "LinearHorizontal";
  const [horizontal, vertical] = [layout === "LinearHorizontal", layout === "LinearVertical"];
  // Linear layouts store no positions: their levels touch, in array order.
  let distance = 0;
  return levels.flatMap((entry, index) => {
    if (index > 0 && (horizontal || vertical)) distance += levels[index - 1].number(horizontal ? "pxWid" : "pxHei");
    const level = {
      name: entry.string("identifier"),
      plane: `${world.string("identifier") || "World"}, depth ${entry.number("worldDepth", 0)}`,
      x: horizontal ? distance : vertical ? 0 : entry.number("worldX"),
      y: vertical ? distance : horizontal ? 0 : entry.number("worldY"),
    };

    const content = externalPathOf(entry) ? files.open(externalPathOf(entry), entry) : entry;
    if (!content.has("layerInstances")) throw content.wrong("layerInstances", "a list");
    return content
      .children("layerInstances", "layer")
      .filter((fields) => fields.choice("__type", LAYER_TYPES) === "IntGrid")
      .map((fields): Instance => {
        const size = { width: fields.integer("__cWid", 0), height: fields.integer("__cHei", 0) };
        return { fields, blocks: [size], level };
      });
  });
}

/** By value. Before LDtk 0.8 a value was its position in the list. */
function identifiersOf(definition: Fields): Map<number, string> {
  const values = definition.children("intGridValues", "value");
  return new Map(values.map((value, index) => [value.integer("value", 0, index + 1), value.string("identifier")]));
}

function readLayer({ fields, blocks: [size], level }: Instance, identifiers: Map<number, string>): TileLayer {
  const name = fields.string("__identifier");
  const lattice = squareLattice(
    level.x + fields.number("__pxTotalOffsetX", 0),
    level.y + fields.number("__pxTotalOffsetY", 0),
    fields.integer("__gridSize", 1),
  );
  const values = readValues(fields, size, identifiers);
  return tileLayer(
    {
      name,
      path: name,
      class: "",
      properties: NO_PROPERTIES,
      ...(COLLISION_LAYER.test(name) && { collides: true }),
      level: level.name,
      plane: level.plane,
    },
    {
      lattice,
      size,
      blocks: [{ column: 0, row: 0, ...size, values }],
      tileOf: cachedTiles((value) => tileFor(value, identifiers.get(value))),
    },
    fields.place,
  );
}

/** LDtk keeps cells whose value has lost its definition, so such a value joins `identifiers` without a name. */
function readValues(layer: Fields, { width, height }: Extent, identifiers: Map<number, string>): Uint16Array {
  const values = new Uint16Array(width * height);
  let checked: unknown = 0;
  const set = (index: number, value: unknown) => {
    if (value !== 0 && value !== checked) {
      if (typeof value !== "number" || (value & MAX_GRID_VALUE) !== value) {
        const cell = `(${index % width}, ${Math.floor(index / width)})`;
        throw layer.invalid(`cell ${cell} must be a whole number from 0 to ${MAX_GRID_VALUE}, not ${describe(value)}`);
      }
      if (!identifiers.has(value)) identifiers.set(value, "");
      checked = value;
    }
    values[index] = value as number;
  };

  if (!layer.has("intGridCsv") && layer.has("intGrid")) {
    // Before LDtk 0.8: only the filled cells, with values counted from 0.
    for (const cell of layer.children("intGrid", "cell")) {
      const index = cell.integer("coordId", 0);
      if (index >= values.length) throw cell.wrong("coordId", `inside the ${width}×${height} layer`);
      set(index, cell.integer("v", -1) + 1);
    }
    return values;
  }
  const list = layer.list("intGridCsv");
  if (list.length !== values.length) {
    throw layer.invalid(`the data has ${list.length} cells, but ${width}×${height} needs ${values.length}`);
  }
  for (let index = 0; index < list.length; index++) set(index, list[index]);
  return values;
}

function tileFor(value: number, identifier: string | undefined): Tile | undefined {
  if (identifier === undefined || value < 1 || value > MAX_GRID_VALUE) return undefined;
  const letters = identifier.replace(/[^a-z]/gi, "");
  const implied = IMPLIED_PROPERTIES.find(([pattern]) => pattern.test(letters));
  const properties: Properties = implied ? Object.assign(Object.create(null), { [implied[1]]: true }) : NO_PROPERTIES;
  const material = identifier || String(value);
  return { value, id: value, tileset: "", class: identifier, properties, material, figures: [] };
}
