import { markOfLayer } from "../../terrain/read/marks.ts";
import type { CellBlock, Layer, MapObject, ObjectLayer, Tile, TileLayer, TileMap } from "../../terrain/tile-map.ts";
import { Fields } from "../fields.ts";
import type { Files } from "../files.ts";
import { checkDepth, checkMapSize } from "../limits.ts";
import { emptyMap } from "../plain.ts";
import { mergeProperties, NO_PROPERTIES } from "../properties.ts";
import { cachedTiles, GID_MASK, once, tileLayer } from "../tile-layer.ts";
import { cellName, type DeclaredBlock, declaredBlocks, decodeBlock } from "./cells.ts";
import type { GidTable } from "./gids.ts";
import { Library, type TileReference } from "./library.ts";
import { figuresInCell, figuresOfTileObject, flipOfUnitSquare } from "./placement.ts";
import { type Projection, readProjection } from "./projection.ts";
import { type ClassDefaults, readClassDefaults, readProperties } from "./properties.ts";
import { anchoring, figuresOfObject } from "./shapes.ts";
import type { TileDefinition } from "./tileset.ts";
import { inSequence, transformFigure, transformPoints, translation } from "./transform.ts";

const LAYER_TYPES = ["tilelayer", "objectgroup", "group", "imagelayer"] as const;

/** A layer with what it inherits from its groups. */
interface FlatLayer {
  readonly type: (typeof LAYER_TYPES)[number];
  readonly fields: Fields;
  readonly layer: Layer;
  readonly offsetX: number;
  readonly offsetY: number;
}

interface Context {
  readonly projection: Projection;
  readonly library: Library;
  readonly table: GidTable;
  readonly infinite: boolean;
  tileOf(value: number): Tile | undefined;
  describedTiles(): readonly Tile[];
  /** Whether collision may depend on the tiles of this layer. */
  needsTiles(layer: Layer): boolean;
}

/** Reads a map in the records of Tiled's JSON format. `project` gives the defaults of classes. */
export function readTiled(map: Fields, files: Files, project?: Fields): TileMap {
  checkIsMap(map);
  const projection = readProjection(map);
  const classDefaults = readClassDefaults(project);
  const layers = flatten(map, undefined, classDefaults, 0);
  const ofType = (type: FlatLayer["type"]) => layers.filter((flat) => flat.type === type);
  const declared = ofType("tilelayer").map((flat) => ({
    flat,
    fields: flat.fields,
    blocks: declaredBlocks(flat.fields, map),
  }));
  checkMapSize(declared);

  const library = new Library(files, classDefaults);
  const tilesets = map.children("tilesets", "tileset");
  // A generated map may have no tileset. Every GID is then a plain tile, the size of a cell.
  const plain = { firstgid: 1, tilewidth: projection.cell.width, tileheight: projection.cell.height };
  const table = library.tableOf(tilesets.length > 0 ? tilesets : [new Fields(plain, map.file)]);
  const hasMarkedLayer = layers.some(({ layer }) => markOfLayer(layer));
  const tileOf = tilesOf(table, projection);
  const context: Context = {
    projection,
    library,
    table,
    infinite: map.flag("infinite"),
    tileOf,
    describedTiles: once(() => table.describedGids().flatMap((gid) => tileOf(gid) ?? [])),
    needsTiles: (layer) => markOfLayer(layer) ?? !hasMarkedLayer,
  };
  return {
    ...emptyMap(map.file),
    properties: mergeProperties(classDefaults(map.string("class")), readProperties(map)),
    tileWidth: projection.cell.width,
    tileHeight: projection.cell.height,
    tileLayers: declared.map(({ flat, blocks }) => readTileLayer(flat, blocks, context)),
    objectLayers: ofType("objectgroup").map((flat) => readObjectLayer(flat, context)),
  };
}

function checkIsMap(document: Fields): void {
  const { type } = document.record;
  if (type === "tileset" || type === "template") throw document.invalid(`this is a ${type}; load a map that uses it`);
  if (type === "world") throw document.invalid("this is a world; load the maps that it lists");
  if (type === "map" || document.has("layers")) return;
  // Phaser's cache entry, or a module.
  const wrapper = document.has("format") && document.has("data") ? "data" : document.has("default") && "default";
  throw document.invalid(wrapper ? `the map is inside this object; pass its .${wrapper}` : "not a Tiled or LDtk map");
}

/** The tile and object layers under `parent`, in document order. */
function flatten(parent: Fields, group: FlatLayer | undefined, defaults: ClassDefaults, depth: number): FlatLayer[] {
  checkDepth(depth, parent.file);
  return parent.children("layers", "layer").flatMap((fields) => {
    if (!fields.has("type")) throw fields.wrong("type", "a kind of layer");
    const type = fields.choice("type", LAYER_TYPES);
    if (type === "imagelayer") return [];
    const [name, className] = [fields.string("name"), fields.string("class")];
    const own = mergeProperties(defaults(className), readProperties(fields));
    const hasParallax = fields.numberOr("parallaxx", 1) !== 1 || fields.numberOr("parallaxy", 1) !== 1;
    const flat: FlatLayer = {
      type,
      fields,
      layer: {
        name,
        path: group ? `${group.layer.path}/${name}` : name,
        kind: type === "objectgroup" ? "objects" : "tiles",
        class: className,
        properties: mergeProperties(group?.layer.properties ?? NO_PROPERTIES, own),
        visible: (group?.layer.visible ?? true) && fields.flag("visible", true),
        opacity: (group?.layer.opacity ?? 1) * fields.numberOr("opacity", 1),
        ...((group?.layer.parallax || hasParallax) && { parallax: true }),
      },
      offsetX: (group?.offsetX ?? 0) + fields.number("offsetx", 0),
      offsetY: (group?.offsetY ?? 0) + fields.number("offsety", 0),
    };
    return type === "group" ? flatten(fields, flat, defaults, depth + 1) : [flat];
  });
}

