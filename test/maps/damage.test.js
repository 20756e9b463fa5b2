// Damage to what cannot collide is reported; damage to what may collide is an error.

import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { parseMap } from "../../src/maps/index.ts";
import { element, failure, layer, parseWith, polygon, properties, tileset, tmx } from "./tmx.js";

const floor = layer("Collision", [[1, 1]]);
const cutOff = (name) => element("layer", { name, width: 2, height: 1 }, element("data", { encoding: "csv" }, "1"));
const things = (...objects) => element("objectgroup", { name: "Things" }, ...objects);

test("damaged art fails only when its cells are asked for, and each time", () => {
  const map = parseMap(tmx({}, tileset(), cutOff("Art"), floor));
  expect(createTerrain(map).report.tiles).toBe(2);
  for (const ask of [(art) => art.blocks, (art) => art.toGrid(), (art) => art.tiles()]) {
    expect(failure(() => ask(map.tileLayers[0]))).toMatch(/invalid-map .*"Art": the data has 1 cells/);
  }
  expect(failure(() => createTerrain(map, { layers: "Art" }))).toMatch(/invalid-map .*"Art"/);
});

test("a damaged layer is an error where some tile collides by itself, or no layer is marked", () => {
  const marked = tileset({}, element("tile", { id: 3 }, properties({ collides: true })));
  expect(failure(() => createTerrain(parseMap(tmx({}, marked, cutOff("Art"), floor))))).toMatch(/invalid-map .*"Art"/);
  expect(failure(() => parseMap(tmx({}, tileset(), cutOff("Art"))))).toMatch(/invalid-map .*"Art"/);
});

test("a tile that is gone from a layer named as art is a warning, also where no layer is marked", () => {
  const map = parseMap(tmx({}, tileset(), layer("Background", [[999, 1]]), layer("Ground", [[1, 1]])));
  expect(map.warnings).toEqual([expect.stringMatching(/"Background".*GID 999/)]);
  expect(createTerrain(map).report.tiles).toBe(2);
  expect(failure(() => parseMap(tmx({}, tileset(), layer("Ground", [[999, 1]]))))).toMatch(/GID 999/);
});

test("a layer without data is empty, unless it is the collision", () => {
  const map = parseMap(tmx({}, tileset(), floor, element("layer", { name: "New" })));
  expect([...map.tileLayers[1].toGrid().cells]).toEqual([0, 0, 0, 0]);
  expect(map.warnings).toEqual([expect.stringMatching(/"New": the layer has no data/)]);
  expect(failure(() => parseMap(tmx({}, element("layer", { name: "Collision" }))))).toMatch(/has 0 cells/);
});

test.each([
  [element("object", { id: 4, name: "spawn", x: "nan", y: "inf" }), /object "spawn": x must be a number/],
  [element("object", { id: 4, name: "spawn", x: "1,5", width: 3, height: 3 }), /x must be a number.*"1,5"/],
  [polygon("0,0 1 2,2", { id: 4, name: "spawn" }), /point #2: y is missing/],
])("an object with damaged geometry %# keeps its name and has no shape", (object, message) => {
  const map = parseMap(tmx({}, tileset(), floor, things(object)));
  const unreadable = expect.stringMatching(message);
  expect(map.objectLayers[0].objects).toMatchObject([{ id: 4, name: "spawn", figures: [], unreadable }]);
  expect(map.warnings).toEqual([unreadable]);
  expect(createTerrain(map).report.tiles).toBe(2);
  expect(failure(() => createTerrain(map, { layers: "Things" }))).toMatch(message);
});

test.each([2, 99])("a marker with the stale GID %i keeps its place", (gid) => {
  const marker = things(element("object", { name: "spawn", gid, x: 8, y: 24 }));
  const map = parseMap(tmx({}, tileset({ firstgid: 5 }), layer("Art", [[5]]), marker));
  expect(map.objectLayers[0].objects).toMatchObject([{ name: "spawn", x: 8, y: 24 }]);
  expect(map.warnings).toEqual([expect.stringMatching(`no tileset has a tile for GID ${gid}`)]);
});

test("a missing tileset is a warning where only art uses it, and a damaged one is an error", () => {
  const content = tmx({}, tileset(), element("tileset", { firstgid: 9, source: "b.tsx" }), floor, layer("Art", [[9]]));
  expect(parseWith(content).warnings).toEqual([expect.stringMatching(/cannot read b\.tsx/)]);
  expect(failure(() => parseWith(content, { "b.tsx": "<tileset" }))).toMatch(/invalid-map b\.tsx.*"Art"/);
});
