// From a grid to a terrain's shapes, result objects included, against the fastest peers. No engine takes part.

import contour2d from "contour-2d";
import { createTerrain } from "tileweld";
import { caves, platformer, rooms } from "./lib/generators.js";
import { geometricMean, measure } from "./lib/measure.js";
import { greedyMesher, textbookGreedy, toNdarray } from "./lib/peers.js";
import { realGrids } from "./lib/real-grids.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";
import { asTiledMap, sloped, solidOf, WITH_SLOPES } from "./lib/variants.js";

async function timeBuilding(grid) {
  // Every side gets the same job: solid against empty.
  const solid = solidOf(grid);
  const map = asTiledMap(solid);
  const withSlopes = sloped(solid);
  const times = await measure({
    "contour-2d": () => contour2d(toNdarray(solid)),
    mesher: () => greedyMesher(solid),
    textbook: () => textbookGreedy(solid),
    chains: () => createTerrain(solid).shapes(),
    boxes: () => createTerrain(solid, { solids: "boxes" }).shapes(),
    "chains, each value": () => createTerrain(grid).shapes(),
    "chains, from a map": () => createTerrain(map).shapes(),
    "boxes, from a map": () => createTerrain(map, { solids: "boxes" }).shapes(),
    "chains, slopes": () => createTerrain(withSlopes, WITH_SLOPES).shapes(),
    "boxes, slopes": () => createTerrain(withSlopes, { ...WITH_SLOPES, solids: "boxes" }).shapes(),
  });
  const { mesher, textbook, ...rest } = times;
  return { greedy: Math.min(mesher, textbook), ...rest };
}

function rowOf(input, times) {
  const cells = Object.entries(times).map(([name, time]) => {
    const peer = name.startsWith("chains") ? times["contour-2d"] : name.startsWith("boxes") && times.greedy;
    return [name, formatTime(time) + (peer ? `, ${formatRatio(peer / time)}` : "")];
  });
  return { input, ...Object.fromEntries(cells) };
}

const rows = [];
const real = [];
for (const { grid } of realGrids()) real.push(await timeBuilding(grid));
if (real.length > 0) {
  const means = Object.keys(real[0]).map((name) => [name, geometricMean(real.map((times) => times[name]))]);
  rows.push(rowOf("real grids, geometric mean", Object.fromEntries(means)));
}
for (const [name, generate] of Object.entries({ rooms, caves, platformer })) {
  for (const side of [128, 1024]) rows.push(rowOf(`${name} ${side}²`, await timeBuilding(generate(side, side, 11))));
}
printTable("createTerrain(…).shapes(): chains over contour-2d, and boxes over the faster greedy peer", rows);