/** Outside `readTiled`, so that a finished map does not keep the parsed files alive. */
function tilesOf(table: GidTable, projection: Projection): (value: number) => Tile | undefined {
  const tileOf = cachedTiles((value) => {
    const definition = table.definitionOf(value & GID_MASK);
    return definition && tileFor(definition, value, projection);
  });
  // `gid | 0x80000000` is negative in JavaScript.
  return (value) => (value >>> 0 === value || (value | 0) === value ? tileOf(value >>> 0) : undefined);
}

function tileFor(definition: TileDefinition, value: number, projection: Projection): Tile {
  const { id, tileset, properties, animated, unreadable } = definition;
  const figures = figuresInCell(definition, value, projection);
  const flip = flipOfUnitSquare(value, projection);
  const tile = { value, id, tileset: tileset.name, class: definition.class, properties, figures, flip };
  return { ...tile, ...(animated && { animated }), ...(unreadable && { unreadable }) };
}

function readTileLayer(flat: FlatLayer, declared: readonly DeclaredBlock[], context: Context): TileLayer {
  const { fields, layer } = flat;
  const { lattice } = context.projection;
  const needed = context.needsTiles(layer);
  const blocks = declared.map((block): CellBlock => {
    const { column, row, width, height } = block;
    const values = decodeBlock(block, fields);
    const hasLargeValues = checkGids(
      values,
      context.table,
      needed,
      (index) => `${fields.place}, ${cellName(block, index)}`,
    );
    return { column, row, width, height, values, hasLargeValues };
  });
  const hasSize = !context.infinite && declared[0]?.fields === fields;
  const size = hasSize ? { width: blocks[0].width, height: blocks[0].height } : undefined;
  const moved = { ...lattice, x: lattice.x + flat.offsetX, y: lattice.y + flat.offsetY };
  const { tileOf, describedTiles } = context;
  return tileLayer(layer, { lattice: moved, size, decode: () => blocks, tileOf, describedTiles }, fields.place);
}

/** Also empties the cells that have nothing but flip bits. Returns whether any value needs more than 16 bits. */
function checkGids(values: Uint32Array, table: GidTable, needed: boolean, placeOf: (index: number) => string): boolean {
  const sure = Math.min(table.surelyTilesBelow(), 2 ** 16);
  let hasLargeValues = false;
  let checked = 0;
  for (let index = 0; index < values.length; index++) {
    if (values[index] < sure) continue;
    const gid = values[index] & GID_MASK;
    if (gid === 0) values[index] = 0;
    else if (gid >= sure && gid !== checked) {
      if (!table.holds(gid)) table.admit(gid, needed, placeOf.bind(undefined, index));
      checked = gid;
    }
    hasLargeValues ||= values[index] >= 2 ** 16;
  }
  return hasLargeValues;
}

function readObjectLayer({ fields, layer, offsetX, offsetY }: FlatLayer, context: Context): ObjectLayer {
  const { library, projection } = context;
  const view = inSequence(projection.objectsToMap, translation(offsetX, offsetY));
  const needed = context.needsTiles(layer);
  const objects = fields.children("objects", "object").map((object): MapObject => {
    const { record, tile: reference } = library.instanceOf(object, context.table);
    const definition = reference && definitionFor(reference, needed, object);
    const className = record.class || definition?.class || "";
    const inherited = mergeProperties(library.classDefaults(className), definition?.properties ?? NO_PROPERTIES);
    const properties = mergeProperties(inherited, record.properties);
    const id = object.integer("id", 0, 0);
    const [x, y] = transformPoints([record.x, record.y], view);
    const { name, rotation, visible } = record;
    const [width, height] = [
      record.width || (definition?.size.width ?? 0),
      record.height || (definition?.size.height ?? 0),
    ];
    const placed = { id, name, class: className, properties, x, y, width, height, rotation, visible };
    if (!definition) return { ...placed, figures: figuresOfObject(record, view) };

    const anchor = anchoring(record, view);
    const figures = figuresOfTileObject(record, definition, reference.value, projection).map((figure) =>
      transformFigure(figure, anchor),
    );
    const tile = tileOfObject(reference, definition, context);
    return { ...placed, tile, figures };
  });
  return Object.assign(layer, { objects });
}

function definitionFor({ value, table }: TileReference, needed: boolean, object: Fields): TileDefinition | undefined {
  const gid = value & GID_MASK;
  if (gid !== 0 && !table.holds(gid)) table.admit(gid, needed, () => object.place);
  return table.definitionOf(gid);
}

/** A template numbers tiles by its own tileset. Where the map lacks that one, no cell value stands for the tile. */
function tileOfObject({ value }: TileReference, definition: TileDefinition, context: Context): Tile {
  const gid = context.table.gidOf(definition);
  const tile = gid === 0 ? undefined : context.tileOf((value & ~GID_MASK) | gid);
  return tile ?? { ...tileFor(definition, value, context.projection), value: 0 };
}
