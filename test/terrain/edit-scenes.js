// Maps of each kind as plain arrays. An edit is made on the arrays by its rule, and a new map is written from them.

import { parseMap } from "tileweld/maps";
import { patchyGrid, properties, shapedTile } from "./support.js";

const FLIPPED = 2 ** 31;
const corners = (...points) => ({ polygon: points.map(([x, y]) => ({ x, y })) });
const TILES = [
  { id: 1, type: "ice", properties: properties({ friction: 0.02 }) },
  shapedTile(2, corners([0, 16], [16, 0], [16, 16])),
];

/** `left` and `top` are in the terrain's cells. */
function layerOf(random, path, values, { left = 0, top = 0, width, height, level }) {
  const { cells } = patchyGrid(random, width, height, values);
  return {
    path,
    level,
    left,
    top,
    width,
    height,
    values,
    cells: Array.from(cells, (cell) => (random() < 0.1 ? 0 : cell)),
  };
}

function doorsOf(random, idOf, left = 0) {
  return Array.from({ length: 4 }, (_, at) => ({
    id: idOf(at + 1),
    number: at + 1,
    class: at % 2 ? "door" : "zone",
    ...{
      x: left + 4 * random.int(40),
      y: 4 * random.int(40),
      width: 8 + 4 * random.int(20),
      height: 8 + 4 * random.int(9),
    },
  }));
}

const DOOR_RULES = [
  { class: "door", is: "solid" },
  { class: "zone", is: "sensor" },
];
const LAYER_RULES = [
  { layer: "Ground", is: "solid" },
  { layer: "Water", is: "sensor" },
];

function tiledJson(layers, objects, rest) {
  const tileLayers = layers.map(({ path, width, height, cells }) => ({
    type: "tilelayer",
    name: path,
    ...(rest?.infinite ? { chunks: [{ x: 0, y: 0, width, height, data: cells }] } : { width, height, data: cells }),
  }));
  const things = objects.map(({ number, class: type, x, y, width, height }) => ({
    id: number,
    type,
    x,
    y,
    width,
    height,
  }));
  return {
    ...{ type: "map", orientation: "orthogonal", width: layers[0].width, height: layers[0].height },
    ...{
      tilewidth: 16,
      tileheight: 16,
      layers: [...tileLayers, { type: "objectgroup", name: "Things", objects: things }],
    },
    tilesets: [{ firstgid: 1, name: "set", tilewidth: 16, tileheight: 16, tilecount: 8, columns: 8, tiles: TILES }],
    ...rest,
  };
}

function tiled(rest, size, values) {
  return (random) => {
    const layers = [
      { ...layerOf(random, "Ground", [1, 1, 2], size), values },
      layerOf(random, "Water", [1, 5], size),
      layerOf(random, "Ledges", [6], size),
    ];
    return {
      layers,
      objects: doorsOf(random, (number) => number, 880),
      options: { rules: [...LAYER_RULES, { layer: "Ledges", is: "oneWay" }, ...DOOR_RULES] },
      source: (objects) => parseMap(tiledJson(layers, objects, rest)),
    };
  };
}

/** Six levels of two layers, which tile a rectangle whose first level is not at its corner. */
function world(random, idOf) {
  const levels = [1, 0, 2, 3, 4, 5].map((at) => ({
    ...{ level: `L${at}`, left: 34 * ((at % 3) - 1), top: 7 * Math.floor(at / 3), width: 34, height: 7 },
  }));
  return {
    levels,
    layers: levels.flatMap((level) => [layerOf(random, "Ground", [1, 2], level), layerOf(random, "Water", [1], level)]),
    objects: levels
      .slice(0, 2)
      .flatMap(({ level }) => doorsOf(random, idOf(level)).map((door) => ({ ...door, level }))),
    options: { rules: [...LAYER_RULES, ...DOOR_RULES] },
  };
}

const inLevel = (items, name) => items.filter(({ level }) => level === name);

function ldtk(random) {
  const scene = world(random, (level) => (number) => `iid-${level}-${number}`);
  const intGridValues = [1, 2].map((value) => ({ value, identifier: `v${value}` }));
  const instancesOf = (level, objects) => [
    {
      ...{ __identifier: "Things", __type: "Entities", __cWid: 34, __cHei: 7, __gridSize: 16 },
      entityInstances: inLevel(objects, level).map(({ id, x, y, width, height, ...door }) => ({
        ...{ __identifier: door.class, iid: id, px: [x, y], width, height },
      })),
    },
    ...inLevel(scene.layers, level).map(({ path, cells }) => ({
      ...{ __identifier: path, __type: "IntGrid", __cWid: 34, __cHei: 7, __gridSize: 16, intGridCsv: cells },
    })),
  ];
  // LDtk lists the topmost layer first, so Ground is on top here.
  const source = (objects) =>
    parseMap({
      ...{ jsonVersion: "1.5.3", worldLayout: "Free" },
      defs: { layers: ["Ground", "Water"].map((identifier, at) => ({ uid: at + 1, identifier, intGridValues })) },
      levels: scene.levels.map(({ level, left, top }) => ({
        ...{ identifier: level, worldX: 16 * left, worldY: 16 * top, pxWid: 16 * 34, pxHei: 16 * 7 },
        layerInstances: instancesOf(level, objects),
      })),
    });
  return { ...scene, source };
}

function tiledWorld(random) {
  const scene = world(random, (level) => (number) => `${level}#${number}`);
  const maps = scene.levels.map(({ level, left, top }) => ({ fileName: `${level}.tmj`, x: 16 * left, y: 16 * top }));
  const read = (objects) => (path) => {
    const level = path.replace(".tmj", "");
    return JSON.stringify(tiledJson(inLevel(scene.layers, level), inLevel(objects, level)));
  };
  return { ...scene, source: (objects) => parseMap({ type: "world", maps }, { read: read(objects) }) };
}

function matrix(write) {
  return (random) => {
    const layer = layerOf(random, undefined, [1, 2, 3, 4, 5], { width: 70, height: 68 });
    const materials = { 3: { oneWay: true }, 4: { sensor: true }, 5: { shape: "slopeUp", madeOf: "1" } };
    return { layers: [layer], objects: [], options: { materials }, source: () => write(layer) };
  };
}

const csvOf = ({ width, height, cells }) =>
  Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width).join()).join("\n");

export const SCENES = {
  Tiled: tiled({}, { width: 70, height: 12 }, [1, 2, 3, FLIPPED + 3]),
  "infinite Tiled": tiled({ infinite: true }, { width: 70, height: 8 }, [1, 2, 3]),
  isometric: tiled({ orientation: "isometric", tilewidth: 32 }, { width: 66, height: 3 }, [1, 2]),
  "LDtk world": ldtk,
  "Tiled world": tiledWorld,
  grid: matrix(({ width, height, cells }) => ({ width, height, cells: cells.slice() })),
  CSV: matrix((layer) => parseMap(csvOf(layer))),
};

/** Each cell of a rectangle that a layer has, as an index into its cells. */
export function indicesIn(layer, column, row, width, height) {
  const indices = [];
  for (let y = Math.max(row, layer.top); y < Math.min(row + height, layer.top + layer.height); y++) {
    for (let x = Math.max(column, layer.left); x < Math.min(column + width, layer.left + layer.width); x++) {
      indices.push((y - layer.top) * layer.width + x - layer.left);
    }
  }
  return indices;
}
