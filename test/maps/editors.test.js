// What the editors leave out of a file, or write otherwise than they show it. One pixel is one metre.

import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { loadMap, parseMap } from "../../src/maps/index.ts";
import { refusalOf } from "../rules/support.js";
import { intGrid, level, project } from "./ldtk.js";
import { chunk, element, failure, infiniteLayer, layer, parseWith, tileset, tmj, tmx } from "./tmx.js";

const filled = (width, height) => Array(height).fill(Array(width).fill(1));
const rectangleOf = ({ x, y, width, height }) => [x, y, width, height];
const boxesOf = (map, options) =>
  createTerrain(map, { solids: "boxes", pixelsPerMeter: 1, ...options })
    .shapes()
    .map(rectangleOf);

test.each([
  ["orthogonal", [0, 48], [100, 0, 1024, 256]],
  ["orthogonal", [-32, 0], [-412, 0, 768, 256]],
  ["isometric", [0, 16], [132, 0, 384, 384]],
])("an infinite %s map with chunks at columns %j is a level as large as they are", (orientation, columns, box) => {
  const layers = columns.map((column) => infiniteLayer("Collision", chunk(column, 0, filled(16, 16))));
  const files = { "a.tmx": tmx({ orientation, infinite: 1, width: 30, height: 20 }, tileset(), layers) };
  expect(parseWith({ maps: [{ fileName: "a.tmx", x: 100 }] }, files).levels.map(rectangleOf)).toEqual([box]);
});

describe("a property whose type is a class", () => {
  const member = (name, value, propertyType) => ({ name, value, propertyType });
  const propertyTypes = [
    {
      name: "Enemy",
      members: [member("speed", 2), member("armor", { front: 9 }, "Armor"), member("hat", {}, "Armor")],
    },
    { name: "Armor", members: [member("front", 1), member("back", 1)] },
  ];
  const parse = (content, types = propertyTypes) =>
    parseWith(content, { p: { propertyTypes: types } }, { project: "p" });
  const plain = { speed: 2, armor: { front: 9, back: 1 }, hat: { front: 1, back: 1 } };

  test("has the members that were not set, in classes within it and in lists too", () => {
    const typed = (tag, name, propertytype, ...members) =>
      element(tag, { name, type: "class", propertytype }, element("properties", {}, members));
    const back = element("property", { name: "back", type: "int", value: 5 });
    const inXml = element(
      "properties",
      {},
      typed("property", "boss", "Enemy", typed("property", "armor", "Armor", back)),
      element("property", { name: "wave", type: "list" }, typed("item", undefined, "Enemy")),
    );
    const inJson = [
      { name: "boss", type: "class", propertytype: "Enemy", value: { armor: { back: 5 } } },
      { name: "wave", type: "list", value: [{ type: "class", propertytype: "Enemy", value: {} }] },
    ];
    const objects = element("objectgroup", {}, inXml, element("object", {}, inXml));
    const map = parse(tmx({}, inXml, tileset({}, element("tile", { id: 0 }, inXml)), layer("Art", [[1]]), objects));
    const [things] = map.objectLayers;
    const owners = [
      map,
      map.tileLayers[0].tileOf(1),
      things,
      things.objects[0],
      parse(tmj([], { properties: inJson })),
    ];
    // As in Tiled, a member that is set replaces its default whole, and is filled in from its own class.
    const expected = { boss: { ...plain, armor: { front: 1, back: 5 } }, wave: [plain] };
    for (const { properties } of owners) expect(properties).toEqual(expected);
  });

  test("may not hold itself", () => {
    const types = [{ name: "Loop", members: [member("next", {}, "Loop")] }];
    expect(failure(() => parse(tmj([]), types))).toMatch(/limit-exceeded p: 101 levels of nesting/);
  });
});

describe("LDtk's Tiled export", () => {
  const files = Object.fromEntries([..."abc"].map((name) => [name, tmx({}, layer("Collision", filled(2, 2)))]));
  const worldAt = (places, more) =>
    parseWith({ maps: places.map(([x, y], at) => ({ fileName: "abc"[at], x, y, ...more })) }, files);
  const row = (...xs) => xs.map((x) => [x, 0]);

  test.each([
    ["a row", row(0, 80, 160), [0, 0, 96, 32]],
    ["a column", row(0, 80).map((place) => place.reverse()), [0, 0, 32, 64]],
    ["levels that end inside a cell", row(0, 72), [0, 0, 56, 32]],
  ])("of %s has no pits, and says that it closed them", (_, places, box) => {
    const map = worldAt(places);
    const terrain = createTerrain(map, { pixelsPerMeter: 1 });
    const [{ points }, ...others] = terrain.shapes();
    const along = (axis) => Math.max(...points.filter((_, at) => at % 2 === axis));
    expect([[0, 0, along(0), along(1)], others]).toEqual([box, []]);
    expect(map.warnings).toEqual([expect.stringContaining("linear layout")]);
  });

  test.each([[row(0, 80), { width: 32 }], [row(0, 80, 112)], [row(0, 64)], [row(16, 96)]])(
    "is not what a world with maps at %j is",
    (places, more) => {
      const map = worldAt(places, more);
      expect([map.levels.map(({ x, y }) => [x, y]), map.warnings]).toEqual([places, []]);
    },
  );
});

