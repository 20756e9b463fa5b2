// mergeRects against its peers. An argument filters the inputs: `npm run bench -- grids "real|caves"`.
import { mergeRects } from "../dist/index.js";
import { isExactCover } from "../test/grid/oracles.js";
import { inputs } from "./lib/inputs.js";
import { geometricMean, measure } from "./lib/measure.js";
import { boxesByMaterial, greedyMesher, pairwiseMerge, textbookGreedy } from "./lib/peers.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const ours = (options) => (grid) => mergeRects(grid, options).data;
const OURS = {
  "WASM fewest": ours({ backend: "wasm" }),
  "WASM fast": ours({ backend: "wasm", strategy: "fast" }),
  "TS fewest": ours({ backend: "js" }),
  "TS fast": ours({ backend: "js", strategy: "fast" }),
};
const GREEDY = { "greedy-mesher": greedyMesher, textbook: textbookGreedy };
const SLOW = { "bitmap-to-boxes": boxesByMaterial, pairwise: pairwiseMerge };
const SLOW_PEER_CELLS = 64 * 64;

function* eachRect(flat) {
  for (let at = 0; at < flat.length; at += 5) {
    yield { x: flat[at], y: flat[at + 1], width: flat[at + 2], height: flat[at + 3], value: flat[at + 4] };
  }
}

const rows = [];
const realTimes = [];
for (const { name, grid, isReal } of inputs([32, 256, 1024, 4096])) {
  const row = { input: name };
  const tasks = {};
  const counts = {};
  for (const [method, merge] of Object.entries({
    ...OURS,
    ...GREEDY,
    ...(grid.cells.length <= SLOW_PEER_CELLS && SLOW),
  })) {
    try {
      const flat = merge(grid);
      counts[method] = `${flat.length / 5} ${isExactCover(grid, eachRect(flat)) ? "✓" : "✗"}`;
      tasks[method] = () => merge(grid);
    } catch (error) {
      if (method in OURS) throw error;
      counts[method] = "throws";
    }
  }
  const copy = new Uint16Array(grid.cells.length);
  const times = await measure({ ...tasks, copy: () => copy.set(grid.cells) });
  const greedyTime = Math.min(times["greedy-mesher"], times.textbook);
  for (const [method, count] of Object.entries(counts)) {
    const speedup = greedyTime / times[method];
    const shown = [method in tasks && formatTime(times[method]), method in OURS && formatRatio(speedup), count];
    row[method] = shown.filter(Boolean).join(", ");
  }
  if (isReal) realTimes.push({ ...times, "the faster peer": greedyTime });
  rows.push({ ...row, "copy of the input": formatTime(times.copy) });
}

for (const peer of realTimes.length > 0 ? ["the faster peer", "greedy-mesher"] : []) {
  const mean = (method) => formatRatio(geometricMean(realTimes.map((times) => times[peer] / times[method])));
  const means = Object.keys(OURS).map((method) => [method, mean(method)]);
  rows.push({ input: `real grids, geometric mean over ${peer}`, ...Object.fromEntries(means) });
}
printTable("mergeRects: time, speed over the faster greedy peer, rectangles, and ✓ for an exact cover", rows);
