import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import {
  areaOf,
  errorOf,
  expectJoined,
  filledAt,
  fillGrid,
  gridOf,
  patchyGrid,
  runs,
  seeded,
  segmentsOf,
  shapedTile,
  tiledMap,
} from "./support.js";

/** A follower that checks each change against what it holds. */
function mirrorOf(terrain) {
  const feed = terrain.follow();
  const held = new Set();
  const sync = () => {
    let changes;
    feed.pull(({ added, removed }) => {
      changes = { added: added.flatMap(({ shapes }) => shapes), removed };
      for (const shape of removed) expect(held.delete(shape)).toBe(true);
      for (const shape of changes.added) expect(held.size + 1).toBe(held.add(shape).size);
    });
    return changes;
  };
  sync();
  return { feed, held, sync };
}

const chainsIn = (shapes) =>
  shapes
    .filter(({ type }) => type === "chain")
    .map((shape) => JSON.stringify(shape))
    .sort();
const filledIn = (shapes) => shapes.filter(({ type }) => type !== "chain");

function expectLikeFresh(held, fresh, random, side) {
  expect(chainsIn(held)).toEqual(chainsIn(fresh));
  expect(areaOf(filledIn(held))).toBeCloseTo(areaOf(filledIn(fresh)), 6);
  for (let probe = 0; probe < 40; probe++) {
    const [x, y] = [random() * side, random() * side];
    const materialsAt = (shapes) =>
      filledAt(shapes, x, y)
        .map(({ material }) => material)
        .sort();
    expect(materialsAt(held)).toEqual(materialsAt(fresh));
  }
}

function randomEdit(random, side) {
  const near = () => (random() < 0.6 ? 60 + random.int(8) : random.int(side));
  const [column, row] = [near(), near()];
  const size = random() < 0.2 ? 30 : 1;
  return [column, row, Math.min(1 + random.int(size), side - column), Math.min(1 + random.int(size), side - row)];
}

describe.each(["chains", "boxes"])("edits to %s", (solids) => {
  test("leave a grid as a fresh build would be, for every follower and query", () => {
    const materials = {
      3: { oneWay: true },
      4: { sensor: true },
      5: { shape: "slopeUp", madeOf: "1" },
      6: { shape: "bottomHalf", sensor: true },
      7: { filter: { categoryBits: 4 } },
    };
    for (const seed of runs([2], [0, 1, 2, 3])) {
      const random = seeded(seed);
      const grid = patchyGrid(random, 90, 90, seed % 2 ? [1] : [1, 1, 2, 3, 4, 5]);
      const original = grid.cells.slice();
      const given = { ...grid, cells: original.slice() };
      const terrain = createTerrain(given, { solids, materials });
      const [eager, lazy] = [mirrorOf(terrain), mirrorOf(terrain)];
      for (let step = 1; step <= runs(30, 60); step++) {
        const edit = [...randomEdit(random, 90), random.pick([0, 0, 0, 1, 1, 2, 3, 4, 5, 6, ...(seed > 1 ? [7] : [])])];
        terrain.fill(...edit);
        fillGrid(grid, ...edit);
        const platform = terrain.platformAt(edit[0] + 0.5, edit[1] - 0.5);
        if (random() < 0.7) eager.sync();
        if (step % 15 !== 0) continue;
        const fresh = createTerrain(grid, { solids, materials });
        expect(platform).toEqual(fresh.platformAt(edit[0] + 0.5, edit[1] - 0.5));
        for (const { sync, held } of [eager, lazy]) {
          sync();
          expectLikeFresh([...held], fresh.shapes(), random, 90);
        }
      }
      expect(given.cells).toEqual(original);
    }
  });

  test("leave a map with oversized tiles and objects as a fresh build would be", () => {
    const tiles = [
      shapedTile(1, { x: -20, y: -9, width: 50, height: 14, rotation: 20 }),
      shapedTile(2, { x: -8, y: -8, width: 32, height: 32, ellipse: true }),
    ];
    const objects = [{ id: 1, x: 990, y: 1000, width: 70, height: 20, rotation: 10 }];
    const random = seeded(9);
    const grid = { width: 70, height: 70, cells: new Uint16Array(4900) };
    const build = () => {
      const layers = [
        { name: "Collision", data: [...grid.cells] },
        { name: "Colliders", objects },
      ];
      return createTerrain(tiledMap({ width: 70, height: 70, layers, tiles }), { solids });
    };
    const terrain = build();
    const { held, sync } = mirrorOf(terrain);
    for (let step = 0; step < runs(36, 120); step++) {
      const edit = [58 + random.int(12), 58 + random.int(12), random.pick([0, 0, 0, 0, 1, 2, 3])];
      terrain.setTile(...edit);
      fillGrid(grid, edit[0], edit[1], 1, 1, edit[2]);
      sync();
      if (step % 6 === 0) expectLikeFresh([...held], build().shapes(), random, 70);
    }
  });

  test("change no shape when the cells end as they were", () => {
    const terrain = createTerrain(patchyGrid(seeded(3), 100, 100, [1]), { solids });
    terrain.setTile(10, 10, 1);
    const { sync } = mirrorOf(terrain);
    terrain.setTile(10, 10, 1);
    expect(sync()).toEqual({ added: [], removed: [] });
    terrain.setTile(10, 10, 0);
    terrain.setTile(10, 10, 1);
    expect(sync()).toEqual({ added: [], removed: [] });
  });

  test("do the same work on a small and a large map", () => {
    const changesAt = (side) => {
      const cells = Uint16Array.from(
        { length: side * side },
        (_, at) => (at % side) % 8 < 6 && Math.floor(at / side) % 8 < 2,
      );
      const terrain = createTerrain({ width: side, height: side, cells }, { solids });
      const { sync } = mirrorOf(terrain);
      terrain.setTile(18, 16, 0);
      return sync();
    };
    expect(changesAt(64).removed).toHaveLength(1);
    expect(changesAt(512)).toEqual(changesAt(64));
  });

  test("regions bring in only the shapes near them, and the same ones", () => {
    const random = seeded(4);
    const grid = patchyGrid(random, 400, 200, [1, 2]);
    const terrain = createTerrain(grid, { solids });
    const feed = terrain.follow();
    feed.setRegions([]);
    const { held, sync } = mirrorOf({ follow: () => feed });
    expect(held.size).toBe(0);
    for (let x = 0; x < 400; x += 37) {
      const edit = [random.int(400), random.int(200), 1, 1, random.int(3)];
      terrain.fill(...edit);
      fillGrid(grid, ...edit);
      feed.setRegions([{ x, y: 50, width: 30, height: 20 }]);
      sync();
      const fresh = createTerrain(grid, { solids }).shapes();
      expect(held.size).toBeLessThan(fresh.length / 3);
      const inRegion = ([x0, y0]) => x0 >= x && x0 <= x + 30 && y0 >= 50 && y0 <= 70;
      expect(
        segmentsOf([...held])
          .filter(inRegion)
          .sort(),
      ).toEqual(segmentsOf(fresh).filter(inRegion).sort());
      for (let step = 0.5; step < 20; step++) {
        expect(filledAt([...held], x + step, 50 + step).length).toBe(filledAt(fresh, x + step, 50 + step).length);
      }
    }
  });
});

