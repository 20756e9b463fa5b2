// Plausible maps that are hard for the fewest rectangles. An argument filters them by name.
import { findPlatforms, mergeRects, traceOutlines } from "../dist/index.js";
import { makeGrid } from "../test/grid/oracles.js";
import { caves, maze, noise, speckleOf } from "./lib/generators.js";
import { measure } from "./lib/measure.js";
import { textbookGreedy } from "./lib/peers.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const SIZE = Number(process.env.BENCH_SIZE ?? 2048);
const square = (valueAt) => () => makeGrid(SIZE, SIZE, valueAt);
const onRim = (at) => at === 0 || at === SIZE - 1;

const SHAPES = {
  ...Object.fromEntries(
    [70, 80, 90, 95, 99].map((percent) => [`speckle ${percent}%`, () => speckleOf(percent / 100)(SIZE)]),
  ),
  "toothed hall": square((x, y) => ((onRim(x) && y % 2 === 1) || (onRim(y) && x % 2 === 1) ? 0 : 1)),
  diamond: square((x, y) => (Math.abs(2 * x + 1 - SIZE) + Math.abs(2 * y + 1 - SIZE) <= SIZE ? 1 : 0)),
  "diagonal bands": square((x, y) => ((x + y) % 16 < 13 ? 1 : 0)),
  pillars: square((x, y) => (x % 3 === 1 && y % 3 === 1 ? 0 : 1)),
  "staggered pillars": square((x, y) => ((x + 2 * y) % 5 === 0 ? 0 : 1)),
  maze: () => maze(SIZE),
  checkerboard: square((x, y) => 1 + ((x + y) % 2)),
  "one row": () => noise(65_535, 1),
  "one column": () => noise(1, 65_535),
  "long corridor": () => caves(65_535, 32),
};

const rows = [];
for (const [name, make] of Object.entries(SHAPES)) {
  if (!new RegExp(process.argv[2] ?? "").test(name)) continue;
  const grid = make();
  const times = await measure({
    textbook: () => textbookGreedy(grid),
    fewest: () => mergeRects(grid),
    fast: () => mergeRects(grid, { strategy: "fast" }),
    outlines: () => traceOutlines(grid),
    platforms: () => findPlatforms(grid),
  });
  const withSpeedup = (time) => `${formatTime(time)}, ${formatRatio(times.textbook / time)}`;
  rows.push({
    input: `${name} ${grid.width}×${grid.height}`,
    textbook: formatTime(times.textbook),
    fewest: withSpeedup(times.fewest),
    fast: withSpeedup(times.fast),
    outlines: formatTime(times.outlines),
    platforms: formatTime(times.platforms),
  });
}
printTable("Hard shapes: time, and speed over the textbook greedy loop", rows);
