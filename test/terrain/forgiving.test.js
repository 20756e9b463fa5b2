// Drawings that are a fraction of a pixel off, and what a game needs of them.

import { expect, test } from "vitest";
import { caves } from "../../bench/lib/generators.js";
import { createTerrain } from "../../src/index.ts";
import {
  areaOf,
  expectJoined,
  expectLegal,
  filledAt,
  gridOf,
  objectMap,
  pairs,
  polygonHolds,
  properties,
  seeded,
  segmentsOf,
  shapedTile,
  tiledMap,
} from "./support.js";

const BOXES = { solids: "boxes" };
const rowOf = (count, shape, rest) =>
  tiledMap({
    width: count,
    tiles: [{ ...shapedTile(0, shape), ...rest }],
    layers: [{ name: "Collision", data: new Array(count).fill(1) }],
  });

test.each([0.18, 0.6, 0.95, -0.25])(
  "a floor of tiles whose box starts at x = %f is one chain and one platform",
  (x) => {
    const terrain = createTerrain(rowOf(40, { x, width: 16 - x, height: 16 }));
    expect(terrain.shapes().map(({ loop, points }) => [loop, points.length])).toEqual([[true, 8]]);
    expect(terrain.platforms()).toHaveLength(1);
    expect(createTerrain(rowOf(40, { x, width: 16 - x, height: 16 }), BOXES).shapes()).toHaveLength(1);
  },
);

test.each([0, 0.3, 0.5])("a whole pixel between tiles whose box starts at x = %f stays", (x) => {
  expect(createTerrain(rowOf(5, { x, width: 15, height: 16 })).shapes()).toHaveLength(5);
});

test("with tiles under 8 px, an eighth of a tile is the limit", () => {
  const loopsWith = (gap) => {
    const objects = [0, 10 + gap].map((x) => ({ x: x + 1, y: 1, width: 10, height: 10 }));
    return createTerrain(tiledMap({ tilewidth: 4, tileheight: 4, layers: [{ name: "Collision", objects }] })).shapes()
      .length;
  };
  expect([0.45, 0.5].map(loopsWith)).toEqual([1, 2]);
});

test("one-way tops that miss each other by under a pixel are one chain with no step", () => {
  const oneWay = properties({ oneWay: true });
  const objects = [
    [0, 32],
    [32.6, 32.7],
    [64.2, 31.9],
  ].map(([x, y]) => ({ x, y, width: 32, height: 4, properties: oneWay }));
  const terrain = createTerrain(objectMap(objects));
  expect([terrain.shapes().length, terrain.platforms().length]).toEqual([1, 1]);
  for (const [x0, y0, x1, y1] of segmentsOf(terrain.shapes())) expect(Math.abs(y1 - y0) / (x1 - x0)).toBeLessThan(0.1);
});

test("a ramp that ends just under a plateau leads onto it, as one platform", () => {
  const objects = [
    { x: 0, y: 64, width: 200, height: 16 },
    { x: 0, y: 0, polygon: pairs([80, 64, 112.24, 48.23, 112, 64]) },
    { x: 112, y: 48, width: 88, height: 16 },
  ];
  expect(createTerrain(objectMap(objects)).platforms()).toMatchObject([{ left: 0, right: 12.5 }]);
});

test("an ellipse that grazes a chunk border has no gap", () => {
  const objects = [{ x: 511.996, y: 510.883, width: 32.311, height: 8.402, ellipse: true }];
  const shapes = createTerrain(
    tiledMap({ tilewidth: 8, tileheight: 8, layers: [{ name: "Colliders", objects }] }),
  ).shapes();
  expectJoined(shapes);
  expectLegal(shapes);
  expect(areaOf(shapes) / ((Math.PI * 32.311 * 8.402) / 256)).toBeCloseTo(1, 1.5);
});

test("over a smoothed step, the chain, the platform, rays and points give one height", () => {
  const terrain = createTerrain(
    objectMap([
      { x: 8, y: 8, width: 64, height: 16 },
      { x: 72, y: 8.25, width: 64, height: 16 },
    ]),
  );
  const segments = segmentsOf(terrain.shapes());
  for (let x = 0.55; x < 8.5; x += 0.1) {
    const [x0, y0, x1, y1] = segments.find(([from, , to]) => from <= x && x < to);
    const height = y0 + ((x - x0) * (y1 - y0)) / (x1 - x0);
    expect(terrain.platformAt(x, 0).y).toBeCloseTo(height, 9);
    expect(terrain.raycast(x, 0, x, 2).y).toBeCloseTo(height, 9);
    expect([terrain.isSolid(x, height - 1e-6), terrain.isSolid(x, height + 1e-6)]).toEqual([false, true]);
  }
  // The ramp is a tile long, so the rest of both floors stays as drawn.
  expect([terrain.platformAt(4, 0).y, terrain.platformAt(6, 0).y]).toEqual([0.5, 8.25 / 16]);
});

