import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { loadMap, parseMap } from "../../src/maps/index.ts";
import { element, failure, layer, properties, tileset, tmj, tmx } from "./tmx.js";

/** 32×16 px, with a floor and one object. */
function room(firstgid = 1) {
  const door = element("objectgroup", {}, element("object", { id: 1, x: 4, y: 2 }));
  const tiles = element("tileset", { firstgid, source: "tiles.tsx" });
  return tmx({ height: 1 }, properties({ firstgid }), tiles, layer("Collision", [[firstgid, firstgid]]), door);
}

const rooms = {
  "tiles.tsx": tileset(),
  "x-1_y0.tmx": room(),
  "x0_y0.tmx": room(50),
  "x0_y0.tmx.bak": "",
  "notes.tmx": "",
};
const listed = {
  type: "world",
  maps: [
    { fileName: "x-1_y0.tmx", x: -32, y: 8 },
    { fileName: "x0_y0.tmx", x: 0, y: 8 },
  ],
};
const patterned = {
  type: "world",
  patterns: [{ regexp: "x(-?\\d+)_y(\\d+)\\.tmx", multiplierX: 32, multiplierY: 16, offsetY: 8 }],
};
const parseWorld = (world, files = rooms) =>
  parseMap(world, { read: (path) => files[path], list: () => Object.keys(files) });
const loopsOf = (map, options) =>
  createTerrain(map, { pixelsPerMeter: 1, ...options })
    .shapes()
    .map(({ points }) => points.toSorted((a, b) => a - b));

test.each([
  ["a list", listed],
  ["a pattern", patterned],
])("a world by %s is levels without a seam", async (_, world) => {
  const folder = mkdtempSync(join(tmpdir(), "tileweld-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = { ...rooms, "game.world": JSON.stringify(world) };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const reads = [];
  const read = async (path) => reads.push(path) && files[path];

  for (const map of [
    parseWorld(world),
    await loadMap(join(folder, "game.world")),
    await loadMap(pathToFileURL(join(folder, "game.world"))),
    await loadMap("game.world", { read, list: async () => Object.keys(files) }),
  ]) {
    expect(map.levels).toEqual([
      { name: "x-1_y0", x: -32, y: 8, width: 32, height: 16, properties: { firstgid: 1 } },
      { name: "x0_y0", x: 0, y: 8, width: 32, height: 16, properties: { firstgid: 50 } },
    ]);
    expect(map.objectLayers.flatMap(({ objects }) => objects)).toMatchObject([
      { id: "x-1_y0#1", x: -28, y: 10 },
      { id: "x0_y0#1", x: 4, y: 10 },
    ]);
    expect(loopsOf(map)).toEqual([[-32, -32, 8, 8, 24, 24, 32, 32]]);
    expect(loopsOf(map, { level: "x0_y0" })).toEqual([[0, 0, 8, 8, 24, 24, 32, 32]]);
  }
  expect(reads.sort()).toEqual(["game.world", "tiles.tsx", "x-1_y0.tmx", "x0_y0.tmx"]);
});

test("maps of one name in two folders go by their paths, and a map listed twice is one level", () => {
  const files = { "a/room.tmj": tmj([]), "b/room.tmj": tmj([]), "hall.tmj": tmj([]) };
  const maps = [...Object.keys(files), "hall.tmj"].map((fileName) => ({ fileName }));
  expect(parseWorld({ maps }, files).levels.map(({ name }) => name)).toEqual(["a/room.tmj", "b/room.tmj", "hall"]);
});

test("LDtk's export of a linear layout stands side by side", () => {
  const maps = listed.maps.map(({ fileName }) => ({ fileName, x: -1, y: -1 }));
  expect(loopsOf(parseWorld({ maps }))).toEqual([[0, 0, 0, 0, 16, 16, 64, 64]]);
});

test.each([
  [{ orientation: "isometric" }, [80, 40]],
  [{ orientation: "staggered" }, [112, 24]],
  [{ orientation: "hexagonal", staggeraxis: "x", hexsidelength: 16 }, [80, 40]],
])("a level of %j has the size of its cells", (fields, [width, height]) => {
  const files = { "a.tmj": tmj([], { width: 3, height: 2, tilewidth: 32, ...fields }) };
  expect(parseWorld({ maps: [{ fileName: "a.tmj" }] }, files).levels).toMatchObject([{ width, height }]);
});

test.each([
  [{ maps: [{ fileName: "gone.tmx" }] }, /missing-file .*map #1: cannot read gone\.tmx/],
  [{ maps: [{ x: 0 }] }, /map #1: fileName is missing/],
  [{ maps: [{ fileName: "tiles.tsx" }] }, /tiles\.tsx: this is a tileset/],
  [{ maps: [{ fileName: "self.world" }] }, /a world holds only maps/],
  [{ patterns: [{ regexp: "(" }] }, /invalid-map .*pattern #1: Invalid regular expression/],
  [{ patterns: [{ regexp: "x(\\d)" }] }, /must capture two numbers.*"x0_y0\.tmx"/],
  [{ patterns: [{ regexp: "z(\\d)(\\d)" }] }, /no file beside it matches/],
])("refusal %# names the cause", (world, message) => {
  expect(failure(() => parseWorld(world, { ...rooms, "self.world": { type: "world" } }))).toMatch(message);
});

test("patterns need a folder that can be listed", async () => {
  expect(await failure(() => loadMap("a.world", { read: () => patterned }))).toMatch(/missing-file .*\{ list \}/);
  const list = () => Promise.reject(new Error("offline"));
  expect(await failure(() => loadMap("w/a.world", { read: () => patterned, list }))).toMatch(
    /missing-file .*w\/: offline/,
  );
});

test("the limit on cells counts the whole world", () => {
  const art = { type: "tilelayer", name: "Art", width: 8192, height: 8192, data: [] };
  const large = tmj([art, { type: "objectgroup", name: "Collision" }]);
  const files = { a: large, b: large, c: large };
  const maps = Object.keys(files).map((fileName) => ({ fileName }));
  expect(failure(() => parseWorld({ maps }, files))).toMatch(/limit-exceeded c, layer "Art"/);
});
