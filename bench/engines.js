// From a grid to the end of the first step in each engine: a box per tile, merged boxes, and chains.
import { createTerrain } from "../dist/index.js";
import { engines } from "../test/engines/rigs/index.js";
import { formsOf, tileBoxes, unitsOf } from "./lib/engine-units.js";
import { generators, seededRandom } from "./lib/generators.js";
import { inputs } from "./lib/inputs.js";
import { geometricMean, measure } from "./lib/measure.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const FORMS = ["a box per tile", "boxes", "chains"];
const MOVING_BODIES = 200;
const MILLISECONDS = Number(process.env.BENCH_TIME ?? 25);

/** The calls that count as the engine's time. All else is tileweld's: the terrain, the builder and the adapter. */
const ENGINE_CALLS = {
  planck: ({ World, Body }) => [
    [World.prototype, "createBody", "step"],
    [Body.prototype, "createFixture"],
  ],
  "box2d-core": ({ b2World, b2Body }) => [
    [b2World.prototype, "CreateBody", "Step"],
    [b2Body.prototype, "CreateFixture"],
  ],
  "box2d-wasm": ({ b2World, b2Body }) => [
    [b2World.prototype, "CreateBody", "Step"],
    [b2Body.prototype, "CreateFixture"],
  ],
  box2d3: (box2d) => [[box2d, "b2CreateBody", "b2CreateChain", "b2CreatePolygonShape", "b2World_Step"]],
  rapier: ({ World }) => [[World.prototype, "createCollider", "step"]],
  matter: ({ Body, Engine }) => [
    [Body, "create"],
    [Engine, "update"],
  ],
};

let engineTime = 0;

function clockEngineCalls(engine) {
  for (const [owner, ...names] of ENGINE_CALLS[engine.entry](engine.module)) {
    for (const name of names) {
      const call = owner[name];
      owner[name] = function (...list) {
        const start = performance.now();
        const result = call.apply(this, list);
        engineTime += performance.now() - start;
        return result;
      };
    }
  }
}

function load(engine, sim, grid, form) {
  if (form === FORMS[0]) sim.addStaticBoxes(tileBoxes(grid));
  else engine.buildBodies(engine.module, sim.world, createTerrain(grid, { solids: form, ...unitsOf(engine) }));
}

/** The median run. Making and freeing the empty world stay outside the clock. */
function timeToFirstStep(engine, grid, form) {
  const runs = [];
  for (let spent = 0; spent < MILLISECONDS || runs.length < (form === FORMS[0] ? 1 : 3); spent += runs.at(-1).total) {
    const sim = engine.createSim(10);
    engineTime = 0;
    const start = performance.now();
    load(engine, sim, grid, form);
    sim.step();
    const total = performance.now() - start;
    runs.push({ total, share: 1 - engineTime / total });
    sim.destroy();
  }
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  return { total: median("total"), share: median("share") };
}

function pieceCount(grid, form) {
  if (form === FORMS[0]) return tileBoxes(grid).length;
  const pieces = (shape) => (shape.type === "chain" ? shape.points.length / 2 - (shape.loop ? 0 : 1) : 1);
  return [...createTerrain(grid, { solids: form }).shapes()].reduce((sum, shape) => sum + pieces(shape), 0);
}

/** A step of a world in which boxes run to and fro in a cave. */
function busyStep(engine, form) {
  const grid = generators.caves(128);
  const sim = engine.createSim(10);
  load(engine, sim, grid, form);
  const random = seededRandom(1);
  const runners = [];
  while (runners.length < MOVING_BODIES) {
    const index = Math.floor(random() * grid.cells.length);
    if (!grid.cells[index]) runners.push(sim.addBody({ x: (index % 128) + 0.5, y: (index >> 7) + 0.5 }));
  }
  let steps = 0;
  const step = () => {
    const runner = runners[steps++ % MOVING_BODIES];
    runner.setVelocity(random() < 0.5 ? -6 : 6, -5);
    sim.step();
  };
  for (let i = 0; i < MOVING_BODIES; i++) step();
  return step;
}

for (const engine of engines) engine.buildBodies = (await import(`../dist/${engine.entry}.js`)).buildBodies;

const stepRows = [];
for (const engine of engines) {
  const forms = [FORMS[0], ...formsOf(engine)];
  const times = await measure(Object.fromEntries(forms.map((form) => [form, busyStep(engine, form)])), {
    time: 8 * MILLISECONDS,
  });
  stepRows.push({ engine: engine.name, ...Object.fromEntries(forms.map((form) => [form, formatTime(times[form])])) });
}
printTable(`One step with ${MOVING_BODIES} moving bodies in a 128² cave`, stepRows);

const all = [...inputs([128])];
const real = all.filter((input) => input.isReal);
const groups = all.filter((input) => !input.isReal).map(({ name, grid }) => ({ name, grids: [grid] }));
if (real.length > 0) groups.unshift({ name: "real grids, geometric mean", grids: real.map((input) => input.grid) });

const rows = [];
for (const engine of engines) {
  clockEngineCalls(engine);
  for (const form of FORMS) for (let i = 0; i < 5; i++) timeToFirstStep(engine, generators.platformer(64), form);
  for (const { name, grids } of groups) {
    const row = { input: name, engine: engine.name };
    let perTile;
    for (const form of [FORMS[0], ...formsOf(engine)]) {
      const runs = grids.map((grid) => timeToFirstStep(engine, grid, form));
      const total = geometricMean(runs.map((run) => run.total));
      perTile ??= total;
      row[form] = formatTime(total) + (form === FORMS[0] ? "" : `, ${formatRatio(perTile / total)}`);
      if (form !== FORMS[0])
        row[`${form}: tileweld's share`] = `${(100 * geometricMean(runs.map((run) => run.share))).toFixed(1)}%`;
    }
    rows.push(row);
  }
}
rows.sort(
  (a, b) => groups.findIndex(({ name }) => name === a.input) - groups.findIndex(({ name }) => name === b.input),
);
printTable("Grid to first step: time, and speed over a box per tile", rows);

const countRow = ({ name, grids }) => ({
  input: name,
  ...Object.fromEntries(
    FORMS.map((form) => [form, geometricMean(grids.map((grid) => pieceCount(grid, form))).toFixed(0)]),
  ),
});
printTable("Boxes or chain segments in the engine", groups.map(countRow));
