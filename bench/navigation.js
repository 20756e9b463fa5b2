// `npm run bench -- navigation [NAME]`: routes and agents, on the platform levels in TILEWELD_CORPUS and on a generated
// one, each also ten times as wide. Routes are between seeded places anywhere on the level.
import * as planck from "planck";
import { createTerrain } from "tileweld";
import { buildBodies as buildBox2DWasm } from "tileweld/box2d-wasm";
import { createNavigation } from "tileweld/navigation";
import { buildBodies as buildPlanck } from "tileweld/planck";
import { startBox2DWasm } from "../test/engines/rigs/box2d-wasm.js";
import { generateRows, realLevels, terrainOf } from "../test/navigation/levels.js";
import { seededRandom } from "./lib/generators.js";
import { EMPTY, gridAStar, ONE_WAY, SOLID } from "./lib/grid-a-star.js";
import { geometricMean, measure } from "./lib/measure.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const BODY = { width: 0.8, height: 0.8, speed: 6, gravity: 30, jumpHeight: 3.3, climbSpeed: 4 };
const ROUTES = 20;
const AGENTS = 1000;
const box2dWasm = await startBox2DWasm();

const generated = generateRows(1, 120, 40);
const sources = [{ name: "generated", make: (times) => terrainOf(generated.map((row) => row.repeat(times))) }];
for (const level of await realLevels()) sources.push({ name: level.name, make: repeater(level) });

const rows = [];
for (const times of [1, 10]) {
  const ofRealLevels = [];
  for (const { name, make } of sources.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
    const terrain = make(times);
    const { pairs, findCells } = choosePairs(terrain);
    const navigation = createNavigation(terrain, BODY);
    const first = timeFirstRoutes(() => make(times), pairs);
    const later = await measure({
      route: () => pairs.map(({ from, to }) => navigation.route(from, to)),
      grid: () => pairs.map(({ start, goal }) => findCells(start, goal)),
    });
    const crowd = timeCrowd(terrain, pairs);
    const ratios = [first.route / first.planck, later.grid / later.route, crowd.agents / crowd.step];
    if (name !== "generated") ofRealLevels.push(ratios);
    rows.push({
      Level: `${name} ×${times}`,
      "First route": formatTime(first.route),
      "planck's build": formatTime(first.planck),
      "Route ÷ build": formatRatio(ratios[0]),
      "Later route": formatTime(later.route / pairs.length),
      "Grid A*": formatTime(later.grid / pairs.length),
      "A* ÷ route": formatRatio(ratios[1]),
      "1,000 agents": formatTime(crowd.agents),
      "box2d-wasm's step": formatTime(crowd.step),
      "Agents ÷ step": formatRatio(ratios[2]),
    });
  }
  if (ofRealLevels.length === 0) continue;
  const [route, search, agents] = [0, 1, 2].map((at) =>
    formatRatio(geometricMean(ofRealLevels.map((each) => each[at]))),
  );
  rows.push({
    Level: `Real levels, geometric mean ×${times}`,
    "Route ÷ build": route,
    "A* ÷ route": search,
    "Agents ÷ step": agents,
  });
}
printTable("Navigation", rows);

/** A function that makes the terrain of a real level, or of so many copies of its cells side by side. */
function repeater({ map, options }) {
  const nameOf = new Map();
  const materialOf = (tile) => nameOf.set(tile.value, options.materialOf(tile)).get(tile.value);
  const terrain = createTerrain(map, options.materialOf ? { ...options, materialOf } : options);
  const { x, y, width, height } = terrain.bounds();
  const names = [undefined];
  const valueAt = (column, row) => {
    // Every slope and part of a tile reaches one of the lower corners of its cell.
    const tile = terrain.tileAt(x + column + 0.01, y + row + 0.99) ?? terrain.tileAt(x + column + 0.99, y + row + 0.99);
    const name = nameOf.get(tile?.value) ?? tile?.material;
    if (!names.includes(name)) names.push(name);
    return names.indexOf(name);
  };
  const lines = Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, at) => valueAt(at, row)));
  const materials = { water: { sensor: true }, ladder: { ladder: true }, ...options.materials };
  return (times) => {
    if (times === 1) return createTerrain(map, options);
    const cells = Uint16Array.from(lines.flatMap((line) => Array(times).fill(line).flat()));
    return createTerrain(
      { width: width * times, height, cells },
      { materialOf: ({ value }) => names[value], materials },
    );
  };
}

