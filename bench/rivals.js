// tileweld beside what a game would use without it: Rapier's voxel collider, and Phaser's Matter body for each tile.
import { createRequire } from "node:module";
import { createTerrain } from "../dist/index.js";
import { buildBodies as buildMatter } from "../dist/matter.js";
import { buildBodies as buildRapier } from "../dist/rapier.js";
import { startMatter } from "../test/engines/rigs/matter.js";
import { startRapier } from "../test/engines/rigs/rapier.js";
import { tileBoxes, unitsOf } from "./lib/engine-units.js";
import { seededRandom } from "./lib/generators.js";
import { inputs } from "./lib/inputs.js";
import { geometricMean } from "./lib/measure.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const MOVING_BODIES = 20;
const STEPS = 30;
const EDITS = 10;
const ROUNDS = 11;
/** Milliseconds. A side that builds slower than this gets fewer steps and rounds. */
const SLOW_BUILD = 100;

const rapier = await startRapier();
// Phaser itself starts only in a browser. Its body for a tile is this rectangle, and an object around it.
const matter = startMatter(
  createRequire(import.meta.url)("../node_modules/phaser/src/physics/matter-js/CustomMain.js"),
);

/** Each loads a grid into a sim, and returns a function that sets one cell. */
const withTileweld = (engine, buildBodies) => (sim, grid) => {
  const terrain = createTerrain(grid, unitsOf(engine));
  const bodies = buildBodies(engine.module, sim.world, terrain);
  return (column, row, value) => {
    terrain.setTile(column, row, value);
    bodies.sync();
  };
};

function withVoxels(sim, { width, cells }) {
  const places = new Int32Array(2 * cells.length);
  let length = 0;
  for (let index = 0; index < cells.length; index++) {
    if (!cells[index]) continue;
    places[length++] = index % width;
    places[length++] = index / width;
  }
  const collider = sim.world.createCollider(
    rapier.module.ColliderDesc.voxels(places.subarray(0, length), { x: 1, y: 1 }),
  );
  return (column, row, value) => collider.setVoxel(column, row, value > 0);
}

function withBodyPerTile(sim, grid) {
  sim.addStaticBoxes(tileBoxes(grid));
  const [tiles] = sim.world.world.composites;
  const { Composite } = matter.module;
  const bodyAt = (column, row) =>
    tiles.bodies.find(({ position }) => position.x >> 5 === column && position.y >> 5 === row);
  return (column, row) => Composite.remove(tiles, bodyAt(column, row));
}

function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** A build ends with its first step. An edit digs a floor tile, and ends with the next step. */
function play(engine, load, grid) {
  const random = seededRandom(1);
  const floors = tileBoxes(grid).filter(({ x, y }) => y === 0 || !grid.cells[(y - 1) * grid.width + x]);
  const takeFloor = () => floors.splice(Math.floor(random() * floors.length), 1)[0];
  const sim = engine.createSim(10);
  let setCell;
  const build = time(() => {
    setCell = load(sim, grid);
    sim.step();
  });
  // With a body for each tile, a step of the largest grids takes seconds.
  const steps = build > SLOW_BUILD ? 1 : STEPS;
  const dug = Array.from({ length: Math.min(EDITS, steps, floors.length >> 1) }, takeFloor);
  const runners = Array.from({ length: Math.min(MOVING_BODIES, floors.length) }, takeFloor).map(({ x, y }) =>
    sim.addBody({ x: x + 0.5, y: y - 0.45 }),
  );
  sim.step(Math.min(5, steps));
  const step = time(() => {
    for (let i = 0; i < steps; i++) {
      runners[i % runners.length].setVelocity(random() < 0.5 ? -3 : 3, 0);
      sim.step();
    }
  });
  const edit = time(() => {
    for (const { x, y } of dug) {
      setCell(x, y, 0);
      sim.step();
    }
  });
  sim.destroy();
  return { build, step: step / steps, "edit and step": edit / dug.length };
}

/** The two take turns, and each gets its best round. Gives `{ measure: [ours, theirs] }`. */
function race(engine, loads, grid) {
  const rounds = loads.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, load] of loads.entries()) {
      if (round === 0 || rounds[side][0].build < 3 * SLOW_BUILD) rounds[side].push(play(engine, load, grid));
    }
  }
  const best = (side, key) => Math.min(...rounds[side].map((round) => round[key]));
  return Object.fromEntries(Object.keys(rounds[0][0]).map((key) => [key, [best(0, key), best(1, key)]]));
}

function toRow(input, results) {
  const row = { input };
  for (const key of Object.keys(results[0])) {
    const [ours, theirs] = [0, 1].map((side) => geometricMean(results.map((result) => result[key][side])));
    row[key] = `${formatTime(ours)} to ${formatTime(theirs)}, ${formatRatio(theirs / ours)}`;
  }
  return row;
}

/** Neither rival has materials. In many of the real grids, each of dozens of values would be one. */
const asOneMaterial = (grid) => ({ ...grid, cells: grid.cells.map((cell) => (cell ? 1 : 0)) });

const all = [...inputs([64])].filter(({ grid }) => grid.cells.some(Boolean));
for (const [title, engine, ...loads] of [
  ["Rapier: tileweld to one voxel collider", rapier, withTileweld(rapier, buildRapier), withVoxels],
  ["Phaser's Matter: tileweld to a body for each tile", matter, withTileweld(matter, buildMatter), withBodyPerTile],
]) {
  if (!new RegExp(process.argv[3] ?? "").test(title)) continue;
  for (const { grid } of all.filter(({ grid }) => grid.cells.length < 3000)) race(engine, loads, grid);
  const results = all.map((input) => ({ ...input, result: race(engine, loads, asOneMaterial(input.grid)) }));
  const rows = results.map(({ name, result }) => toRow(name, [result]));
  const real = results.filter(({ isReal }) => isReal);
  if (real.length > 0) {
    rows.push(
      toRow(
        "real grids, geometric mean",
        real.map(({ result }) => result),
      ),
    );
    rows.push(
      toRow(
        "the same, with a material for each value",
        real.map(({ grid }) => race(engine, loads, grid)),
      ),
    );
  }
  printTable(`${title}, and tileweld's speed over it, with ${MOVING_BODIES} moving bodies`, rows);
}
