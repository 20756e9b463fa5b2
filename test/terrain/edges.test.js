import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { gridOf, infiniteMap, objectMap, pairs, patchyGrid, properties, seeded, segmentsOf } from "./support.js";

const materials = { 2: { shape: "slopeUp", madeOf: "1" }, 3: { oneWay: true }, 4: { sensor: true } };
const rowsOf = (edges) => edges.map(({ x0, y0, x1, y1, material }) => [x0, y0, x1, y1, material.name]);

test.each([
  ["down", [1]],
  ["down", [1, 1, 2, 3]],
  ["up", [1, 1, 2, 3]],
])("with y %s and the values %j, edgesIn lists the chains' segments that touch a region", (yAxis, values) => {
  const random = seeded(7);
  const terrain = createTerrain(patchyGrid(random, 80, 80, values), { materials, yAxis });
  const below = (count) => Math.floor(random() * count);
  let listed = 0;
  for (let round = 0; round < 20; round++) {
    terrain.fill(58 + below(10), 58 + below(10), 2, 2, round % 2);
    const [x, y, width, height] = [52 + below(13), (yAxis === "up" ? -76 : 52) + below(13), below(13), below(13)];
    const touches = (from, to, start, size) => Math.max(from, to) >= start && Math.min(from, to) <= start + size;
    const expected = segmentsOf(terrain.shapes()).filter(
      ([x0, y0, x1, y1]) => touches(x0, x1, x, width) && touches(y0, y1, y, height),
    );
    expect(rowsOf(terrain.edgesIn({ x, y, width, height })).sort()).toEqual(expected.sort());
    listed += expected.length;
  }
  expect(listed).toBeGreaterThan(50);
});

test("only an edge with no solid behind it is a line", () => {
  const everywhere = { x: -9, y: -9, width: 20, height: 20 };
  const linesOf = (terrain) => rowsOf(terrain.edgesIn(everywhere).filter(({ line }) => line));
  expect(linesOf(createTerrain(gridOf("1.3"), { materials }))).toEqual([[2, 0, 3, 0, "3"]]);
  const pole = createTerrain(objectMap([{ x: 16, y: 0, polyline: pairs([0, 0, 0, 32]) }]));
  expect(linesOf(pole).map((row) => row.slice(0, 4))).toEqual(
    expect.arrayContaining([
      [1, 0, 1, 2],
      [1, 2, 1, 0],
    ]),
  );
});

test("a filter that leaves out a solid bares the side of its neighbour", () => {
  const edges = createTerrain(gridOf("15")).edgesIn(
    { x: 0.9, y: 0.4, width: 0.2, height: 0.2 },
    ({ name }) => name === "1",
  );
  expect(rowsOf(edges)).toEqual([[1, 0, 1, 1, "1"]]);
});

test("a filter bares no sides far from the solid that it leaves out", () => {
  const terrain = createTerrain(gridOf("51111111/11111111"));
  const edges = terrain.edgesIn({ x: 4.5, y: -1, width: 2, height: 2.5 }, ({ name }) => name === "1");
  expect(rowsOf(edges)).toEqual([[1, 0, 8, 0, "1"]]);
});

test("a vast region of a sparse terrain costs only what is in it", () => {
  const terrain = createTerrain(infiniteMap(), { rules: [{ tiles: [1], is: "sensor" }] });
  terrain.setTile(2 ** 29, 2 ** 29, 2);
  const everywhere = { x: -1, y: -1, width: 2 ** 30, height: 2 ** 30 };
  expect(terrain.edgesIn(everywhere)).toHaveLength(4);
  expect(terrain.sensorsIn(everywhere).map(({ points }) => Math.min(...points))).toEqual([2 ** 29]);
});

test("a sensor that spans several chunks is listed once", () => {
  const sensor = { x: -80, y: 960, width: 2400, height: 160, properties: properties({ sensor: true }) };
  const terrain = createTerrain(objectMap([sensor]));
  for (const x of [-20, 0, 64, 100]) expect(terrain.sensorsIn({ x, y: 50, width: 200, height: 30 })).toHaveLength(1);
  expect(terrain.sensorsIn({ x: 146, y: 50, width: 200, height: 30 })).toEqual([]);
});
