// The half of browser.js that runs in the page.
import { createTerrain, findPlatforms, mergeRects, traceOutlines } from "tileweld";
import { createPool } from "tileweld/pool";
import { generators, rooms } from "./generators.js";
import { measure } from "./measure.js";
import { measureStall, stallCases } from "./stall.js";

const JOBS = {
  fewest: (grid, backend) => mergeRects(grid, { backend }),
  fast: (grid, backend) => mergeRects(grid, { strategy: "fast", backend }),
  outlines: (grid, backend) => traceOutlines(grid, { backend }),
  platforms: (grid, backend) => findPlatforms(grid, { backend }),
};

const pool = createPool({ size: 1 });

/** Must be the page's first call. */
async function tiny() {
  const grid = rooms(32);
  const [direct, pooled] = [() => mergeRects(grid), () => pool.mergeRects(grid)];
  return {
    "the first mergeRects": (await measureStall(direct, 1)).total,
    "the first pool.mergeRects": (await measureStall(pooled, 1)).total,
    ...(await measure({ "a later pool.mergeRects": pooled }, { time: 200 })),
  };
}

async function backends(kind, size) {
  const grid = generators[kind](size);
  // The page's clock ticks every 5 µs, which is longer than a call on a small map.
  const repeats = Math.ceil(2 ** 18 / grid.cells.length);
  const times = {};
  for (const [name, job] of Object.entries(JOBS)) {
    const on = (backend) => () => {
      for (let count = 0; count < repeats; count++) job(grid, backend);
    };
    const { wasm, js } = await measure({ wasm: on("wasm"), js: on("js") }, { time: 25 });
    times[name] = { wasm: wasm / repeats, js: js / repeats };
  }
  return times;
}

async function stalls() {
  const times = {};
  for (const [call, work] of Object.entries(stallCases({ mergeRects, createTerrain }, pool, rooms(4096)))) {
    times[call] = await measureStall(work);
  }
  return times;
}

globalThis.bench = { tiny, backends, stalls };
