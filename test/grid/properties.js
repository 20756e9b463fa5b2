// The properties that every build of the kernel must have. Each test file runs them on the WASM that it loads.
import fc from "fast-check";
import { expect, test } from "vitest";
import { caves, generators, maze, noise, speckleOf } from "../../bench/lib/generators.js";
import { borrowRects } from "../../src/grid/merge-rects.ts";
import { borrowSolidOutlines } from "../../src/grid/solid-outlines.ts";
import { findPlatforms, mergeRects, traceOutlines } from "../../src/index.ts";
import {
  bruteForceFewest,
  fewestByFormula,
  isExactCover,
  makeGrid,
  scanPlatforms,
  transpose,
  walkOutlines,
} from "./oracles.js";

const LONG = Boolean(process.env.TILEWELD_LONG);
const VALUES = [1, 2, 0x8000, 0xffff, 0x100];

/** A background with boxes and specks on it. Widths gather around the word sizes of both backends. */
function paintedGrids(widths, maxHeight) {
  const fraction = fc.nat(999).map((thousandths) => thousandths / 1000);
  return fc
    .tuple(widths, fc.integer({ min: 1, max: maxHeight }), fc.integer({ min: 1, max: 5 }))
    .chain(([width, height, materials]) => {
      const value = fc.constantFrom(0, ...VALUES.slice(0, materials));
      const size = fc.oneof(fc.constant(0), fc.constant(0), fraction);
      const boxes = fc.array(fc.tuple(fraction, fraction, size, size, value), { maxLength: 150, size: "max" });
      return fc.tuple(value, boxes).map(([background, strokes]) => {
        const grid = makeGrid(width, height, () => background);
        for (const [left, top, across, down, paint] of strokes) {
          const x = Math.floor(left * width);
          const right = Math.min(width, x + 1 + Math.floor(across ** 2 * width));
          const y = Math.floor(top * height);
          const bottom = Math.min(height, y + 1 + Math.floor(down ** 2 * height));
          for (let row = y; row < bottom; row++) grid.cells.fill(paint, row * width + x, row * width + right);
        }
        return grid;
      });
    });
}

const edgeWidths = fc.constantFrom(30, 31, 32, 33, 61, 62, 63, 64, 65, 125, 126, 127, 128);
const grids = paintedGrids(fc.oneof(edgeWidths, fc.integer({ min: 1, max: 24 }), fc.integer({ min: 1, max: 300 })), 20);

const tinyGrids = fc
  .tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 5 }))
  .chain(([width, height]) =>
    fc
      .array(fc.constantFrom(1, 1, 1, 1, 1, 0, 2, 3), { minLength: width * height, maxLength: width * height })
      .map((cells) => ({ width, height, cells: Uint16Array.from(cells) })),
  );

function forAll(arbitrary, numRuns, check) {
  fc.assert(fc.property(arbitrary, check), { seed: 2027, numRuns: LONG ? numRuns : numRuns / 4 });
}

/** Runs `find` on both backends, expects the same bytes, and returns the result. */
export function onBoth(find, grid, options) {
  const wasm = find(grid, { ...options, backend: "wasm" });
  const js = find(grid, { ...options, backend: "js" });
  expect(Buffer.from(wasm.buffer).equals(Buffer.from(js.buffer)), "both backends give the same bytes").toBe(true);
  return wasm;
}

export function plainOutlines(outlines) {
  return Array.from(outlines, (loop) => ({ ...loop, points: [...loop.points] }));
}

