// traceOutlines against npm contour-2d, which traces solid against empty only, and findPlatforms beside them.
import contour2d from "contour-2d";
import { findPlatforms, traceOutlines } from "../dist/index.js";
import { inputs } from "./lib/inputs.js";
import { geometricMean, measure } from "./lib/measure.js";
import { toNdarray } from "./lib/peers.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const rows = [];
const realSpeedups = { WASM: [], TS: [], "WASM, each value": [] };
for (const { name, grid, isReal } of inputs([32, 256, 1024])) {
  // Both sides get the same job: one material.
  const solid = { ...grid, cells: grid.cells.map((cell) => Math.min(cell, 1)) };
  const times = await measure({
    "contour-2d": () => contour2d(toNdarray(solid)),
    WASM: () => traceOutlines(solid, { backend: "wasm" }),
    TS: () => traceOutlines(solid, { backend: "js" }),
    "WASM, each value": () => traceOutlines(grid, { backend: "wasm" }),
    findPlatforms: () => findPlatforms(grid),
  });
  const row = {
    input: name,
    corners: traceOutlines(solid).points.length / 2,
    "contour-2d's corners": contour2d(toNdarray(solid)).flat().length,
  };
  for (const [method, time] of Object.entries(times)) {
    const speedup = times["contour-2d"] / time;
    row[method] = formatTime(time) + (method in realSpeedups ? `, ${formatRatio(speedup)}` : "");
    if (isReal) realSpeedups[method]?.push(speedup);
  }
  rows.push(row);
}

if (realSpeedups.WASM.length > 0) {
  const means = Object.entries(realSpeedups).map(([method, speedups]) => [
    method,
    formatRatio(geometricMean(speedups)),
  ]);
  rows.push({ input: "real grids, geometric mean", ...Object.fromEntries(means) });
}
printTable("traceOutlines: time, and speed over contour-2d", rows);
