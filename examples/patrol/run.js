// node examples/patrol/run.js: a ghost walks its whole platform in planck, and turns at the wall and at the ledge.
import * as planck from "planck";
import { createTerrain } from "tileweld";
import { buildBodies } from "tileweld/planck";
import { grid, materials, rows } from "./level.js";
import { createPatrol } from "./steer.js";

const terrain = createTerrain(grid, { materials });
const world = new planck.World({ gravity: { x: 0, y: 10 } });
buildBodies(planck, world, terrain);

const ghost = world.createDynamicBody({ position: { x: 8, y: 2.5 }, fixedRotation: true });
ghost.createFixture(new planck.Box(0.4, 0.4), { density: 1 });
const steer = createPatrol(terrain, { width: 0.8, speed: 3 });

console.log(rows.join("\n"));
let velocityX = 3;
for (let step = 0; step < 20 * 60; step++) {
  const { x, y } = ghost.getPosition();
  const next = steer({ x, y });
  if (next !== velocityX) {
    const { leftEnd, rightEnd } = terrain.platformAt(x, y);
    console.log(`${(step / 60).toFixed(1)} s: turns at the ${next < 0 ? rightEnd : leftEnd}, x = ${x.toFixed(1)}`);
  }
  velocityX = next;
  ghost.setLinearVelocity({ x: velocityX, y: ghost.getLinearVelocity().y });
  world.step(1 / 60);
}
