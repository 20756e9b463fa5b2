import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { crossesBox, scanRay } from "./freehand.js";
import {
  cellOf,
  errorOf,
  gridOf,
  infiniteMap,
  objectMap,
  pairs,
  patchyGrid,
  seeded,
  segmentsOf,
  tiledMap,
  windingAt,
} from "./support.js";

const KINDS = {
  2: { shape: "slopeUp", madeOf: "1" },
  3: { oneWay: true },
  4: { sensor: true },
  5: { filter: { categoryBits: 2 } },
};
const terrainOf = (picture, options) => createTerrain(gridOf(picture), { materials: KINDS, ...options });

describe("raycast", () => {
  test("gives the point, the normal, the fraction and the tile", () => {
    expect(createTerrain(gridOf("..../..7.")).raycast(2.5, -1, 2.5, 3)).toMatchObject({
      ...{ x: 2.5, y: 1, normal: { x: 0, y: -1 }, fraction: 0.5 },
      ...{ column: 2, row: 1, material: "7", value: 7 },
    });
    const hit = terrainOf("21", { yAxis: "up" }).raycast(0.25, 1, 0.25, -3);
    expect(hit).toMatchObject({ x: 0.25, y: -0.75, column: 0, value: 2 });
    expect([hit.normal.x, hit.normal.y].map((value) => value * Math.SQRT2)).toEqual([
      expect.closeTo(-1),
      expect.closeTo(1),
    ]);
  });

  const layouts = [
    {},
    { orientation: "isometric", tilewidth: 32 },
    { orientation: "hexagonal", hexsidelength: 8, staggeraxis: "y", staggerindex: "odd" },
  ];
  test.each(layouts)("agrees with a scan of every segment, before and after edits, on %j", (layout) => {
    const random = seeded(4);
    const { cells } = patchyGrid(random, 70, 70, [1]);
    const map = tiledMap({ width: 70, height: 70, layers: [{ name: "Collision", data: [...cells] }], ...layout });
    for (const [yAxis, down] of [
      ["down", 1],
      ["up", -1],
    ]) {
      const terrain = createTerrain(map, { yAxis });
      for (let round = 0; round < 3; round++) {
        const segments = segmentsOf(terrain.shapes());
        for (let probe = 0; probe < 60; probe++) {
          const [x, y] = [random() * 74 - 2, (random() * 74 - 2) * down];
          const [toX, toY] = [x + random() * 40 - 20, y + random() * 40 - 20];
          const expected = windingAt(segments, x, y) > 0 ? 0 : scanRay(segments, x, y, toX, toY);
          const hit = terrain.raycast(x, y, toX, toY);
          expect(hit?.fraction).toEqual(expected && expect.closeTo(expected, 6));
          if (hit) expect(terrain.getTile(hit.column, hit.row)).toBe(1);
          // With sensors it always reads the faces, and without them it may step through cells.
          expect(terrain.raycast(x, y, toX, toY, { sensors: true })?.fraction).toEqual(
            expected && expect.closeTo(expected, 6),
          );
        }
        terrain.fill(random.int(50), random.int(50), 20, 20, round % 2);
      }
    }
  });

  test("cannot slip between cells that touch at a corner", () => {
    for (const [picture, ray] of [
      ["#./.#", [2, 0, 0, 2]],
      ["#./.#", [0.5, 1.5, 1.5, 0.5]],
      [".#/#.", [0.3, 0.3, 1.7, 1.7]],
      ["#./.#", [0.5, 1, 3, 1]],
      ["#./.#", [1, 1.5, 1, -1]],
    ]) {
      expect(createTerrain(gridOf(picture)).raycast(...ray)).toMatchObject({ x: 1, y: 1 });
    }
  });

  test("from inside a solid it hits at once, and from a face only if it heads in", () => {
    const terrain = createTerrain(gridOf("###"));
    for (const options of [undefined, { sensors: true }]) {
      expect(terrain.raycast(1.5, 0.5, 9, 0.5, options)).toMatchObject({
        x: 1.5,
        y: 0.5,
        fraction: 0,
        normal: { x: -1, y: 0 },
        column: 1,
      });
      expect(terrain.raycast(1.5, 0, 2, 5, options)).toMatchObject({ fraction: 0, normal: { x: 0, y: -1 } });
      expect(terrain.raycast(1, 0.5, 1, 9, options).fraction).toBe(0);
      for (const ray of [
        [1.5, 0, 2, -5],
        [1.5, 0, 9, 0],
        [0, 0, 1, -1],
        [5, 5, 5, 5],
      ])
        expect(terrain.raycast(...ray, options)).toBeUndefined();
    }
  });

  test("one-way tiles and sensors count only when asked for, and one-way tiles only from above", () => {
    const terrain = terrainOf("4/3/1");
    expect(
      [undefined, { oneWay: true }, { sensors: true }].map((options) => terrain.raycast(0.5, -0.5, 0.5, 9, options).y),
    ).toEqual([2, 1, 0]);
    expect(terrain.raycast(0.5, 1.5, 0.5, -1, { oneWay: true })).toBeUndefined();
    expect(terrain.raycast(0.5, 0.5, 0.5, 9, { sensors: true })).toMatchObject({ fraction: 0, material: "4" });
  });

  test("a filter lets it through a solid to the one behind", () => {
    const terrain = terrainOf("551");
    for (const filter of [{ maskBits: 1 }, (material) => material.name !== "5"]) {
      expect(terrain.raycast(-0.5, 0.5, 9, 0.5, { filter })).toMatchObject({ x: 2, material: "1" });
      expect(terrain.castBox(0.5, 0.5, 0.5, 0.5, 9, 0.5, { filter })).toMatchObject({ x: 1.75, material: "1" });
      expect(terrain.nearestFree(2.1, 0.5, 0.5, 0.5, { filter })).toEqual({ x: 1.75, y: 0.5 });
    }
  });

  test("a polyline stops it from both sides, and lets it leave again", () => {
    const terrain = createTerrain(objectMap([{ name: "rope", x: 0, y: 32, polyline: pairs([0, 0, 64, 16]) }]));
    const hit = terrain.raycast(2, 0, 2, 9);
    expect(hit).toMatchObject({ y: 2.5, object: { name: "rope" } });
    expect(terrain.raycast(2, 9, 2, 0).y).toBe(2.5);
    expect(terrain.raycast(hit.x, hit.y, 2, 0)).toBeUndefined();
  });

  test("crosses a billion empty cells", () => {
    const terrain = createTerrain(infiniteMap(1e9, 0));
    terrain.setTile(-1e9, 5, 1);
    expect(terrain.raycast(0.5, 0.5, 1e15, 0.5)).toMatchObject({ x: 1e9, column: 1e9 });
    expect(terrain.castBox(0.5, 9, 1, 1, -1e12, 9)).toBeUndefined();
  });
});

