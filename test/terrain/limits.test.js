// Each of the terrain's limits, just under and just over.

import { expect, test } from "vitest";
import { speckle } from "../../bench/lib/generators.js";
import { createTerrain, mergeRects } from "../../src/index.ts";
import { errorOf, gridOf, infiniteMap, objectMap, properties, shapedTile, tiledMap } from "./support.js";

const FAR = 2 ** 30;
const rectangle = (columns, rows) => ({ x: 0, y: 0, width: columns * 16, height: rows * 16 });
const withObjects = (...objects) => createTerrain(objectMap(objects));
const withObjectAt = (x) =>
  createTerrain(
    tiledMap({
      tilewidth: 1,
      tileheight: 1,
      layers: [{ name: "Collision", objects: [{ x, y: 0, width: 1, height: 1 }] }],
    }),
  );
const withTileReach = (cells) =>
  createTerrain(
    tiledMap({ tiles: [shapedTile(0, rectangle(1 + cells, 1))], layers: [{ name: "Collision", data: [1] }] }),
  );
/** A star of 1,000 points crosses itself 1,000 × (`turns` − 1) times. */
const withStar = (turns) => {
  const angles = Array.from({ length: 1000 }, (_, at) => (2 * Math.PI * turns * at) / 1000);
  return withObjects({
    x: 0,
    y: 0,
    polygon: angles.map((angle) => ({ x: 9000 * Math.cos(angle), y: 9000 * Math.sin(angle) })),
  });
};
const withTileMeters = (meters) => createTerrain(gridOf("#"), { tileSize: meters, pixelsPerMeter: 1 });

test.each(
  [
    ["an object's side", (side) => withObjects(rectangle(side, 1)), 65_535, 65_536],
    ["an object's area", (rows) => withObjects(rectangle(8192, rows)), 8192, 8193],
    ["an object's distance", withObjectAt, FAR - 1, FAR],
    ["a fill's side", (side) => createTerrain(infiniteMap()).fill(0, 0, side, 1, 1), 65_535, 65_536],
    ["a fill's area", (rows) => createTerrain(infiniteMap()).fill(0, 0, 8192, rows, 0), 8192, 8193],
    ["a cell's distance", (column) => createTerrain(infiniteMap(column)), FAR - 1, FAR],
    ["a cell's distance to the left", (column) => createTerrain(infiniteMap(column)), -FAR, -FAR - 1],
    ["an edit's distance", (row) => createTerrain(infiniteMap()).setTile(0, row, 1), FAR - 1, FAR, "invalid-argument"],
    ["a tile's reach", withTileReach, 256, 257],
    ["a figure's crossings", withStar, 11, 13],
    ["a small tile", withTileMeters, 0.01, 0.0099, "invalid-option"],
    ["a large tile", withTileMeters, 1e6, 1e6 + 1, "invalid-option"],
    ["nearestFree's box", (side) => createTerrain(gridOf("#")).nearestFree(0, 0, side, 1), 4096, 4097],
  ].map(([name, attempt, under, over, code = "limit-exceeded"]) => ({ name, attempt, under, over, code })),
)("$name", ({ attempt, under, over, code }) => {
  expect(() => attempt(under)).not.toThrow();
  expect(errorOf(() => attempt(over)).code).toBe(code);
});

test("the farthest cell has exact shapes and queries", () => {
  const terrain = createTerrain(infiniteMap(FAR - 1, -FAR));
  expect(terrain.shapes().map(({ points }) => points)).toEqual([
    [FAR - 1, -FAR, FAR, -FAR, FAR, 1 - FAR, FAR - 1, 1 - FAR],
  ]);
  expect(terrain.tileAt(FAR - 0.5, -FAR, [0, -1])).toMatchObject({ column: FAR - 1, row: -FAR });
  expect(terrain.platformAt(FAR - 0.5, -FAR - 9)).toMatchObject({ left: FAR - 1, right: FAR });
});

test.runIf(process.env.TILEWELD_LONG)("objects may touch 2^22 chunks in sum, and no more", () => {
  const large = Array.from({ length: 249 }, () => rectangle(8192, 8192));
  // Each touches 130² chunks, so 248 would fit.
  expect(errorOf(() => withObjects(...large)).message).toMatch(/object 249 .* over 4194304 chunks/);
});

test.runIf(process.env.TILEWELD_LONG)("65,535 tiles and materials fit, and an edit past either changes nothing", () => {
  const data = Array.from({ length: 256 * 256 }, (_, at) => at);
  const tilesets = [{ firstgid: 1, name: "set", tilewidth: 16, tileheight: 16, tilecount: 70_000, columns: 8 }];
  const map = tiledMap({ width: 256, height: 256, tilesets, layers: [{ name: "Collision", data }] });
  for (const [materialOf, count] of [
    [({ id }) => `m${id}`, 65_535],
    [({ id }) => (id < 65_535 ? "old" : "new"), 1],
  ]) {
    const terrain = createTerrain(map, { materialOf });
    expect(errorOf(() => terrain.setTile(0, 0, 65_536)).code).toBe("limit-exceeded");
    expect([terrain.materials.size, terrain.isSolid(0.5, 0.5)]).toEqual([count, false]);
  }
});

test("an edit with a tile past a limit adds no material", () => {
  const tiles = [{ ...shapedTile(1, rectangle(300, 1)), properties: properties({ friction: 0 }) }];
  const terrain = createTerrain(tiledMap({ tiles, layers: [{ name: "Collision", data: [1] }] }));
  expect(errorOf(() => terrain.setTile(0, 0, 2)).code).toBe("limit-exceeded");
  expect([...terrain.materials.keys()]).toEqual(["solid"]);
});

test.runIf(process.env.TILEWELD_LONG)(
  "boxes are the fewest up to 2^23 cells, and the fast ones on larger speckle",
  () => {
    for (const [height, strategy] of [
      [2048, "fewest"],
      [2049, "fast"],
    ]) {
      const grid = speckle(4096, height);
      expect(createTerrain(grid, { solids: "boxes" }).shapes().length).toBe(mergeRects(grid, { strategy }).count);
    }
  },
);
