// Shapes as people draw them: meant to touch, and a hair apart.

import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { expectLegal, objectMap, pairs, properties, seeded, segmentsOf, shapedTile, tiledMap } from "./support.js";

const lengthOf = (shapes) =>
  segmentsOf(shapes).reduce((sum, [x0, y0, x1, y1]) => sum + Math.hypot(x1 - x0, y1 - y0), 0);

/** A rectangle that starts `along` pixels up a ramp from (x, y), with its position rounded as Tiled saves it. */
function plank(x, y, rotation, along, width, height, rest) {
  const angle = (rotation * Math.PI) / 180;
  const [left, top] = [x + along * Math.cos(angle), y + along * Math.sin(angle)].map((value) =>
    Number(value.toFixed(3)),
  );
  return { x: left, y: top, width, height, rotation, ...rest };
}

test.each([16, 24, 70, 128])("rotated planks laid end to end are one ramp, with %i px tiles", (tile) => {
  for (let seed = 0; seed < 25; seed++) {
    const random = seeded(seed);
    // Some cross a chunk border.
    const [x, y, rotation] = [(59 + 5 * random()) * tile, (62 + 4 * random()) * tile, random() * 80 - 40];
    const pitch = 2 * tile + random.pick([0, 0.01, 0.05]);
    const objects = [0, 1, 2].map((at) =>
      plank(x, y, rotation, at * pitch, 2 * tile, tile, { properties: properties({ friction: seed % 2 && at }) }),
    );
    const terrain = createTerrain(
      tiledMap({ tilewidth: tile, tileheight: tile, layers: [{ name: "Collision", objects }] }),
    );
    expectLegal(terrain.shapes());
    const open = terrain.shapes().filter(({ loop }) => !loop);
    const ends = (from, to) => open.map(({ points }) => points.slice(from, to).join()).sort();
    expect(ends(-2)).toEqual(ends(0, 2));
    expect(lengthOf(terrain.shapes())).toBeCloseTo(14, 1);
    const widths = terrain.platforms().map(({ left, right }) => right - left);
    expect(Math.max(...widths)).toBeCloseTo(6 * Math.cos((rotation * Math.PI) / 180), 1);
  }
});

test("a slanted gap under a pixel closes, and one of a whole pixel stays", () => {
  const loopsWith = (gap) =>
    createTerrain(objectMap([plank(99, 99, 30, 0, 32, 16), plank(99, 99, 30, 32 + gap, 32, 16)])).shapes().length;
  expect([0.25, 0.98, 1].map(loopsWith)).toEqual([1, 1, 2]);
});

test("an object closes up to a sloping tile, and a layer to one that is a hair off its grid", () => {
  const tiles = [shapedTile(0, { polygon: pairs([0, 16, 16, 0, 16, 16]) })];
  const wedge = { name: "Colliders", objects: [{ x: 0, y: 0, polygon: pairs([4, 4, 11.9, 4, 4, 11.9]) }] };
  expect(createTerrain(tiledMap({ tiles, layers: [{ name: "Collision", data: [1] }, wedge] })).shapes()).toHaveLength(
    1,
  );

  const layers = [
    { name: "Collision", data: [1, 0] },
    { name: "Collision", data: [0, 1], offsetx: 0.2 },
  ];
  const shapes = createTerrain(tiledMap({ width: 2, layers })).shapes();
  expect(shapes.map(({ points }) => points)).toEqual([[0, 0, 2.0125, 0, 2.0125, 1, 0, 1]]);
});

test("queries take a closed gap for solid", () => {
  const terrain = createTerrain(
    objectMap([
      { x: 8, y: 8, width: 32, height: 48 },
      { x: 40.2, y: 8, width: 32, height: 48 },
    ]),
  );
  expect(terrain.isSolid(40.1 / 16, 1.5)).toBe(true);
  expect(terrain.tileAt(40.1 / 16, 1.5).material).toBe("solid");
  expect(terrain.raycast(40.1 / 16, 0, 40.1 / 16, 3).y).toBe(0.5);
  expect(terrain.nearestFree(40.1 / 16, 1.5, 0.5, 0.5).y).toBe(0.25);

  const hovering = createTerrain(
    objectMap([
      { x: 8, y: 40, width: 64, height: 8 },
      { x: 40, y: 8, width: 8, height: 31.8 },
    ]),
  );
  expect(hovering.platformAt(1, 0)).toMatchObject({ left: 0.5, right: 2.5, rightEnd: "wall" });
});

test("solids of different filters keep their faces across a closed gap", () => {
  const objects = [
    { x: 8, y: 8, width: 32, height: 16 },
    { x: 40.2, y: 8, width: 32, height: 16, type: "glass" },
  ];
  const shapes = createTerrain(objectMap(objects), { materials: { glass: { filter: { categoryBits: 2 } } } }).shapes();
  const inner = segmentsOf(shapes).filter(([x0, , x1]) => x0 === x1 && x0 > 1 && x0 < 4);
  expect(inner.map(([x, y0, , y1, material]) => [x, y0, y1, material]).sort()).toEqual([
    [2.5, 0.52, 1.48, "solid"],
    [2.5, 1.48, 0.52, "glass"],
  ]);
});

test.each([0, 1])("a step under a pixel is smoothed, and one of a whole pixel stays (friction %i)", (friction) => {
  const steepWith = (step) => {
    const right = { x: 40, y: 8 + step, width: 32, height: 16 - step, properties: properties({ friction }) };
    const shapes = createTerrain(
      objectMap([{ x: 8, y: 8, width: 32, height: 16, properties: properties({ friction: 0 }) }, right]),
    ).shapes();
    return segmentsOf(shapes).filter(([x0, y0, x1, y1]) => Math.abs(y1 - y0) > 0.1 * Math.abs(x1 - x0)).length;
  };
  expect([0.25, -0.25, 0.98, -0.98, 1].map(steepWith)).toEqual([2, 2, 2, 2, 3]);
});

test.each(["chains", "boxes"])("a traced outline with many corners to a pixel is thinned out, as %s", (solids) => {
  const random = seeded(1);
  const polygon = Array.from({ length: 3000 }, (_, at) => {
    const [radius, angle] = [30 + 0.5 * random(), (at / 3000) * 2 * Math.PI];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const terrain = createTerrain(objectMap([{ x: 160, y: 160, polygon }]), { solids });
  expectLegal(terrain.shapes());
  expect(segmentsOf(createTerrain(objectMap([{ x: 160, y: 160, polygon }])).shapes()).length).toBeLessThan(200);
  for (let angle = 0; angle < 6.28; angle += 0.1) {
    const isSolidAt = (radius) => terrain.isSolid(10 + radius * Math.cos(angle), 10 + radius * Math.sin(angle));
    expect([isSolidAt(29.5 / 16), isSolidAt(31 / 16)]).toEqual([true, false]);
  }
});
