// `npm start`: a Tiled level becomes a planck world, a crate lands on it, and a ghost walks its platform.
import * as planck from "planck";
import { backendInfo, createTerrain } from "tileweld";
import { loadMap } from "tileweld/maps";
import { buildBodies } from "tileweld/planck";

const started = performance.now();
const map = await loadMap(new URL("level.tmx", import.meta.url));
const read = performance.now();
const terrain = createTerrain(map); // One tile is one metre, and y points down.
const shapes = terrain.shapes();
const merged = performance.now();
const world = new planck.World({ gravity: { x: 0, y: 10 } });
buildBodies(planck, world, terrain);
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

// The platform is made of several kinds of tile, and the ghost still sees all of it.
const ghost = { x: 4.5, y: 5.5, direction: 1 };
const { left, right, leftEnd, rightEnd } = terrain.platformAt(ghost.x, ghost.y);
console.log(`\nA ghost patrols from the ${leftEnd} at x = ${left} to the ${rightEnd} at x = ${right}:\n`);
for (let turns = 0; turns < 2; ) {
  const platform = terrain.platformAt(ghost.x, ghost.y);
  const next = ghost.x + ghost.direction;
  const isAtEnd = next < platform.left || next > platform.right;
  const end = ghost.direction > 0 ? platform.rightEnd : platform.leftEnd;
  const track = `${"_".repeat(ghost.x - left)}G${"_".repeat(right - ghost.x)}`;
  console.log(`  #${track}  x = ${ghost.x}${isAtEnd ? `, turns at the ${end}` : ""}`);
  if (isAtEnd) {
    ghost.direction *= -1;
    turns++;
  }
  ghost.x += ghost.direction;
}

function countTypes(list) {
  const counts = new Map();
  for (const { type } of list) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts].map(([type, count]) => `${type} × ${count}`).join(", ");
}
