// Small maps drawn as pictures, and what a terrain makes of them.

import { expect } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { parseMap } from "../../src/maps/index.ts";

const TYPES = { boolean: "bool", number: "float", string: "string" };
const listed = (values = {}) =>
  Object.entries(values).map(([name, value]) => ({ name, type: TYPES[typeof value], value }));
const rowsOf = (picture) => picture.split("/");
/** "." is empty, "#" is 1 and a digit is itself. */
const cellsOf = (picture) => [...rowsOf(picture).join("")].map((mark) => (mark === "#" ? 1 : Number(mark) || 0));

export const tiles = (name, picture, { properties, ...fields } = {}) => ({
  name,
  picture,
  properties: listed(properties),
  ...fields,
});
export const objects = (name, ...list) => ({ type: "objectgroup", name, objects: list });

/** A rectangle, in tiles. */
export function box(column, row, width = 1, height = 1, { properties, ...fields } = {}) {
  return {
    x: column * 16,
    y: row * 16,
    width: width * 16,
    height: height * 16,
    properties: listed(properties),
    ...fields,
  };
}

/** A tile object that stands in a cell. */
export const sprite = (gid, column, row, fields) => box(column, row + 1, 1, 1, { gid, ...fields });

/** A Tiled map. `described` is keyed by the digit in the pictures: `{ type, properties, shapes }`. */
export function tiled(layers, described = {}, fields = {}) {
  const rows = rowsOf(layers.find((layer) => layer.picture)?.picture ?? "....");
  const size = { width: rows[0].length, height: rows.length };
  const tileList = Object.entries(described).map(([digit, { type, properties, shapes }]) => ({
    id: digit - 1,
    type,
    properties: listed(properties),
    ...(shapes && { objectgroup: { type: "objectgroup", objects: shapes } }),
  }));
  let id = 0;
  return parseMap({
    orientation: "orthogonal",
    ...fields,
    ...size,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, name: "set", tilewidth: 16, tileheight: 16, tilecount: 9, columns: 3, tiles: tileList }],
    layers: layers.map(({ picture, ...layer }) =>
      picture
        ? { type: "tilelayer", ...size, data: cellsOf(picture), ...layer }
        : { ...layer, objects: layer.objects.map((object) => ({ id: ++id, ...object })) },
    ),
  });
}

/** A tile whose collision shape fills it. */
export const SHAPED = { shapes: [box(0, 0)] };

/** An LDtk level. Each IntGrid is `name: [picture, ...values]`, and a value is "identifier" or "group/identifier". */
export function ldtk(intGrids, { instances = [], tilesets = [] } = {}) {
  const entries = Object.entries(intGrids);
  const rows = rowsOf(entries[0][1][0]);
  const size = { __cWid: rows[0].length, __cHei: rows.length, __gridSize: 16 };
  const layers = entries.map(([identifier, [, ...values]], uid) => ({
    uid,
    identifier,
    intGridValuesGroups: values.map((value, at) => ({ uid: at + 1, identifier: value.split("/").at(-2) ?? null })),
    intGridValues: values.map((value, at) => ({
      value: at + 1,
      identifier: value.split("/").at(-1) || null,
      groupUid: at + 1,
    })),
  }));
  const layerInstances = [
    ...entries.map(([name, [picture]], uid) => ({
      __identifier: name,
      __type: "IntGrid",
      layerDefUid: uid,
      intGridCsv: cellsOf(picture),
    })),
    ...instances,
  ].map((instance) => ({ ...size, ...instance }));
  const level = {
    identifier: "A",
    worldX: 0,
    worldY: 0,
    pxWid: size.__cWid * 16,
    pxHei: size.__cHei * 16,
    layerInstances,
  };
  return parseMap({ worldLayout: "Free", defaultGridSize: 16, defs: { layers, tilesets }, levels: [level] });
}

/** The terrain in the manner of `like`: # solid, X solid hazard, - one-way, ~ sensor, H ladder, ^ hazard. */
export function pictureOf(terrain, like) {
  const markAt = (column, row) => {
    const material = terrain.materials.get(terrain.tileAt(column + 0.5, row + 0.9)?.material);
    if (!material) return ".";
    if (material.sensor) return material.ladder ? "H" : material.hazard ? "^" : "~";
    return material.oneWay ? "-" : material.hazard ? "X" : "#";
  };
  return rowsOf(like)
    .map((marks, row) => [...marks].map((_, column) => markAt(column, row)).join(""))
    .join("/");
}

export function expectPicture(map, picture, options) {
  const terrain = createTerrain(map, options);
  expect(pictureOf(terrain, picture)).toBe(picture);
  return terrain;
}

export function refusalOf(map, options) {
  try {
    createTerrain(map, options);
  } catch (error) {
    expect(error.name, error.stack).toBe("TileweldError");
    return error;
  }
  throw new Error("the map was not refused");
}
