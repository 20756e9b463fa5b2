// What an edit and its sync cost in each engine, against the map's size and against building afresh.
import { createTerrain } from "../dist/index.js";
import { engines } from "../test/engines/rigs/index.js";
import { formsOf, unitsOf } from "./lib/engine-units.js";
import { generators, seededRandom } from "./lib/generators.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const CAMERA = { width: 60, height: 34 };
const BLAST_RADIUS = 20;
const ROCK = 1;

const wanted = new RegExp(process.argv[2] ?? "");
const caves = Object.fromEntries([128, 512, 2048].map((side) => [side, generators.caves(side)]));
const wideWorld = generators.caves(8400, 2400);

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** `startUp` is the time from the grid to the end of the first step. */
function open(engine, grid, solids, regions) {
  const sim = engine.createSim(10);
  let terrain;
  let bodies;
  const startUp = time(() => {
    terrain = createTerrain(grid, { solids, ...unitsOf(engine) });
    bodies = engine.buildBodies(engine.module, sim.world, terrain, { regions });
    sim.step();
  });
  return { sim, terrain, bodies, startUp, close: sim.destroy, side: grid.width, random: seededRandom(1) };
}

/** The mean of a batch of edits, each with its sync. Each digs or fills a tile on a cave's wall. */
function editTime({ sim, terrain, bodies, side, random }) {
  const isSolidCell = (column, row) =>
    terrain.isSolid((column + 0.5) * terrain.tileWidth, (row + 0.5) * terrain.tileHeight);
  const times = [];
  while (times.length < 40) {
    const [column, row] = [random(), random()].map((share) => Math.floor(share * (side - 1)));
    const isSolid = isSolidCell(column, row);
    if (isSolid === isSolidCell(column + 1, row)) continue;
    times.push(
      time(() => {
        terrain.setTile(column, row, isSolid ? 0 : ROCK);
        bodies.sync();
      }),
    );
    sim.step();
  }
  return mean(times);
}

function explosionTime({ sim, terrain, bodies, side, random }) {
  const [column, row] = [random(), random()].map(
    (share) => BLAST_RADIUS + Math.floor(share * (side - 2 * BLAST_RADIUS)),
  );
  sim.step();
  return time(() => {
    for (let down = -BLAST_RADIUS; down <= BLAST_RADIUS; down++) {
      const across = Math.floor(Math.sqrt(BLAST_RADIUS ** 2 - down ** 2));
      terrain.fill(column - across, row + down, 2 * across + 1, 1, 0);
    }
    bodies.sync();
  });
}

function timeEdits(engine, solids) {
  const [small, large] = [128, 2048].map((side) => open(engine, caves[side], solids));
  const rebuild = median(
    Array.from({ length: 3 }, () => {
      const world = open(engine, caves[512], solids);
      world.close();
      return world.startUp;
    }),
  );
  const rounds = Array.from({ length: 9 }, () => [editTime(small), editTime(large)]);
  const [onSmall, onLarge] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  const explosion = median(Array.from({ length: 15 }, () => explosionTime(large)));
  small.close();
  large.close();
  return {
    "edit, 128²": formatTime(onSmall),
    "edit, 2048²": `${formatTime(onLarge)}, ${formatRatio(onLarge / onSmall)}`,
    "build, 512²": `${formatTime(rebuild)}, ${formatRatio(rebuild / onLarge)} an edit`,
    [`explosion of radius ${BLAST_RADIUS}`]: formatTime(explosion),
  };
}

/** The camera runs diagonally at a tile a frame. */
function timeRegion(engine, solids) {
  const tile = engine.unitsPerMeter ?? 1;
  const size = { width: CAMERA.width * tile, height: CAMERA.height * tile };
  const camera = (frame) => [{ x: (4000 + frame) * tile, y: (900 + frame / 2) * tile, ...size }];
  const { sim, bodies, startUp, close } = open(engine, wideWorld, solids, camera(0));
  const frames = Array.from({ length: 1000 }, (_, frame) => {
    sim.step();
    return time(() => {
      bodies.setRegions(camera(frame));
      bodies.sync();
    });
  });
  close();
  return {
    "start-up": formatTime(startUp),
    "median frame": formatTime(median(frames)),
    "mean frame": formatTime(mean(frames)),
    "worst frame": formatTime(Math.max(...frames)),
  };
}

const editRows = [];
const regionRows = [];
for (const engine of engines) {
  engine.buildBodies = (await import(`../dist/${engine.entry}.js`)).buildBodies;
  for (const solids of formsOf(engine)) {
    const name = `${engine.name}, ${solids}`;
    if (!wanted.test(name)) continue;
    // Matter visits every body in every step, so it can hold a 2048² cave only by regions.
    if (engine.entry !== "matter") editRows.push({ engine: name, ...timeEdits(engine, solids) });
    regionRows.push({ engine: name, ...timeRegion(engine, solids) });
  }
}
printTable("One edit with its sync, in caves", editRows);
printTable(`An 8400×2400 cave with a moving ${CAMERA.width}×${CAMERA.height} region: setRegions and sync`, regionRows);
