// The first call of a fresh process, compiling included: what a game pays when it loads its first level.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { mergeRects } from "../dist/index.js";
import { generators } from "./lib/generators.js";
import { greedyMesher, textbookGreedy } from "./lib/peers.js";
import { formatTime, printTable } from "./lib/table.js";

const METHODS = {
  "WASM fewest": (grid) => mergeRects(grid, { backend: "wasm" }),
  "WASM fast": (grid) => mergeRects(grid, { backend: "wasm", strategy: "fast" }),
  "TS fewest": (grid) => mergeRects(grid, { backend: "js" }),
  "TS fast": (grid) => mergeRects(grid, { backend: "js", strategy: "fast" }),
  "greedy-mesher": greedyMesher,
  textbook: textbookGreedy,
};
const INPUTS = [
  ["platformer", 32],
  ["rooms", 200],
  ["caves", 1024],
  ["speckle", 1024],
];

function timeInFreshProcess(method, kind, size) {
  const run = () => Number(execFileSync(process.execPath, [fileURLToPath(import.meta.url), method, kind, size]));
  return Math.min(run(), run(), run());
}

const [method, kind, size] = process.argv.slice(2);
if (method) {
  const grid = generators[kind](Number(size));
  const start = performance.now();
  METHODS[method](grid);
  console.log(String(performance.now() - start));
} else {
  const rows = INPUTS.map(([kind, size]) => ({
    input: `${kind} ${size}²`,
    ...Object.fromEntries(Object.keys(METHODS).map((name) => [name, formatTime(timeInFreshProcess(name, kind, size))])),
  }));
  printTable("The first call of a process", rows);
}
