import { expect, test } from "vitest";
import { realGrids } from "../../bench/lib/real-grids.js";
import { createTerrain, mergeRects, traceOutlines } from "../../src/index.ts";
import { areaOf, segmentsOf } from "./support.js";

const grids = realGrids().map(({ grid }) => grid);

test.skipIf(grids.length === 0)("chunks add at most a quarter to the chain segments of the real grids", () => {
  let whole = 0;
  let chunked = 0;
  for (const grid of grids) {
    const solid = { ...grid, cells: grid.cells.map((value) => Math.min(value, 1)) };
    const shapes = createTerrain(solid).shapes();
    expect(areaOf(shapes)).toBe(solid.cells.filter(Boolean).length);
    whole += traceOutlines(solid).points.length / 2;
    chunked += segmentsOf(shapes).length;
  }
  expect(chunked / whole).toBeLessThan(1.25);
});

test.skipIf(grids.length === 0)("each real grid has as many boxes as mergeRects gives", () => {
  for (const grid of grids)
    expect(createTerrain(grid, { solids: "boxes" }).shapes()).toHaveLength(mergeRects(grid).count);
});
