// One edit and the pull of its changes, among plain cells and among everything else. No engine takes part.

import { createTerrain } from "tileweld";
import { caves, seededRandom, speckleOf } from "./lib/generators.js";
import { measure } from "./lib/measure.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";
import { asTiledMap, sloped, WITH_SLOPES } from "./lib/variants.js";

const SIDE = 128;
const PLACES = 64;
const cave = caves(SIDE, SIDE, 11);
const staggered = { staggeraxis: "y", staggerindex: "odd" };
const tree = { x: -1, y: -1, width: 18, height: 18, ellipse: true };
const sources = {
  plain: [asTiledMap(cave)],
  slopes: [sloped(cave), WITH_SLOPES],
  "a box 0.25 px over its cell": [asTiledMap(cave, { shape: { x: -0.25, y: 0, width: 16.25, height: 16 } })],
  "a box 2 px over its cell": [asTiledMap(cave, { shape: { x: -2, y: 0, width: 18, height: 16 } })],
  "trees 1 px over, on 30% of the cells": [asTiledMap(speckleOf(0.3)(SIDE), { shape: tree })],
  "trees 1 px over, on every cell of a cave": [asTiledMap(cave, { shape: tree })],
  isometric: [asTiledMap(cave, { orientation: "isometric", tilewidth: 32 })],
  hexagonal: [asTiledMap(cave, { orientation: "hexagonal", hexsidelength: 8, ...staggered })],
};

/** Each call flips the same cells, all over the map, one at a time. */
function editor(source, options) {
  const terrain = createTerrain(source, options);
  const feed = terrain.follow();
  feed.pull(() => {});
  const random = seededRandom(3);
  const places = Array.from({ length: PLACES }, () => [Math.floor(random() * SIDE), Math.floor(random() * SIDE)]);
  return () => {
    for (const [column, row] of places) {
      terrain.setTile(column, row, terrain.getTile(column, row) ? 0 : 1);
      feed.pull(() => {});
    }
  };
}

const rows = Object.keys(sources).map((ground) => ({ ground }));
for (const solids of ["chains", "boxes"]) {
  const tasks = Object.entries(sources).map(([name, [source, options]]) => [
    name,
    editor(source, { ...options, solids }),
  ]);
  const times = await measure(Object.fromEntries(tasks), { time: 300 });
  for (const row of rows)
    row[solids] = `${formatTime(times[row.ground] / PLACES)}, ${formatRatio(times[row.ground] / times.plain)}`;
}
printTable(`One edit on ${SIDE}², and its cost in plain edits`, rows);
