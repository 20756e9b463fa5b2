import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { areaOf, patchyGrid, seeded, tiledMap } from "./support.js";

const FLIPPED = 2 ** 31;

/** The options; the GID for each of the values 1 to 3; and the value that is left out. */
const READINGS = {
  "tiles of one material": [{}],
  "a material for each tile": [{ materialOf: ({ id }) => `tile ${id}` }],
  "two tiles that share a material": [{ materialOf: ({ id }) => (id === 1 ? "ice" : "rock") }],
  "a tile that does not collide": [{ rules: [{ tiles: 2, is: "nothing" }] }, (value) => value, 3],
  "flipped tiles": [{ materialOf: ({ value }) => `value ${value}` }, (value) => (value === 2 ? 1 + FLIPPED : value)],
};

describe.each(Object.entries(READINGS))("one layer of full cells, with %s", (_, [options, toGid, ignored]) => {
  const { width, height, cells } = patchyGrid(seeded(3), 150, 90, [1, 2, 3]);
  const data = Array.from(cells, toGid);
  const map = tiledMap({ width, height, layers: [{ type: "tilelayer", name: "Collision", width, height, data }] });
  const count = cells.filter((value) => value !== 0 && value !== ignored).length;

  test.each(["chains", "boxes"])("gives the same %s, in the same order, before and after a query", (solids) => {
    const [early, late] = [0, 1].map(() => createTerrain(map, { ...options, solids }));
    const shapes = early.shapes();
    late.isSolid(0, 0);
    expect(shapes.length).toBeGreaterThan(100);
    expect(shapes).toEqual(late.shapes());

    early.isSolid(0, 0);
    expect(early.shapes().filter((shape, at) => shape !== shapes[at])).toEqual([]);
    expect([early.report.tiles, late.report.tiles]).toEqual([count, count]);
  });

  test("its boxes cover as many cells as collide", () => {
    expect(areaOf(createTerrain(map, { ...options, solids: "boxes" }).shapes())).toBe(count);
  });
});
