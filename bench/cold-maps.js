// From import to a loaded map, and on to its outlines, in a fresh process: what a game pays for its first level.
// The peers are npm's tmx-parser and contour-2d. Needs TILEWELD_CORPUS. `npm run bench -- cold-maps 3` takes every third map.
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { geometricMean } from "./lib/measure.js";
import { realMaps } from "./lib/real-maps.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const ROUNDS = 5;
const FIRST_LEVEL = fileURLToPath(new URL("lib/first-level.js", import.meta.url));

/** The two take turns, and each stage gets its best time. */
function race({ path, collisionLayer }) {
  const best = { ours: {}, peer: {} };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [who, times] of Object.entries(best)) {
      const run = JSON.parse(execFileSync(process.execPath, [FIRST_LEVEL, who, path, collisionLayer]));
      for (const [stage, time] of Object.entries(run)) times[stage] = Math.min(times[stage] ?? Infinity, time);
    }
  }
  return best;
}

const every = Number(process.argv[2] ?? 1);
const maps = realMaps()
  .filter((map) => map.collisionLayer)
  .filter((_, index) => index % every === 0);
const results = maps.map((map) => ({ name: basename(map.path), ...race(map) }));
const stagesOf = (times) => Object.values(times).map(formatTime).join(", ");
const speedsTo = (stage) => results.map(({ ours, peer }) => peer[stage] / ours[stage]);
const summary = (map, reduce) => ({
  map,
  "to the map": formatRatio(reduce(speedsTo("loaded"))),
  "to shapes": formatRatio(reduce(speedsTo("shapes"))),
});

printTable("A fresh process: the time until the loader is imported, the map is loaded, and its shapes are made", [
  ...results.map(({ name, ours, peer }) => ({
    map: name,
    tileweld: stagesOf(ours),
    peers: stagesOf(peer),
    "to the map": formatRatio(peer.loaded / ours.loaded),
    "to shapes": formatRatio(peer.shapes / ours.shapes),
  })),
  summary(`${results.length} maps, geometric mean`, geometricMean),
  summary("the worst of them", (speeds) => Math.min(...speeds)),
]);
