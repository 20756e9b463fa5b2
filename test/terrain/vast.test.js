// Work must grow with what an object or a query holds, and not with the empty area that it spans.
import { expect, onTestFinished, test, vi } from "vitest";
import { BoxTree } from "../../src/geometry/box-tree.ts";
import { createTerrain } from "../../src/index.ts";
import { objectMap, properties } from "./support.js";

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
