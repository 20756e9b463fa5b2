import { describe, expect, test } from "vitest";
import { createTerrain, findPlatforms } from "../../src/index.ts";
import { cellOf, errorOf, gridOf, objectMap, pairs, patchyGrid, seeded } from "./support.js";

const SLOPES = { 2: { shape: "slopeUp" }, 3: { shape: "slopeDown" } };

describe("platformAt", () => {
  test.each([
    ["chains", "down", 1],
    ["boxes", "up", -1],
  ])("matches the grid's platforms as %s with y %s", (solids, yAxis, sign) => {
    for (let seed = 0; seed < 6; seed++) {
      const random = seeded(seed);
      const grid = patchyGrid(random, 150, 100, [1, 2, 3]);
      const terrain = createTerrain(grid, { solids, yAxis });
      const all = [...findPlatforms(grid)].sort((a, b) => a.y - b.y);
      expect(terrain.platforms()).toHaveLength(all.length);
      for (let probe = 0; probe < 300; probe++) {
        const x = probe % 5 ? random() * 154 - 2 : random.int(150);
        const y = random.int(104) - 2 + 0.1 + random() * 0.8;
        const found = all.find((one) => one.x <= x && x < one.x + one.width && one.y >= y);
        const { leftEnd, rightEnd } = found ?? {};
        const expected = found && {
          left: found.x,
          right: found.x + found.width,
          y: sign * found.y + 0,
          leftEnd,
          rightEnd,
        };
        expect(terrain.platformAt(x, sign * y)).toEqual(expected);
        expect(terrain.isSolid(x, sign * y)).toBe(cellOf(grid, Math.floor(x), Math.floor(y)) !== 0);
      }
    }
  });

  test("a foot that has sunk a little, or stands on the very end, is on its platform", () => {
    const terrain = createTerrain(gridOf("##../..../####"));
    expect(terrain.platformAt(1, 0.01).y).toBe(0);
    expect(terrain.platformAt(2, 0).y).toBe(0);
    expect(terrain.platformAt(2, -1).y).toBe(2);
  });

  test("follows slopes up to maxSlope and gives the height at an x", () => {
    const grid = gridOf("..213../1111111");
    const hill = createTerrain(grid, { materials: SLOPES }).platformAt(2.5, -3);
    expect(hill).toEqual({ left: 0, right: 7, y: 0.5, leftEnd: "ledge", rightEnd: "ledge" });
    expect([0, 2.25, 3.5, 4.5, 99].map((x) => hill.heightAt(x))).toEqual([1, 0.75, 0, 0.5, 1]);
    const steep = createTerrain(grid, { materials: SLOPES, maxSlope: 30 });
    expect(steep.platformAt(1, 0)).toEqual({ left: 0, right: 2, y: 1, leftEnd: "ledge", rightEnd: "wall" });
    expect(steep.platformAt(3.5, 0)).toEqual({ left: 3, right: 4, y: 0, leftEnd: "ledge", rightEnd: "ledge" });
  });

  test("one-way tiles carry a platform on, but not under a wall, and water is not ground", () => {
    const materials = { 2: { oneWay: true }, 3: { sensor: true } };
    const terrain = createTerrain(gridOf("3...1./112222/..22.."), { materials });
    expect(terrain.platformAt(0.5, -1)).toEqual({ left: 0, right: 4, y: 1, leftEnd: "ledge", rightEnd: "wall" });
    expect(terrain.platformAt(2.5, 1.5)).toMatchObject({ left: 2, right: 4, y: 2 });
    expect([terrain.isSolid(0.5, 0.5), terrain.isSolid(2.5, 1.5)]).toEqual([false, false]);
  });

  test("a polyline is ground, and a wall where it is steep", () => {
    const terrain = createTerrain(objectMap([{ x: 0, y: 64, polyline: pairs([0, 0, 64, 0, 64, -32]) }]));
    expect(terrain.platformAt(1, 0)).toEqual({ left: 0, right: 4, y: 4, leftEnd: "ledge", rightEnd: "wall" });
  });

  test("a polyline that stands on a floor is a wall to it", () => {
    const floor = { x: 0, y: 64, width: 160, height: 16 };
    const terrain = createTerrain(objectMap([floor, { x: 48, y: 64, polyline: pairs([0, 0, 0, -32]) }]));
    expect(terrain.platformAt(1, 0)).toEqual({ left: 0, right: 3, y: 4, leftEnd: "ledge", rightEnd: "wall" });
    expect(terrain.platformAt(5, 0)).toEqual({ left: 3, right: 10, y: 4, leftEnd: "wall", rightEnd: "ledge" });
  });
});

