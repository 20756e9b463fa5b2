// `npm start`: a Tiled level becomes a planck world, a crate lands on it, and a ghost patrols and then crosses the level.
import * as planck from "planck";
import { backendInfo, createTerrain } from "tileweld";
import { loadMap } from "tileweld/maps";
import { createNavigation } from "tileweld/navigation";
import { buildBodies } from "tileweld/planck";

const started = performance.now();
const map = await loadMap(new URL("level.tmx", import.meta.url));
const read = performance.now();
const terrain = createTerrain(map); // One tile is one metre, and y points down.
const shapes = terrain.shapes();
const merged = performance.now();
const world = new planck.World({ gravity: { x: 0, y: 10 } });
const bodies = buildBodies(planck, world, terrain);
const built = performance.now();

const filled = createTerrain(map, { solids: "boxes" }).shapes();
const { wasm, reason } = backendInfo();
const time = (from, to) => `${(to - from).toFixed(1)} ms`;
console.log(`Tiles    ${terrain.report.tiles}, of ${[...terrain.materials.keys()].join(", ")}`);
console.log(`Shapes   ${shapes.length} as chains: ${countTypes(shapes)}`);
console.log(`         ${filled.length} as fewest boxes: ${countTypes(filled)}`);
console.log(`Backend  ${wasm ? "WASM" : `TypeScript (${reason})`}`);
console.log(`Times    read ${time(started, read)}, merge ${time(read, merged)}, bodies ${time(merged, built)} (cold)`);

const crate = world.createDynamicBody({ position: { x: 5, y: 10 } });
crate.createFixture(new planck.Box(0.5, 0.5), { density: 1 });
for (let step = 0; step < 180; step++) world.step(1 / 60);
const { x, y } = crate.getPosition();
console.log(`\nA crate falls from y = 10. Its base rests at y = ${(y + 0.5).toFixed(1)}.`);
console.log(`The ground there is at y = ${terrain.platformAt(x, y).y}.`);

// The ghost knows its size and what it can do. Its agent returns a velocity, and the engine moves it.
const navigation = createNavigation(terrain, { width: 0.8, height: 0.8, speed: 4, gravity: 10, jumpHeight: 3.5 });
const agent = navigation.createAgent();
const ghost = world.createDynamicBody({ position: { x: 4.5, y: 5.5 }, fixedRotation: true });
ghost.createFixture(new planck.Box(0.4, 0.4), { density: 1 });

function stepGhost() {
  const { velocity, drop } = agent.step(ghost.getPosition(), ghost.getLinearVelocity(), 1 / 60);
  ghost.setLinearVelocity(velocity);
  if (drop) bodies.dropThrough(ghost);
  world.step(1 / 60);
  return velocity;
}

const { left, right, leftEnd, rightEnd } = navigation.platformAt(4.5, 5.5);
console.log(`\nA ghost patrols from the ${leftEnd} at x = ${left} to the ${rightEnd} at x = ${right}:\n`);
agent.patrol();
for (let step = 0, direction = 1; step < 210; step++) {
  const at = ghost.getPosition().x;
  const turns = stepGhost().x * direction < 0;
  const track = `${"_".repeat(Math.floor(at - left))}G`.padEnd(right - left, "_");
  const turn = turns ? `, turns at the ${direction > 0 ? rightEnd : leftEnd}` : "";
  if (turns || step % 30 === 0) console.log(`  #${track}  x = ${at.toFixed(1)}${turn}`);
  if (turns) direction *= -1;
}

const target = { x: 26, y: 13.5 };
const { moves, seconds } = navigation.route(ghost.getPosition(), target);
console.log(
  `\nIt plans a way to x = ${target.x} in ${seconds.toFixed(1)} s: ${moves.map(({ type }) => type).join(", ")}.`,
);
agent.goTo(target);
let steps = 0;
for (; agent.state === "going" && steps < 3600; steps++) stepGhost();
console.log(`It has ${agent.state} after ${(steps / 60).toFixed(1)} s.`);

function countTypes(list) {
  const counts = new Map();
  for (const { type } of list) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts].map(([type, count]) => `${type} × ${count}`).join(", ");
}
