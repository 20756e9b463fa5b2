// A bundle of mergeRects alone from the built package, run in Node processes that lack WASM or memory.
import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

function bundle(program) {
  const contents = `import { backendInfo, mergeRects } from "./dist/index.js";\n${program}`;
  const options = { bundle: true, minify: true, format: "esm", write: false, logLevel: "error" };
  return buildSync({ stdin: { contents, resolveDir: "." }, ...options }).outputFiles[0].text;
}

function run(flags, program) {
  const input = bundle(`
    const block = { width: 2, height: 2, cells: [1, 1, 1, 1] };
    const pillars = (count) => {
      const side = count * 2 + 1;
      const cells = new Uint16Array(side * side).map((_, at) => 1 - (at % side & (at / side) & 1));
      return { width: side, height: side, cells };
    };
    const codeOf = (call) => { try { call(); } catch (error) { return error.code; } };
    const report = (value) => console.log(JSON.stringify(value));
    ${program}`);
  return JSON.parse(execFileSync(process.execPath, [...flags, "--input-type=module"], { input, stdio: "pipe" }));
}

test("mergeRects with both backends is at most 12 kB gzipped", () => {
  expect(gzipSync(bundle("globalThis.merge = mergeRects;")).length).toBeLessThanOrEqual(12_000);
});

test("without WASM, 'auto' falls back, backendInfo says why, and 'wasm' is an error", () => {
  const program = `report([mergeRects(block).count, backendInfo(), codeOf(() => mergeRects(block, { backend: "wasm" }))]);`;
  expect(run(["--jitless"], program)).toEqual([
    1,
    { wasm: false, reason: expect.stringContaining("WebAssembly") },
    "wasm-unavailable",
  ]);
});

test("running out of WASM memory is a clear error, and the next call works", () => {
  const program = `
    const grid = pillars(1200);
    report(["fewest", "fast"].map((strategy) => [codeOf(() => mergeRects(grid, { strategy })), mergeRects(block, { strategy }).count]));`;
  expect(run(["--wasm-max-mem-pages=200"], program)).toEqual([
    ["out-of-memory", 1],
    ["out-of-memory", 1],
  ]);
});

test.each(["wasm", "js"])("%s gives its memory back after a huge map", (backend) => {
  const program = `
    const settled = async () => {
      for (let round = 0; round < 3; round++) {
        gc();
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      return process.memoryUsage().external;
    };
    const before = await settled();
    const count = (() => mergeRects(pillars(1500), { backend: "${backend}" }).count)();
    report([count, (await settled()) - before, mergeRects(block, { backend: "${backend}" }).count]);`;
  const [count, growth, nextCount] = run(["--expose-gc"], program);
  expect(count).toBeGreaterThan(1500 * 1500);
  expect(nextCount).toBe(1);
  expect(growth).toBeLessThan(4e6);
});