describe("tileAt", () => {
  const terrain = createTerrain(gridOf("####"));

  test("finds the tile behind a contact", () => {
    expect(terrain.tileAt(2.5, 0, { x: 0, y: -1 })).toMatchObject({ column: 2, row: 0, material: "1", value: 1 });
    expect(terrain.tileAt(4, 0.5, [1, 0])).toMatchObject({ column: 3, row: 0 });
    expect(terrain.tileAt(4, -0.012, { x: 0, y: -1 })).toMatchObject({ column: 3, row: 0 });
    expect(createTerrain(gridOf("####"), { yAxis: "up" }).tileAt(2.5, 0, [0, 1])).toMatchObject({ column: 2, row: 0 });
  });

  test("is undefined where nothing collides, and knows shapes and objects", () => {
    expect(terrain.tileAt(2.5, -0.01)).toBeUndefined();
    const slope = createTerrain(gridOf("2"), { materials: SLOPES });
    expect([slope.tileAt(0.2, 0.2), slope.tileAt(0.8, 0.8)?.material]).toEqual([undefined, "2"]);
    const door = createTerrain(objectMap([{ name: "door", x: 32, y: -16, width: 16, height: 16 }]));
    expect(door.tileAt(2.5, -0.5)).toMatchObject({ column: 2, row: -1, object: { id: 1, name: "door" } });
  });

  test("a contact under water is with the floor", () => {
    const pool = createTerrain(gridOf("2/1"), { materials: { 2: { sensor: true } } });
    expect(pool.tileAt(0.5, 0.99, [0, -1]).material).toBe("1");
    expect(pool.tileAt(0.5, 0.99).material).toBe("2");
  });
});

describe("nearestFree", () => {
  test("matches a search of every candidate inside a grid", () => {
    for (let seed = 0; seed < 12; seed++) {
      const random = seeded(seed);
      const grid = patchyGrid(random, 70, 16, [1]);
      const terrain = createTerrain(grid);
      for (let probe = 0; probe < 12; probe++) {
        const [x, y] = [55 + random() * 15, random() * 16];
        const [width, height] = [random.pick([0.5, 1, 1.7, 3]), random.pick([0.8, 1, 2])];
        const fits = (cx, cy) => {
          for (let row = Math.floor(cy - height / 2 + 1e-9); row < cy + height / 2 - 1e-9; row++) {
            for (let column = Math.floor(cx - width / 2 + 1e-9); column < cx + width / 2 - 1e-9; column++) {
              if (cellOf(grid, column, row)) return false;
            }
          }
          return true;
        };
        const stops = (at, half) => [
          at,
          ...Array.from({ length: 60 }, (_, i) => Math.floor(at) - 15 + (i >> 1) + (i % 2 ? half : -half)),
        ];
        const inMap = (side) => (at) => at >= 0 && at <= side;
        const distances = [0, 70, ...stops(x, width / 2)]
          .filter(inMap(70))
          .flatMap((cx) =>
            [0, 16, ...stops(y, height / 2)]
              .filter(inMap(16))
              .flatMap((cy) => (fits(cx, cy) ? Math.hypot(cx - x, cy - y) : [])),
          );
        const found = terrain.nearestFree(x, y, width, height);
        expect(fits(found.x, found.y)).toBe(true);
        expect(Math.hypot(found.x - x, found.y - y)).toBeCloseTo(Math.min(...distances), 6);
      }
    }
  });

  test("leaves a free box where it is, and lifts one off a slope", () => {
    const terrain = createTerrain(gridOf("...2/..21/.211/2111"), { materials: SLOPES });
    expect(terrain.nearestFree(0.3, 0.7, 1, 1)).toEqual({ x: 0.3, y: 0.7 });
    const { x, y } = terrain.nearestFree(2, 2, 0.5, 0.5);
    expect([x, y].map((value) => Number(value.toFixed(6)))).toEqual([1.75, 1.75]);
  });

  test("finds the way out of a large solid", () => {
    const terrain = createTerrain({ width: 1000, height: 600, cells: new Uint16Array(600_000).fill(1) });
    expect(terrain.nearestFree(500, 300, 1, 2)).toEqual({ x: 500, y: -1 });
  });
});

test("queries refuse what is not a number", () => {
  const terrain = createTerrain(gridOf("#"));
  expect(errorOf(() => terrain.isSolid(Number.NaN, 0)).message).toMatch(/x must be a finite number, not NaN/);
  expect(errorOf(() => terrain.platformAt({ x: 0, y: 0 })).code).toBe("invalid-argument");
  expect(errorOf(() => terrain.nearestFree(0, 0, -1, 1)).message).toMatch(/width/);
  expect(terrain.nearestFree(1e300, 0, 1, 1)).toEqual({ x: 1e300, y: 0 });
  expect(terrain.platformAt(0.5, -1e300).y).toBe(0);
});