export function testKernelProperties() {
  test("'fast' is an exact cover in reading order", () => {
    forAll(grids, 400, (grid) => {
      const rects = [...onBoth(mergeRects, grid, { strategy: "fast" })];
      expect(isExactCover(grid, rects)).toBe(true);
      expect(rects).toEqual(rects.toSorted((a, b) => a.y - b.y || a.x - b.x));
    });
  });

  test("'fewest' is an exact cover with the count that the chord theorem gives", () => {
    forAll(grids, 300, (grid) => {
      const rects = onBoth(mergeRects, grid);
      expect(isExactCover(grid, rects)).toBe(true);
      expect(rects.count).toBe(fewestByFormula(grid));
    });
  });

  test("'fewest' equals brute force on small grids of several materials", () => {
    forAll(tinyGrids, 1500, (grid) => {
      const rects = onBoth(mergeRects, grid);
      expect(isExactCover(grid, rects)).toBe(true);
      expect(rects.count).toBe(bruteForceFewest(grid));
    });
  });

  test("outlines equal a walk along every boundary edge", () => {
    forAll(fc.oneof(grids, tinyGrids), 600, (grid) => {
      expect(plainOutlines(onBoth(traceOutlines, grid))).toEqual(walkOutlines(grid));
    });
  });

  test("solid outlines equal those of the grid's mask, and say whether two values meet", () => {
    forAll(fc.oneof(grids, tinyGrids), 200, (grid) => {
      const { width, cells } = grid;
      const differs = (at, other) => cells[at] > 0 && cells[other] > 0 && cells[at] !== cells[other];
      const meet = cells.some((_, at) => differs(at, at + width) || (at % width > 0 && differs(at, at - 1)));
      const mask = traceOutlines({ ...grid, cells: cells.map(Math.sign) });
      for (const backend of ["wasm", "js"]) {
        const { count, points, starts, valuesMeet } = borrowSolidOutlines(grid, { backend });
        expect([count, valuesMeet, starts.join()]).toEqual([mask.count, meet, mask.starts.join()]);
        expect(points.subarray(0, starts[count]).join()).toBe(mask.points.join());
      }
    });
  });

  test.each(["wasm", "js"])("borrowed rectangles on %s equal those of mergeRects", (backend) => {
    for (const grid of [noise(40), caves(500, 300)]) {
      const { data } = mergeRects(grid);
      expect(borrowRects(grid, { backend }).join()).toBe(data.join());
    }
  });

  test("platforms equal a plain scan", () => {
    forAll(grids, 400, (grid) => {
      expect([...onBoth(findPlatforms, grid)]).toEqual(scanPlatforms(grid));
    });
  });

  // These have long augmenting paths, so they reach push-relabel.
  test.each(LONG ? [0.85, 0.9, 0.96] : [0.9])("'fewest' is the minimum on speckle that is %f solid", (share) => {
    const grid = speckleOf(share)(150, 130);
    const rects = onBoth(mergeRects, grid);
    expect(isExactCover(grid, rects)).toBe(true);
    expect(rects.count).toBe(fewestByFormula(grid));
  });

  test.each([
    ...Object.entries(generators).map(([name, generate]) => [
      name,
      () => (LONG ? generate(700, 400) : generate(380, 350)),
    ]),
    ["a maze", () => maze(400)],
    ["a checkerboard", () => makeGrid(512, 257, (x, y) => 1 + ((x + y) % 2))],
    ["long chords", () => makeGrid(401, 401, (x, y) => ((x % 400 === 0 && y % 2) || (y % 400 === 0 && x % 2) ? 0 : 7))],
    ["the widest grid", () => caves(65_535, 5)],
    ["the tallest grid", () => noise(3, 65_535)],
  ])("a grid that takes several bands: %s", (_, make) => {
    const grid = make();
    const fewest = onBoth(mergeRects, grid);
    const fast = onBoth(mergeRects, grid, { strategy: "fast" });
    expect(isExactCover(grid, fewest)).toBe(true);
    expect(isExactCover(grid, fast)).toBe(true);
    expect(fewest.count).toBeLessThanOrEqual(fast.count);
    expect(fewest.count).toBe(mergeRects(transpose(grid)).count);
    const outlines = onBoth(traceOutlines, grid);
    const platforms = onBoth(findPlatforms, grid);
    // The plain versions take a while on this many loops.
    if (!LONG && outlines.count > 20_000) return;
    // As text, since a deep comparison of this many objects is slow.
    expect(JSON.stringify(plainOutlines(outlines)) === JSON.stringify(walkOutlines(grid))).toBe(true);
    expect(JSON.stringify([...platforms]) === JSON.stringify(scanPlatforms(grid))).toBe(true);
  });

  test.each([
    [0, 0],
    [0, 5],
    [5, 0],
    [70, 3],
  ])("an empty %i×%i grid gives empty results", (width, height) => {
    const grid = makeGrid(width, height, () => 0);
    for (const find of [mergeRects, traceOutlines, findPlatforms]) expect([...onBoth(find, grid)]).toEqual([]);
    expect(onBoth(mergeRects, grid, { strategy: "fast" }).count).toBe(0);
  });
}
