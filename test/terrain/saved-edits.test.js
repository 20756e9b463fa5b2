import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { parseMap } from "../../src/maps/index.ts";
import { errorOf, gridOf, objectMap, patchyGrid, properties, seeded, tiledMap } from "./support.js";

const FLIPPED = 2 ** 31;

/** A world of two rooms, each with two layers of one name, water and a door. */
function rooms(options, lastTile = 1) {
  const layers = [
    { type: "tilelayer", name: "Collision", data: [0, 0, 0, 1, 1, lastTile] },
    { type: "tilelayer", name: "Collision", data: [0, 0, 2, 0, 0, 0] },
    { type: "tilelayer", name: "Water", data: [3, 0, 0, 0, 0, 0], properties: properties({ sensor: true }) },
  ].map((layer) => ({ ...layer, width: 3, height: 2 }));
  const doors = { type: "objectgroup", name: "Colliders", objects: [{ id: 7, x: 16, y: 0, width: 8, height: 16 }] };
  const room = {
    ...{ orientation: "orthogonal", width: 3, height: 2, tilewidth: 16, tileheight: 16, layers: [...layers, doors] },
    tilesets: [{ firstgid: 1, name: "set", tilewidth: 16, tileheight: 16, tilecount: 8, columns: 8 }],
  };
  const maps = ["hall", "cellar"].map((name, at) => ({ fileName: `${name}.tmj`, x: 48 * at, y: 0 }));
  return createTerrain(parseMap({ type: "world", maps }, { read: () => JSON.stringify(room) }), options);
}

function editedRooms() {
  const terrain = rooms();
  terrain.fill(1, 1, 4, 1, 0);
  terrain.setTile(5, 0, FLIPPED + 4);
  terrain.fill(0, 1, 2, 1, 3, "Water");
  terrain.setObjectEnabled("cellar#7", false);
  return terrain;
}

// Players keep these. If this fails, their saves no longer open: the format or a checksum needs a new number.
test("format 1 is pinned", () => {
  const pinned = JSON.parse(readFileSync("test/terrain/fixtures/saved-edits-1.json", "utf8"));
  const [edited, restored] = [editedRooms(), rooms()];
  expect(edited.saveEdits()).toEqual(pinned);
  restored.restoreEdits(pinned);
  expect(restored.shapes()).toEqual(edited.shapes());
  expect([restored.getTile(5, 0), restored.isObjectEnabled("cellar#7")]).toEqual([FLIPPED + 4, false]);
});

test("a save opens in other units and with its keys in another order", () => {
  const reorder = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const terrain = rooms({ yAxis: "up", pixelsPerMeter: 4, solids: "boxes", origin: { x: 9, y: 9 } });
  terrain.restoreEdits(JSON.parse(JSON.stringify(editedRooms().saveEdits()), reorder));
  expect(terrain.saveEdits()).toEqual(editedRooms().saveEdits());
});

test("a save holds the map's values, whatever order the terrain met them in", () => {
  const [first, second] = [
    [900, 7],
    [7, 900],
  ].map((values) => {
    const terrain = createTerrain(gridOf("#."));
    for (const value of values) terrain.setTile(0, 0, value);
    terrain.fill(0, 0, 2, 1, 900);
    return terrain.saveEdits();
  });
  expect(first).toEqual(second);
  expect(first.layers).toEqual([{ path: "", cells: [[0, 0, 2, 1, 900]] }]);
});

test("a save grows with the edits, and not with the map or its roughness", () => {
  const sizeOn = (side) => {
    const terrain = createTerrain(patchyGrid(seeded(1), side, side, [1, 2, 3]));
    terrain.fill(10, 10, 100, 100, 0);
    for (let dig = 0; dig < 1000; dig++) terrain.setTile(120, 120, dig % 9);
    return JSON.stringify(terrain.saveEdits()).length;
  };
  expect(Math.max(sizeOn(128), sizeOn(600))).toBeLessThan(400);
});

function expectRefused(terrain, saved, message) {
  const [shapes, before, heard] = [terrain.shapes(), terrain.saveEdits(), []];
  const stop = terrain.onChange((change) => heard.push(change));
  const error = errorOf(() => terrain.restoreEdits(saved));
  expect([error.code, error.message]).toEqual(["invalid-argument", expect.stringMatching(message)]);
  expect([terrain.shapes(), terrain.saveEdits(), heard]).toEqual([shapes, before, []]);
  stop();
}

test("a save of another map is refused", () => {
  const box = (x) => createTerrain(objectMap([{ x, y: 0, width: 8, height: 8 }]));
  const tile = (value) => createTerrain(tiledMap({ width: 2, layers: [{ name: "Collision", data: [value, value] }] }));
  for (const [one, other] of [
    [editedRooms(), rooms({}, 2)],
    [editedRooms(), rooms({ level: "hall" })],
    [createTerrain(gridOf("####")), createTerrain(gridOf("##/##"))],
    [box(0), box(16)],
    [tile(1), tile(FLIPPED + 1)],
  ]) {
    expectRefused(other, one.saveEdits(), /saved on another map/);
  }
});

test("newer data and what is no save are refused", () => {
  const saved = editedRooms().saveEdits();
  expectRefused(rooms(), { ...saved, format: 2 }, /have format 2; this version reads format 1/);
  for (const wrong of [undefined, null, 1, [], {}, JSON.stringify(saved)]) {
    expectRefused(rooms(), wrong, /takes a result of saveEdits/);
  }
});

test("a save with any one value changed or missing is refused", () => {
  const saved = editedRooms().saveEdits();
  const terrain = rooms();
  terrain.setTile(0, 1, 0);
  const pathsIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  for (const path of pathsIn(saved)) {
    for (const damage of [undefined, null, "x", [], {}, -1, 0.5, 1e9, (old) => old + 1]) {
      const copy = structuredClone(saved);
      const [owner, key] = [path.slice(0, -1).reduce((value, step) => value[step], copy), path.at(-1)];
      if (damage === undefined && Array.isArray(owner)) owner.splice(key, 1);
      else owner[key] = typeof damage === "function" ? damage(owner[key]) : damage;
      expect(errorOf(() => terrain.restoreEdits(copy)).message, `${path}`).toMatch(/^restoreEdits: /);
    }
  }
  expect(terrain.saveEdits().layers).toEqual([{ path: "Collision", level: "hall", cells: [[0, 1, 1, 1, 0]] }]);
  expectRefused(terrain, { ...saved, disabled: [] }, /damaged: they do not match their checksum/);
});
