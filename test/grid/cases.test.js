import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { generators } from "../../bench/lib/generators.js";
import { realGrids } from "../../bench/lib/real-grids.js";
import { findPlatforms, mergeRects, traceOutlines } from "../../src/index.ts";
import {
  bruteForceFewest,
  fewestByFormula,
  isExactCover,
  makeGrid,
  parseGrid,
  scanPlatforms,
  transpose,
  walkOutlines,
} from "./oracles.js";
import { onBoth, plainOutlines } from "./properties.js";

test.each([
  ["10001/10101/11111", 4],
  [Array(10).fill("##########").join("/"), 1],
  ["##./.#./#..", 3],
  ["#./.#", 2],
  [".#/#.", 2],
  ["####/#.##/##.#/####", 6],
  ["..#../.###./#####", 3],
  ["1122/1122", 2],
])("%s and its transpose take %i rectangles", (text, count) => {
  for (const grid of [parseGrid(text), transpose(parseGrid(text))]) {
    const rects = onBoth(mergeRects, grid);
    expect(rects.count).toBe(count);
    expect(isExactCover(grid, rects)).toBe(true);
  }
});

const STEP = process.env.TILEWELD_LONG ? 1 : 7;

test(`'fewest' equals brute force on one in ${STEP} of all 4×4 grids`, () => {
  const wrong = [];
  for (let bits = 0; bits < 1 << 16; bits += STEP) {
    const grid = makeGrid(4, 4, (x, y) => (bits >> (y * 4 + x)) & 1);
    const count = bruteForceFewest(grid);
    for (const backend of ["wasm", "js"]) {
      const rects = mergeRects(grid, { backend });
      if (rects.count !== count || !isExactCover(grid, rects)) wrong.push([bits, backend]);
    }
  }
  expect(wrong).toEqual([]);
});

test.each(["#./.#", ".#/#."])("cells that touch at a corner, %s, have a loop each", (text) => {
  const loops = plainOutlines(onBoth(traceOutlines, parseGrid(text)));
  expect(loops.map((loop) => loop.points.length)).toEqual([8, 8]);
});

test("a ring is an outer loop and a hole, and what fills the hole is another loop", () => {
  expect(plainOutlines(onBoth(traceOutlines, parseGrid("333/323/333")))).toEqual([
    { value: 3, hole: false, points: [0, 0, 3, 0, 3, 3, 0, 3] },
    { value: 2, hole: false, points: [1, 1, 2, 1, 2, 2, 1, 2] },
    { value: 3, hole: true, points: [1, 2, 2, 2, 2, 1, 1, 1] },
  ]);
});

test("flat ground is one top edge", () => {
  expect([...onBoth(traceOutlines, parseGrid("#".repeat(40))).points]).toEqual([0, 0, 40, 0, 40, 1, 0, 1]);
});

test("a platform spans materials, and ends at a wall or a ledge", () => {
  expect([...onBoth(findPlatforms, parseGrid("1..../1223."))]).toEqual([
    { x: 0, y: 0, width: 1, leftEnd: "ledge", rightEnd: "ledge" },
    { x: 1, y: 1, width: 3, leftEnd: "wall", rightEnd: "ledge" },
  ]);
});

test.each(["wasm", "js"])("results on %s have not changed by a byte", (backend) => {
  const hash = createHash("sha256");
  for (const generate of Object.values(generators)) {
    const grid = generate(450, 300, 7);
    hash.update(mergeRects(grid, { backend }).data);
    hash.update(mergeRects(grid, { backend, strategy: "fast" }).data);
    hash.update(new Uint8Array(traceOutlines(grid, { backend }).buffer));
    hash.update(findPlatforms(grid, { backend }).data);
  }
  expect(hash.digest("hex")).toMatchInlineSnapshot(
    `"44e4ab30a691ccb32b299145074c31f0b3a54b61f6c5bf10387d92a326d621d2"`,
  );
});

test.skipIf(!process.env.TILEWELD_CORPUS)("the corpus's real grids agree with the plain versions", () => {
  const grids = realGrids();
  expect(grids.length).toBeGreaterThan(0);
  for (const { name, grid } of grids) {
    const rects = onBoth(mergeRects, grid);
    expect(rects.count, name).toBe(fewestByFormula(grid));
    expect(isExactCover(grid, rects), name).toBe(true);
    expect(isExactCover(grid, onBoth(mergeRects, grid, { strategy: "fast" })), name).toBe(true);
    expect(plainOutlines(onBoth(traceOutlines, grid)), name).toEqual(walkOutlines(grid));
    expect([...onBoth(findPlatforms, grid)], name).toEqual(scanPlatforms(grid));
  }
});
