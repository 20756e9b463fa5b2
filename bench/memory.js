// Peak memory at 4096², and how time and memory grow when a map has ten times the cells.
// Peak memory never falls, and a child inherits it, so each grid is made, and each figure taken, in a fresh process.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findPlatforms, mergeRects, traceOutlines } from "../dist/index.js";
import { generators } from "./lib/generators.js";
import { measure } from "./lib/measure.js";
import { formatBytes, formatRatio, formatTime, printTable } from "./lib/table.js";

const LARGE = 4096;
const SMALL = Math.round(LARGE / Math.sqrt(10));
const METHODS = {
  fewest: (grid) => mergeRects(grid),
  fast: (grid) => mergeRects(grid, { strategy: "fast" }),
  outlines: (grid) => traceOutlines(grid),
  platforms: (grid) => findPlatforms(grid),
};

const CHILD_TASKS = {
  make(file, side, kind) {
    writeFileSync(file, generators[kind](side).cells);
    return null;
  },
  async run(file, side, method) {
    const grid = { width: side, height: side, cells: new Uint16Array(readFileSync(file).buffer) };
    METHODS[method](generators.caves(64));
    const before = process.memoryUsage.rss();
    const resultBytes = METHODS[method](grid).buffer.byteLength;
    const peakBytes = process.resourceUsage().maxRSS * 1024 - before;
    const { time } = await measure({ time: () => METHODS[method](grid) });
    return { resultBytes, peakBytes, time };
  },
};

function inFreshProcess(...task) {
  return JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--child", JSON.stringify(task)]));
}

if (process.argv[2] === "--child") {
  const [task, ...parameters] = JSON.parse(process.argv[3]);
  console.log(JSON.stringify(await CHILD_TASKS[task](...parameters)));
} else {
  const folder = mkdtempSync(join(tmpdir(), "tileweld-"));
  const grids = [SMALL, LARGE].map((side) => [join(folder, `${side}.u16`), side]);
  const rows = [];
  for (const kind of Object.keys(generators)) {
    if (!new RegExp(process.argv[2] ?? "").test(kind)) continue;
    for (const grid of grids) inFreshProcess("make", ...grid, kind);
    for (const method of Object.keys(METHODS)) {
      const [small, large] = grids.map((grid) => inFreshProcess("run", ...grid, method));
      rows.push({
        input: `${kind}, ${method}`,
        time: formatTime(large.time),
        "peak memory": formatBytes(large.peakBytes),
        "of which the result": formatBytes(large.resultBytes),
        [`time over ${SMALL}²`]: formatRatio(large.time / small.time),
        [`memory over ${SMALL}²`]: formatRatio(large.peakBytes / small.peakBytes),
      });
    }
  }
  rmSync(folder, { recursive: true });
  printTable(`${LARGE}² grids of ${formatBytes(LARGE * LARGE * 2)}: memory beyond the input, and growth`, rows);
}
