// Work must grow with what an object or a query holds, and not with the empty area that it spans.
import { expect, onTestFinished, test, vi } from "vitest";
import { BoxTree } from "../../src/geometry/box-tree.ts";
import { createTerrain } from "../../src/index.ts";
import { infiniteMap, objectMap, properties } from "./support.js";

test("switching an object of 400 chunks searches each chunk's objects only a few dozen times", () => {
  const zone = { x: 0, y: 0, width: 400 * 64 * 16, height: 160, properties: properties({ sensor: true }) };
  const terrain = createTerrain(objectMap([zone]));
  expect(terrain.shapes()).toHaveLength(1);
  const search = vi.spyOn(BoxTree.prototype, "search");
  onTestFinished(() => search.mockRestore());
  terrain.setObjectEnabled(1, false);
  expect(terrain.shapes()).toEqual([]);
  expect(search.mock.calls.length).toBeLessThan(400 * 50);
});

test.each([-129, -128, -65, -64, -1, 0, 63, 64, 191])(
  "a long box finds a tile at column %d past empty chunks",
  (column) => {
    const terrain = createTerrain(infiniteMap(-500, 500));
    terrain.setTile(column, 0, 1);
    expect([0.5, 2].map((y) => terrain.isFree(20, y, 800, 2))).toEqual([false, true]);
  },
);