describe("castBox and isFree", () => {
  test("agree with the cells of a grid, for boxes that fit its gaps exactly too", () => {
    const random = seeded(2);
    const grid = patchyGrid(random, 80, 30, [1, 2]);
    const terrain = createTerrain(grid);
    const segments = segmentsOf(terrain.shapes());
    for (let probe = 0; probe < 600; probe++) {
      const place = (side) => (probe % 2 ? random() * side : random.int(2 * side) / 2);
      const [x, y, width, height] = [place(80), place(30), random.pick([0.5, 1, 2]), random.pick([1, 1.5])];
      const [toX, toY] = random.pick([
        [place(80), y],
        [x, place(30)],
        [place(80), place(30)],
      ]);
      const overlaps = (at, growth) =>
        crossesBox(segments, x + at * (toX - x), y + at * (toY - y), width + growth, height + growth);
      const isFree = !cellOf(grid, Math.floor(x), Math.floor(y)) && !overlaps(0, -1e-7);
      expect(terrain.isFree(x, y, width, height)).toBe(isFree);
      const hit = terrain.castBox(x, y, width, height, toX, toY);
      if (!isFree) expect(hit.fraction).toBe(0);
      else {
        const end = hit?.fraction ?? 1;
        expect([0.25, 0.5, 0.75, 1].some((share) => overlaps(share * end, -1e-7))).toBe(false);
        if (hit) expect([overlaps(end + 1e-5, -1e-7), cellOf(grid, hit.column, hit.row)]).toEqual([true, hit.value]);
      }
    }
  });

  test("a box slides along a floor and up a slope that it touches", () => {
    const terrain = terrainOf(`${".".repeat(69)}2/${".".repeat(68)}21/${"1".repeat(70)}`);
    const foot = terrain.castBox(1, 1.5, 1, 1, 80, 1.5);
    expect(foot).toMatchObject({ x: 67.5, y: 1.5, column: 68, normal: { x: expect.closeTo(-Math.SQRT1_2) } });
    expect(terrain.castBox(foot.x, foot.y, 1, 1, foot.x + 3, foot.y - 3)).toBeUndefined();
    expect(terrain.castBox(foot.x, foot.y, 1, 1, foot.x, 9)).toMatchObject({ fraction: 0 });
  });

  test("a box lands on a one-way tile from above, and passes it from inside, below and beside", () => {
    const terrain = terrainOf("3");
    const cast = (x, y, toX, toY) => terrain.castBox(x, y, 0.5, 0.5, toX, toY, { oneWay: true });
    expect(cast(0.5, -2, 0.5, 2)).toMatchObject({ y: -0.25, normal: { x: 0, y: -1 } });
    expect([cast(0.5, 0, 0.5, 2), cast(0.5, 2, 0.5, -2), cast(-2, 0, 2, 0)]).toEqual([undefined, undefined, undefined]);
  });
});

test("casts name the argument or option that is wrong", () => {
  const terrain = createTerrain(gridOf("#"));
  expect(errorOf(() => terrain.raycast(0, 0, "1", 1)).message).toBe('toX must be a finite number, not "1"');
  expect(errorOf(() => terrain.raycast("0.5", 0.5, 1, 1)).message).toMatch(/^x must/);
  expect(errorOf(() => terrain.raycast(null, 0.5, 1, 1)).message).toMatch(/^x must/);
  expect(errorOf(() => terrain.castBox(0, 0, -1, 1, 1, 1)).message).toMatch(/^width/);
  expect(errorOf(() => terrain.isFree(0, 0, 1, 1, { sensor: true })).message).toMatch(/unknown option "sensor"/);
  expect(errorOf(() => terrain.raycast(0, 0, 1, 1, { filter: { mask: 1 } })).code).toBe("invalid-option");
  expect(errorOf(() => terrain.raycast(1e300, 0, 0, 0)).code).toBe("limit-exceeded");
});