test("corners that almost touch are joined, so that no ray slips between them", () => {
  const terrain = createTerrain(
    objectMap([
      { x: 8, y: 8, width: 16, height: 16 },
      { x: 24.4, y: 24.4, width: 16, height: 16 },
    ]),
  );
  expect(terrain.raycast(32.2 / 16, 16.2 / 16, 16.2 / 16, 32.2 / 16)).toBeDefined();
});

test("a polygon that crosses itself at a chunk corner is filled by the even-odd rule, once", () => {
  const points = [64, 16, 80, 32, 32, 0, 32, 32, 0, 32, 0, 48];
  const shapes = createTerrain(objectMap([{ x: 992, y: 992, polygon: pairs(points) }]), BOXES).shapes();
  const random = seeded(1);
  const wrong = Array.from({ length: 4000 }, () => [random() * 80, random() * 48]).filter(
    ([x, y]) => filledAt(shapes, 62 + x / 16, 62 + y / 16).length !== Number(polygonHolds(points, x, y)),
  );
  // Only what is narrower than a pixel may differ.
  expect(wrong.length).toBeLessThan(8);
});

test("a spike too thin for any polygon keeps its length when filled", () => {
  const spike = { x: 0, y: 0, polygon: pairs([0, 32, 15, 32, 16, 8, 16.9, 32, 32, 32, 32, 48, 0, 48]) };
  const shapes = createTerrain(objectMap([spike]), { ...BOXES, pixelsPerMeter: 100 }).shapes();
  expectLegal(shapes);
  for (let y = 9; y < 48; y++) expect(filledAt(shapes, 0.1599, y / 100 + 1e-4).length).toBeGreaterThan(0);
});

test.each([1, 16, 100])(
  "a contact a hundredth of a tile off a face finds its tile at %i pixels a metre",
  (pixelsPerMeter) => {
    const terrain = createTerrain(gridOf("12"), { tileSize: 16, pixelsPerMeter });
    const tile = 16 / pixelsPerMeter;
    expect(terrain.tileAt(1.5 * tile, -0.01 * tile, [0, -1])).toMatchObject({ column: 1, material: "2" });
  },
);

test("a contact with the floor at the foot of a wall is with the floor", () => {
  expect(createTerrain(gridOf(".2/11")).tileAt(1, 0.99, [0, -1])).toMatchObject({ column: 0, row: 1 });
});

test("from inside the map, nearestFree leaves it only if nothing fits", () => {
  const terrain = createTerrain(gridOf("11111/111.1/11111"));
  const { x, y } = terrain.nearestFree(0.9, 1.5, 0.8, 0.8);
  expect([x, y].map((value) => Number(value.toFixed(9)))).toEqual([3.4, 1.5]);
  expect(terrain.nearestFree(0.9, 1.5, 2, 2)).toEqual({ x: -1, y: 1.5 });

  const cave = createTerrain(caves(256));
  const outside = cave.nearestFree(128, 100, 40, 40);
  expect(cave.isFree(outside.x, outside.y, 40, 40)).toBe(true);
  expect(outside.y).toBeLessThan(0);
});

test("an edit among trees replaces only the chains beside it", () => {
  const data = Array.from({ length: 64 * 64 }, (_, at) => Number(at % 3 === 0 && (at >> 6) % 2 === 0));
  const tiles = [shapedTile(0, { x: -1, y: -1, width: 18, height: 18, ellipse: true })];
  const terrain = createTerrain(tiledMap({ width: 64, height: 64, tiles, layers: [{ name: "Collision", data }] }));
  const before = new Set(terrain.shapes());
  terrain.setTile(30, 31, 1);
  expect(terrain.shapes().filter((shape) => !before.has(shape))).toHaveLength(1);
});

test("a lobe too thin for Box2D is left out of both forms, and reported", () => {
  const map = objectMap([{ x: 0, y: 0, polygon: pairs([0, 0, 32, 16, 96, 16.05, 96, 16, 32, 16, 0, 32]) }]);
  for (const terrain of [createTerrain(map), createTerrain(map, BOXES)]) {
    expect(terrain.report.dropped).toMatchObject([{ reason: "a part of it is too thin for Box2D" }]);
    expect(areaOf(terrain.shapes())).toBe(2);
  }
});

test("one-way tops that overlap by under a pixel leave no side that faces down", () => {
  const top = (...points) => ({ x: 0, y: 0, polyline: pairs(points), properties: properties({ oneWay: true }) });
  const valley = [top(8, 8, 16, 16), top(15.6, 16.3, 23.6, 8.3)];
  const fork = [top(0, 16, 16, 16), top(15.6, 16.3, 32, 16.3), top(0, 24, 15.6, 16.3)];
  for (const objects of [valley, fork]) {
    const sides = segmentsOf(createTerrain(objectMap(objects)).shapes());
    expect(sides.length).toBeGreaterThan(1);
    expect(sides.filter(([x0, , x1]) => x1 < x0)).toEqual([]);
  }
});