test.each([
  [32, {}, 0, [32, 32, 32, 32]],
  [32, {}, 1, [16, 32, 32, 32]],
  [32, { tilePivotX: 0.5, tilePivotY: 1 }, 0, [24, 16, 32, 32]],
  [8, {}, 2, [32, 40, 8, 8]],
])("a tagged LDtk tile of %i px on a 16 px layer with %j and flips %i is %j", (tileGridSize, pivot, f, box) => {
  const tilesets = [{ uid: 9, tileGridSize, enumTags: [{ enumValueId: "Rock", tileIds: [0] }] }];
  const gridTiles = [0, 1].map((t) => ({ px: [32 + 48 * t, 32], t, f }));
  const tiles = intGrid(filled(8, 8), { __identifier: "Props", __type: "Tiles", __tilesetDefUid: 9, gridTiles });
  const defs = { tilesets, layers: [{ uid: 1, ...pivot }] };
  const map = parseMap(project([level("A", [tiles], { pxWid: 128, pxHei: 128 })], { defs }));
  expect(boxesOf(map, { rules: [{ tag: "Rock", is: "solid" }] })).toEqual([box]);
});

test.each([
  [70, 700, 420, 70],
  [70, 700, 256, 70],
  [70, 1000, 1000, 70, /67 to 71 px/],
  [70, 256, 256, 64, /4×4 cells may each be 64 to 85 px, and are taken to be 64/],
  [16, 256, 256, 16],
  [32, 256, 256, 32],
  [16, 150, 100, 16, /15 to 16 px/],
  [18, 1000, 500, 18],
])("LDtk's simplified export of a %i px grid in a %i×%i level gives %i", (grid, width, height, size, warning) => {
  const files = { "Walls.csv": filled(Math.ceil(width / grid), Math.ceil(height / grid)).join("\n") };
  const map = parseWith({ identifier: "A", width, height, entities: {} }, files, { list: () => ["Walls.csv"] });
  expect([map.tileWidth, map.warnings]).toEqual([size, warning ? [expect.stringMatching(warning)] : []]);
});

test("an LDtk entity's Points lead to their places in the world, in any level", () => {
  const fieldInstances = [
    { __identifier: "home", __value: { cy: 0, cx: 1 } },
    { __identifier: "patrol", __value: [{ cx: 0, cy: 1 }, null] },
  ];
  const entityInstances = [{ __identifier: "Mob", px: [0, 0], fieldInstances }];
  const mobs = { __type: "Entities", __gridSize: 8, __pxTotalOffsetY: 2, entityInstances };
  const levels = [level("A", [intGrid([[1, 1]])]), level("B", [mobs])];
  const terrain = createTerrain(parseMap(project(levels, { worldLayout: "LinearHorizontal" })), { pixelsPerMeter: 2 });
  const { home, patrol } = terrain.findObject("Mob").properties;
  expect(JSON.stringify([home, patrol])).toBe('[{"cx":1,"cy":0},[{"cx":0,"cy":1},null]]');
  expect([patrol[0].x, patrol[0].y]).toEqual([36, 14]);
  expect(terrain.toWorld(home.x, home.y)).toEqual({ x: 22, y: 3 });
});

test.each(["a-b", -3, 1.5])("an object whose id is %j gets an unused one, with a warning", (id) => {
  const markers = element("objectgroup", {}, element("object", { id, x: 8 }), element("object", { id: 4 }));
  const map = parseMap(tmx({}, layer("Collision", [[1]]), markers));
  expect(map.objectLayers[0].objects).toMatchObject([{ id: 5, x: 8 }, { id: 4 }]);
  expect(map.warnings).toEqual([expect.stringContaining(`id must be a whole number from 0 up, not "${id}"`)]);
});

