// Small Tiled files for tests.

import { parseMap } from "../../src/maps/index.ts";

export const [H, V, D, HEX] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];

export function element(name, attributes = {}, ...children) {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const head = [name, ...pairs.map(([key, value]) => `${key}="${value}"`)].join(" ");
  return children.length > 0 ? `<${head}>\n${children.flat().join("\n")}\n</${name}>` : `<${head}/>`;
}

export function tmx(attributes, ...children) {
  const defaults = { orientation: "orthogonal", width: 2, height: 2, tilewidth: 16, tileheight: 16 };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("map", { ...defaults, ...attributes }, ...children)}\n`;
}

export function tileset(attributes, ...children) {
  const defaults = { firstgid: 1, name: "tiles", tilewidth: 16, tileheight: 16, tilecount: 8 };
  return element("tileset", { ...defaults, ...attributes }, ...children);
}

export function shapedTile(id, ...objects) {
  return element("tile", { id }, element("objectgroup", {}, ...objects));
}

export function polygon(points, attributes = {}) {
  return element("object", attributes, element("polygon", { points }));
}

export function properties(values) {
  const typeOf = (value) => ({ boolean: "bool", number: "float" })[typeof value];
  const list = Object.entries(values).map(([name, value]) => element("property", { name, type: typeOf(value), value }));
  return element("properties", {}, list);
}

export function csvData(rows) {
  return element("data", { encoding: "csv" }, rows.map((row) => row.join(",")).join(",\n"));
}

export function layer(name, rows, attributes = {}, ...children) {
  const size = { width: rows[0].length, height: rows.length };
  return element("layer", { name, ...size, ...attributes }, ...children, csvData(rows));
}

export function chunk(x, y, rows) {
  return element("chunk", { x, y, width: rows[0].length, height: rows.length }, rows.flat().join(","));
}

export function infiniteLayer(name, ...chunks) {
  return element("layer", { name, width: 16, height: 16 }, element("data", { encoding: "csv" }, ...chunks));
}

/** The fields of a Tiled JSON map around `layers`. */
export function tmj(layers, fields = {}) {
  const tilesets = [{ firstgid: 1, name: "tiles", tilewidth: 16, tileheight: 16, tilecount: 8 }];
  return { orientation: "orthogonal", width: 2, height: 2, tilewidth: 16, tileheight: 16, tilesets, layers, ...fields };
}

/** Parses `content` as level.tmx, with `files` beside it. */
export function parseWith(content, files = {}, options = {}) {
  return parseMap(content, { path: "level.tmx", read: (path) => files[path], ...options });
}

/** The code and message of what `action` throws or rejects with, to match against. */
export function failure(action) {
  const text = (error) => `${error.name} ${error.code} ${error.message}`;
  try {
    const result = action();
    return result instanceof Promise ? result.then(() => "no error", text) : "no error";
  } catch (error) {
    return text(error);
  }
}

/** A map as plain data, to compare with another. */
export function contentOf(map) {
  return {
    cell: [map.tileWidth, map.tileHeight],
    tileLayers: map.tileLayers.map(({ tileOf, tiles, toGrid, describedTiles, blocks, ...rest }) => ({
      ...rest,
      tiles: [...tiles()],
    })),
    objectLayers: map.objectLayers,
  };
}
