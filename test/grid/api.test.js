import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { caves } from "../../bench/lib/generators.js";
import {
  backendInfo,
  findPlatforms,
  mergeRects,
  Outlines,
  Platforms,
  Rects,
  TileweldError,
  traceOutlines,
} from "../../src/index.ts";
import { parseGrid } from "./oracles.js";
import { onBoth } from "./properties.js";

const good = parseGrid("11./122");
const withCells = (cells) => ({ width: 2, height: 2, cells });

function detached(buffer) {
  structuredClone(buffer, { transfer: [buffer] });
  return buffer;
}

function expectError(call, code, message) {
  expect(call).toThrow(TileweldError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}

describe.each([
  [mergeRects, Rects],
  [traceOutlines, Outlines],
  [findPlatforms, Platforms],
])("%o", (find, List) => {
  test.each([
    [undefined, "invalid-grid", /must be \{ width, height, cells \}.* not undefined/],
    [null, "invalid-grid", /not null/],
    [[[1], [1]], "invalid-grid", /a grid must be .* not an array/],
    [{ name: "Collision", toGrid() {} }, "invalid-grid", /a layer's toGrid/],
    [{ ...good, width: 3n }, "invalid-grid", /not 3n/],
    [{ ...good, width: -3 }, "invalid-grid", /grid.width .* not -3/],
    [{ ...good, height: 1.5 }, "invalid-grid", /grid.height .* not 1.5/],
    [{ ...good, width: "3" }, "invalid-grid", /not "3"/],
    [{ ...good, width: Number.NaN }, "invalid-grid", /not NaN/],
    [{ ...good, height: 3 }, "invalid-grid", /3×3 = 9 values, but has 6/],
    [withCells(null), "invalid-grid", /grid.cells .* not null/],
    [withCells("1111"), "invalid-grid", /grid.cells/],
    [withCells(new ArrayBuffer(8)), "invalid-grid", /grid.cells/],
    [
      withCells([
        [1, 1],
        [1, 1],
      ]),
      "invalid-grid",
      /one flat array/,
    ],
    [withCells([1, 1, 1, 65_536]), "invalid-grid", /column 1, row 1 is 65536/],
    [withCells(Int8Array.of(1, -1, 1, 1)), "invalid-grid", /column 1, row 0 is -1/],
    [withCells(Uint32Array.of(0x80000001, 1, 1, 1)), "invalid-grid", /is 2147483649/],
    [withCells([1, 1, 0.5, 1]), "invalid-grid", /column 0, row 1 is 0.5/],
    [withCells([1, "1", 1, 1]), "invalid-grid", /is "1"/],
    [withCells(BigInt64Array.of(1n, 2n ** 32n, 1n, 1n)), "invalid-grid", /column 1, row 0 is 4294967296/],
    [withCells(Array(4)), "invalid-grid", /is undefined/],
    [{ width: 65_536, height: 1, cells: [] }, "limit-exceeded", /width is 65536; the limit is 65535/],
    [{ width: 0, height: 65_536, cells: [] }, "limit-exceeded", /height is 65536/],
    [{ width: 8193, height: 8192, cells: [] }, "limit-exceeded", /the limit is 67108864/],
  ])("refuses bad grid %#, and the next call works", (grid, code, message) => {
    const before = [...find(good)];
    expectError(() => find(grid), code, message);
    expect([...find(good)]).toEqual(before);
  });

  test.each([
    [{ backend: "gpu" }, /"auto" or "wasm" or "js", not "gpu"/],
    [{ bakend: "js" }, /unknown option "bakend"/],
    ["fast", /must be an object/],
    [null, /must be an object/],
  ])("refuses the options %j", (options, message) => {
    expectError(() => find(good, options), "invalid-option", message);
  });

  test("takes any array of integers", () => {
    const values = [...good.cells];
    const shared = new Uint16Array(new SharedArrayBuffer(12));
    shared.set(values);
    const arrays = [Array, Uint8Array, Uint8ClampedArray, Int16Array, Int32Array, Uint32Array, Float64Array].map(
      (kind) => kind.from(values),
    );
    arrays.push(shared, Uint16Array.of(9, ...values, 9).subarray(1, -1), runInNewContext(`Uint16Array.of(${values})`));
    arrays.push(BigUint64Array.from(values, BigInt));
    for (const cells of arrays) expect([...onBoth(find, { ...good, cells })]).toEqual([...find(good)]);
  });

  test.each(["wasm", "js"])("on %s, leaves the input alone and returns memory of its own", (backend) => {
    const grid = caves(40);
    const result = find(grid, { backend });
    const copy = result.buffer.slice(0);
    find(caves(500), { backend });
    expect(grid).toEqual(caves(40));
    expect(new Uint8Array(result.buffer)).toEqual(new Uint8Array(copy));
  });

  test.each([caves(40), good, parseGrid("..")])("a result survives the transfer of its buffer (%#)", (grid) => {
    const { buffer } = find(grid);
    const received = List.from(structuredClone(buffer, { transfer: [buffer] }));
    expect(buffer.byteLength).toBe(0);
    expect(received.count).toBe(find(grid).count);
    expect([...received]).toEqual([...find(grid)]);
  });

  test("detached cells are an empty array", () => {
    const cells = new Uint16Array(4);
    detached(cells.buffer);
    expectError(() => find(withCells(cells)), "invalid-grid", /4 values, but has 0/);
    expect(onBoth(find, { width: 0, height: 0, cells }).count).toBe(0);
  });

  test("from refuses what is not a result's buffer", () => {
    const sent = detached(find(good).buffer);
    for (const buffer of [undefined, sent, new ArrayBuffer(7), new ArrayBuffer(8), new Uint16Array(10), find(good)]) {
      expectError(() => List.from(buffer), "invalid-argument", /needs the .buffer/);
    }
  });
});

test("mergeRects refuses an unknown strategy", () => {
  expectError(() => mergeRects(good, { strategy: "best" }), "invalid-option", /"fewest" or "fast", not "best"/);
});

test("WASM is available in Node", () => {
  expect(backendInfo()).toEqual({ wasm: true });
});

const THICKNESS = process.env.TILEWELD_LONG ? 1024 : 16;

test.each([
  [8192, 8192],
  [65_535, THICKNESS],
  [THICKNESS, 65_535],
])("a solid %i×%i grid is within the limits", (width, height) => {
  const grid = { width, height, cells: new Uint16Array(width * height).fill(65_535) };
  expect([...onBoth(mergeRects, grid)]).toEqual([{ x: 0, y: 0, width, height, value: 65_535 }]);
  expect([...onBoth(traceOutlines, grid).points]).toEqual([0, 0, width, 0, width, height, 0, height]);
  expect([...onBoth(findPlatforms, grid).data]).toEqual([0, 0, width, 0, 0]);
});
