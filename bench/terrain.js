// Building a terrain's shapes, and asking it questions. No engine takes part.

import { createTerrain, mergeRects, traceOutlines } from "tileweld";
import { parseMap } from "tileweld/maps";
import { caves, platformer, rooms, seededRandom } from "./lib/generators.js";
import { geometricMean, measure } from "./lib/measure.js";
import { realGrids } from "./lib/real-grids.js";
import { formatTime, printTable } from "./lib/table.js";

const QUERIES = 1000;
const SLOPE = 9;
const WITH_SLOPES = { materials: { [SLOPE]: { shape: "slopeUp", madeOf: "1" } } };

/** A copy in which a tenth of the surface tiles are slopes. */
function sloped({ width, height, cells }) {
  const random = seededRandom(5);
  return {
    width,
    height,
    cells: cells.map((value, at) => (value && cells[at - width] === 0 && random() < 0.1 ? SLOPE : value)),
  };
}

function timeBuilding(grid) {
  const withSlopes = sloped(grid);
  return measure({
    traceOutlines: () => traceOutlines(grid),
    mergeRects: () => mergeRects(grid),
    createTerrain: () => createTerrain(grid),
    "to chains": () => createTerrain(grid).shapes(),
    "to boxes": () => createTerrain(grid, { solids: "boxes" }).shapes(),
    "to chains, slopes": () => createTerrain(withSlopes, WITH_SLOPES).shapes(),
    "to boxes, slopes": () => createTerrain(withSlopes, { ...WITH_SLOPES, solids: "boxes" }).shapes(),
  });
}

function timeQueries(grid) {
  const terrain = createTerrain(grid);
  const random = seededRandom(7);
  const points = Array.from({ length: QUERIES }, () => [random() * grid.width, random() * grid.height]);
  const atEachPoint = (query) => () => {
    for (const [x, y] of points) query(x, y);
  };
  return measure({
    isSolid: atEachPoint((x, y) => terrain.isSolid(x, y)),
    tileAt: atEachPoint((x, y) => terrain.tileAt(x, y, [0, -1])),
    platformAt: atEachPoint((x, y) => terrain.platformAt(x, y)),
    nearestFree: atEachPoint((x, y) => terrain.nearestFree(x, y, 0.8, 1.8)),
  });
}

/** One edit and the pull of its changes, in the middle of a Tiled map. */
function timeEdit({ width, height, cells }, orientation) {
  const map = parseMap({
    orientation,
    width,
    height,
    tilewidth: 32,
    tileheight: orientation === "isometric" ? 16 : 32,
    hexsidelength: 16,
    staggeraxis: "y",
    staggerindex: "odd",
    tilesets: [{ firstgid: 1 }],
    layers: [{ type: "tilelayer", name: "Collision", data: Array.from(cells, (value) => Math.min(value, 1)) }],
  });
  const editor = (solids) => {
    const terrain = createTerrain(map, { solids });
    const feed = terrain.follow();
    feed.pull(() => {});
    let value = 0;
    return () => {
      value ^= 1;
      terrain.setTile(100, 90, value);
      feed.pull(() => {});
    };
  };
  return measure({ chains: editor("chains"), boxes: editor("boxes") });
}

function rowOf(input, times, calls = 1) {
  return {
    input,
    ...Object.fromEntries(Object.entries(times).map(([name, time]) => [name, formatTime(time / calls)])),
  };
}

function chunkingCost(grids) {
  let [whole, chunked] = [0, 0];
  for (const grid of grids) {
    const solid = { ...grid, cells: grid.cells.map((value) => Math.min(value, 1)) };
    whole += traceOutlines(solid).points.length / 2;
    for (const { points, loop } of createTerrain(solid).shapes()) chunked += points.length / 2 - (loop ? 0 : 1);
  }
  return `${((chunked / whole - 1) * 100).toFixed(1)}% (${whole} to ${chunked})`;
}

const building = [];
const queries = [];
const real = realGrids().map(({ grid }) => grid);
if (real.length > 0) {
  const all = [];
  for (const grid of real) all.push(await timeBuilding(grid));
  const means = Object.keys(all[0]).map((name) => [name, geometricMean(all.map((times) => times[name]))]);
  building.push(rowOf("real grids, geometric mean", Object.fromEntries(means)));
}
for (const [name, generate] of Object.entries({ rooms, caves, platformer })) {
  for (const side of [128, 2048]) {
    const grid = generate(side);
    building.push(rowOf(`${name} ${side}²`, await timeBuilding(grid)));
    queries.push(rowOf(`${name} ${side}²`, await timeQueries(grid), QUERIES));
  }
}
const edits = [];
for (const orientation of ["orthogonal", "isometric", "hexagonal"]) {
  edits.push(rowOf(`caves 256², ${orientation}`, await timeEdit(caves(256), orientation)));
}
printTable("From a grid to a terrain's shapes", building);
printTable("One query at a random point, once its chunk is traced", queries);
printTable("One edit, and pulling its changes", edits);
if (real.length > 0) console.log(`\nChunk borders add ${chunkingCost(real)} to the chain segments of the real grids.`);