describe("a world's pattern, beside a file with a long name", () => {
  const files = { "ow_3_-2.tmj": tmj([]), [`${"a".repeat(80)}.json`]: {} };
  const worldOf = (regexp) => parseWith({ patterns: [{ regexp }] }, files, { list: () => Object.keys(files) });

  test.each([
    "(a+)+$",
    "(a|a)*b",
    "(?:a{1,9}){9}b",
    `${".*".repeat(12)}b`,
    `${"a?".repeat(40)}b`,
    `${"(?:a|a)".repeat(40)}b`,
  ])("%s is refused", (regexp) =>
    expect(failure(() => worldOf(regexp))).toMatch(/limit-exceeded .*pattern #1: regexp could take too long/),
  );

  test.each([
    "ow_(\\d+)_(-?\\d+)\\.tmj",
    ".*_(-?[0-9]+)_(-?\\d{1,3}).*\\.(?:tmx|tmj|json)$",
    "^[()+a-z]+_(\\d)_(.*)\\.tmj",
  ])("%s is run", (regexp) => expect(worldOf(regexp).levels).toMatchObject([{ x: 3, y: -2 }]));
});

describe("files that are missing", () => {
  const sets = Array.from({ length: 8 }, (_, at) => element("tileset", { firstgid: 1 + at, source: `set${at}.tsx` }));
  const page = () => new Response("<!doctype html>\n<title>Game</title>");

  test("are called so where a server answers with its page", async () => {
    expect(await failure(() => loadMap("a.tmx", { read: page }))).toMatch(/missing-file .*a\.tmx: the file is missing/);
    const content = tmx({}, tileset({ firstgid: 2 }), sets[0], layer("Collision", [[2]]), layer("Art", [[1]]));
    const map = await loadMap("a.tmx", { read: (path) => (path === "a.tmx" ? content : page()) });
    expect(map.warnings).toEqual([expect.stringContaining("set0.tsx: the file is missing")]);
  });

  const names = [..."01234567"].map((at) => `set${at}.tsx`);
  test.each([
    ["tilesets", tmx({}, sets, layer("Collision", [[3]]))],
    [
      "templates",
      tmx(
        {},
        element(
          "objectgroup",
          {},
          names.map((template) => element("object", { template })),
        ),
      ),
    ],
    ["a world's maps", { maps: names.map((fileName) => ({ fileName })) }],
    ["LDtk's levels", project(names.map((externalRelPath) => level("A", null, { externalRelPath })))],
  ])("are all named, once each: %s", async (_, content) => {
    const read = (path) => (path === "level.tmx" ? content : undefined);
    for (const message of [failure(() => parseWith(content)), await failure(() => loadMap("level.tmx", { read }))]) {
      expect(message).toContain("missing-file");
      expect(message.match(/set\d\.tsx/g).sort()).toEqual(names);
    }
  });
});

test.each([
  ["a.json", "", /a\.json: the file is empty/],
  ["a.json", '{"compressionlevel": -1, "hei', /a\.json: the JSON is cut off or damaged/],
  ["a.ldtkl", JSON.stringify(level("A", [])), /a\.ldtkl: this is one level; load the \.ldtk project/],
])("%s with %j is refused for what it is", async (path, content, message) => {
  expect(await failure(() => loadMap(path, { read: () => content }))).toMatch(message);
});

describe("loadMap imports what a map needs", () => {
  const values = tileset({ name: "IntGrid" }, element("image", { source: "IntGrid.intgrid.png" }));
  const files = {
    "hex.tmx": tmx({ orientation: "hexagonal", hexsidelength: 8 }, tileset(), layer("Collision", filled(2, 2))),
    "export.tmx": tmx({}, values, layer("IntGrid", [[1, 1, 2]])),
    "hex.world": { maps: [{ fileName: "hex.tmx" }] },
    "export.world": { maps: [{ fileName: "export.tmx" }] },
  };
  const read = (path) => files[path];

  test.each(["hex.tmx", "hex.world"])("the layout of %s", async (path) => {
    expect((await loadMap(path, { read })).tileLayers[0].lattice.stagger).toMatchObject({ axis: "y", shift: 8 });
  });

  test.each(["export.tmx", "export.world"])("LDtk's reading of the values in %s", async (path) => {
    const map = await loadMap(path, { read });
    const { suggestions } = refusalOf(map);
    const reports = suggestions.map((options) => createTerrain(map, options).report);
    expect(reports.map(({ tiles }) => tiles)).toEqual([2, 3]);
    expect(reports.flatMap(({ warnings }) => warnings)).toEqual([]);
  });
});
