import { expect, test } from "vitest";
import { loadMap, parseMap } from "../../src/maps/index.ts";
import { intGrid, level, project } from "./ldtk.js";
import { contentOf, failure } from "./tmx.js";

const originsOf = (map) => map.tileLayers.map(({ lattice }) => [lattice.x, lattice.y]);
const floor = [intGrid([[1, 1]])];

test("IntGrid layers come level by level, with local cells at their world position", () => {
  const layers = [
    { __identifier: "Things", __type: "Entities" },
    intGrid([[0, 1]], { __identifier: "Grass", __gridSize: 8, __pxTotalOffsetX: 4 }),
    intGrid([[1, 0]], { __identifier: "WALLS", __gridSize: 24 }),
  ];
  const map = parseMap(project([level("A", layers, { worldX: 256, worldY: -128 }), level("B", floor)]));
  expect(map.tileLayers.map((layer) => [layer.level, layer.name])).toEqual([
    ["A", "Grass"],
    ["A", "WALLS"],
    ["B", "Collisions"],
  ]);
  expect(map.tileLayers[0].lattice).toEqual({ x: 260, y: -128, columnStep: [8, 0], rowStep: [0, 8] });
  expect([...map.tileLayers[0].tiles()]).toMatchObject([{ column: 1, row: 0, material: "dirt" }]);
  expect(map.tileWidth).toBe(24);
});

test("values are materials, and their identifiers are classes", () => {
  const names = ["dirt", null, "Water", "ladders", "oneWay", "One_Way_Platform", "waterfall"];
  const [{ tileOf }] = parseMap(project([level("A", [intGrid([[1, 30]])])], {}, names)).tileLayers;
  expect(names.map((_, index) => tileOf(index + 1).class || null)).toEqual(names);
  expect([2, 3, 30, 31, 0].map((value) => tileOf(value)?.material)).toEqual(["2", "Water", "30", undefined, undefined]);
});

test.each([
  [
    "LinearHorizontal",
    [
      [0, 0],
      [32, 0],
      [64, 0],
    ],
  ],
  [
    "LinearVertical",
    [
      [0, 0],
      [0, 16],
      [0, 32],
    ],
  ],
])("levels in a %s layout touch", (worldLayout, origins) => {
  const levels = ["A", "B", "C"].map((name) => level(name, floor, { worldX: -1, worldY: -1 }));
  expect(originsOf(parseMap(project(levels, { worldLayout })))).toEqual(origins);
});

test("a typed project needs no layout, definitions or uids", () => {
  const layers = [intGrid([[1, 0]], { layerDefUid: undefined, __type: "intgrid" })];
  const placed = parseMap({ levels: [level("A", layers, { worldX: 64, worldY: 16 })] });
  expect(originsOf(placed)).toEqual([[64, 16]]);
  expect([...placed.tileLayers[0].tiles()]).toMatchObject([{ column: 0, material: "1" }]);

  const defs = { layers: [{ identifier: "Collisions", intGridValues: [{ value: 1, identifier: "rock" }] }] };
  const inRow = parseMap({ defs, levels: [{ pxWid: 32, layerInstances: layers }, { layerInstances: layers }] });
  expect(originsOf(inRow).flat()).toEqual([0, 0, 32, 0]);
  expect(inRow.tileLayers[1].tileOf(1).material).toBe("rock");
});

test("each world and depth is a plane", () => {
  const worlds = [
    {
      identifier: "Over",
      worldLayout: "Free",
      levels: [level("A", floor), level("B", floor), level("C", floor, { worldDepth: -1 })],
    },
    { identifier: "Under", worldLayout: "LinearVertical", levels: [level("D", floor)] },
  ];
  const map = parseMap(project([], { worldLayout: null, worlds }));
  expect(map.tileLayers.map((layer) => layer.plane)).toEqual([
    "Over, depth 0",
    "Over, depth 0",
    "Over, depth -1",
    "Under, depth 0",
  ]);
});

test("levels in separate files give the same map", async () => {
  const levels = Array.from({ length: 40 }, (_, index) => level(`L${index}`, floor, { worldX: index * 32 }));
  const stubs = levels.map((entry) => ({
    ...entry,
    layerInstances: null,
    externalRelPath: `game/${entry.identifier}.ldtkl`,
  }));
  const files = new Map(levels.map((entry) => [`maps/game/${entry.identifier}.ldtkl`, JSON.stringify(entry)]));
  files.set("maps/game.ldtk", project(stubs));
  const load = () => loadMap("maps/game.ldtk", { read: async (path) => files.get(path) });
  expect(contentOf(await load())).toEqual(contentOf(parseMap(project(levels))));
  files.delete("maps/game/L7.ldtkl");
  expect(await failure(load)).toMatch(/missing-file .*level "L7": cannot read maps\/game\/L7\.ldtkl/);
});

test("the cell list of old versions counts values from 0", () => {
  const old = project([
    level("A", [
      intGrid(
        [
          [0, 0],
          [0, 0],
        ],
        { intGridCsv: undefined, intGrid: [{ coordId: 3, v: 0 }] },
      ),
    ]),
  ]);
  old.defs.layers[0].intGridValues = [{ identifier: "rock" }];
  expect([...parseMap(old).tileLayers[0].tiles()]).toMatchObject([{ column: 1, row: 1, material: "rock" }]);
});

test.each([
  [{ intGridCsv: [1] }, /invalid-map map, level "A", layer "Collisions": the data has 1 cells, but 2×1 needs 2/],
  [{ intGridCsv: [1, 65_536] }, /cell \(1, 0\) must be a whole number from 0 to 65535, not 65536/],
  [{ intGridCsv: [null, 1] }, /cell \(0, 0\)/],
  [{ __cWid: 60_000, __cHei: 60_000 }, /limit-exceeded .*layer "Collisions"/],
  [{ __gridSize: 0 }, /__gridSize must be/],
  [{ layerDefUid: 5, __identifier: "Other" }, /no definition/],
  [{ __type: "Grid" }, /__type must be one of/],
])("a layer with %j is refused", (fields, message) => {
  expect(failure(() => parseMap(project([level("A", [intGrid([[1, 1]], fields)])])))).toMatch(message);
});

test("a level file alone is refused, since it lacks the names of its values", () => {
  expect(failure(() => parseMap(level("A", floor)))).toMatch(/load the \.ldtk project/);
});