/** Pairs of places on the ground that both searches can join, and the baseline's search. */
function choosePairs(terrain) {
  const bounds = terrain.bounds();
  const [left, top, width, height] = [bounds.x, bounds.y - 4, bounds.width, bounds.height + 4];
  const centreOf = (cell) => ({ x: left + (cell % width) + 0.5, y: top + Math.floor(cell / width) + 0.6 });
  const cells = Uint8Array.from({ length: width * height }, (_, cell) => {
    const { x, y } = centreOf(cell);
    const material = terrain.materials.get(terrain.tileAt(x, y)?.material);
    return !material || material.sensor ? EMPTY : material.oneWay ? ONE_WAY : SOLID;
  });
  const findCells = gridAStar({ width, height, cells }, Math.floor(BODY.jumpHeight));
  const navigation = createNavigation(terrain, BODY);
  const places = [...cells.keys()].filter((cell) => cells[cell] === EMPTY && cells[cell + width] > EMPTY);
  const random = seededRandom(1);
  const pairs = [];
  for (let tries = 0; tries < 20_000 && pairs.length < ROUTES; tries++) {
    const [start, goal] = [0, 1].map(() => places[Math.floor(random() * places.length)]);
    const [from, to] = [centreOf(start), centreOf(goal)];
    if (start !== goal && navigation.route(from, to) && findCells(start, goal)) pairs.push({ start, goal, from, to });
  }
  return { pairs, findCells };
}

/** The median over the pairs, and of planck's builds. Each run gets a terrain of its own that nothing has read. */
function timeFirstRoutes(make, pairs) {
  const bestOfTwo = (task) => {
    const times = [make(), make()].map((terrain) => {
      const started = performance.now();
      task(terrain);
      return performance.now() - started;
    });
    return Math.min(...times);
  };
  const [routes, builds] = [[], []];
  for (const [index, { from, to }] of pairs.entries()) {
    routes.push(bestOfTwo((terrain) => createNavigation(terrain, BODY).route(from, to)));
    if (index % 2 === 0) builds.push(bestOfTwo((terrain) => buildPlanck(planck, new planck.World(), terrain)));
  }
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  return { route: median(routes), planck: median(builds) };
}

/**
 * The mean time of a frame's calls to the agents, and of its world step. The bodies pass through each other, which
 * makes the step as cheap as it can be. Every tenth agent chases the patrol of another, told anew in every frame.
 */
function timeCrowd(terrain, pairs) {
  const sim = box2dWasm.createSim(BODY.gravity);
  const bodies = buildBox2DWasm(box2dWasm.module, sim.world, terrain);
  const navigation = createNavigation(terrain, BODY);
  const spans = navigation.platforms();
  const random = seededRandom(2);
  const anywhere = () => {
    const span = spans[Math.floor(random() * spans.length)];
    const x = span.left + (span.right - span.left) * (0.25 + random() / 2);
    return terrain.nearestFree(x, span.heightAt(x) - 0.45, 0.85, 0.85);
  };
  const crowd = Array.from({ length: AGENTS }, (_, index) => {
    const { from, to } = pairs[Math.floor(index / 10) % pairs.length];
    const at = [from, to][index % 10] ?? anywhere();
    const parts = [{ width: BODY.width, height: BODY.height, filter: { groupIndex: -1 } }];
    const agent = navigation.createAgent();
    agent.patrol();
    return { agent, body: sim.addBody({ ...at, parts }), position: at, velocity: at, steering: undefined };
  });
  const [warmUp, frames] = [60, 120];
  const total = { agents: 0, step: 0 };
  for (let frame = -warmUp; frame < frames; frame++) {
    for (const each of crowd) [each.position, each.velocity] = [each.body.position(), each.body.velocity()];
    const started = performance.now();
    for (let index = 0; index < AGENTS; index++) {
      const each = crowd[index];
      if (index % 10 === 0) each.agent.goTo(crowd[index + 1].position);
      each.steering = each.agent.step(each.position, each.velocity, 1 / 60);
    }
    const steered = performance.now();
    for (const { body, steering } of crowd) {
      body.setVelocity(steering.velocity.x, steering.velocity.y);
      if (steering.drop) bodies.dropThrough(body.raw);
    }
    const set = performance.now();
    sim.step();
    if (frame < 0) continue;
    total.agents += (steered - started) / frames;
    total.step += (performance.now() - set) / frames;
  }
  bodies.dispose();
  sim.destroy();
  return total;
}