test("clearing the first cell of a chunk gives its neighbour a wall, and leaves distant shapes alone", () => {
  const terrain = createTerrain(gridOf("#".repeat(300)));
  const before = terrain.shapes();
  terrain.setTile(64, 0, 0);
  const after = terrain.shapes();
  expect(segmentsOf(after)).toContainEqual([64, 0, 64, 1, "1"]);
  expectJoined(after);
  expect(before.filter(({ points }) => points[0] > 128).every((shape) => after.includes(shape))).toBe(true);
});

test("an edit to a long, jagged chain replaces only a part of it", () => {
  const terrain = createTerrain(gridOf(`${"#.".repeat(30)}/${"##".repeat(30)}/${".#".repeat(30)}`));
  const { held, sync } = mirrorOf(terrain);
  terrain.setTile(30, 0, 0);
  expect(segmentsOf(sync().removed).length).toBeLessThan(segmentsOf([...held]).length / 2);
  expectJoined([...held]);
});

test("changes stay pending when a follower fails", () => {
  const terrain = createTerrain(gridOf("###"), { solids: "boxes" });
  const { feed, held, sync } = mirrorOf(terrain);
  terrain.setTile(1, 0, 0);
  expect(() => feed.pull(() => JSON.parse("{"))).toThrow(SyntaxError);
  sync();
  expect(areaOf([...held])).toBe(2);
});

test("a bad edit is an error that changes nothing", () => {
  const terrain = createTerrain(gridOf("##/##"));
  const before = terrain.shapes();
  expect(errorOf(() => terrain.fill(1, 1, 2, 1, 0)).message).toBe(
    "cannot edit columns 1 to 2, rows 1 to 1: the map has columns 0 to 1, rows 0 to 1",
  );
  for (const edit of [
    [-1, 0, 0],
    [0.5, 0, 0],
    [0, 0, 65_536],
    [0, 0, -1],
    [0, 0, "1"],
    [0, 0],
    [0, 0, 0, 1],
  ]) {
    expect(errorOf(() => terrain.setTile(...edit)).code).toBe("invalid-argument");
  }
  expect(terrain.shapes()).toEqual(before);
});

test("an infinite map grows, and far chunks cost nothing between them", () => {
  const chunks = [{ x: -16, y: 0, width: 2, height: 1, data: [1, 1] }];
  for (const solids of ["chains", "boxes"]) {
    const terrain = createTerrain(tiledMap({ infinite: true, layers: [{ name: "Collision", chunks }] }), { solids });
    const { held, sync } = mirrorOf(terrain);
    terrain.fill(1_000_000, -1_000_000, 3, 1, 1);
    expect(sync().added).toHaveLength(1);
    expect(held.size).toBe(2);
    expect(terrain.platformAt(1_000_001, -2e6)).toMatchObject({ left: 1e6, right: 1e6 + 3, y: -1e6 });
  }
});
