// A game's use of tileweld, the same in Node, in a page and in a worker.
import * as planck from "planck";
import { backendInfo, createTerrain, findPlatforms, mergeRects, traceOutlines, unpackShapes } from "tileweld";
import { loadMap } from "tileweld/maps";
import { buildBodies } from "tileweld/planck";
import { createPool } from "tileweld/pool";

/** Runs the main job on this thread, and again through a pool. */
export async function play(level, poolOptions) {
  const map = await loadMap(level);
  const pool = createPool(poolOptions);
  return {
    direct: await mainJob({ mergeRects, traceOutlines, findPlatforms, createTerrain, backendInfo }, map),
    pooled: await mainJob(pool, map),
  };
}

/** Uses what worker-job.js has sent. */
export function receive({ packed, ...rest }) {
  return { ...rest, restsAt: dropCrate(unpackShapes(packed)) };
}

async function mainJob(tileweld, map) {
  const grid = map.tileLayers.find(({ name }) => name === "Collision").toGrid();
  const [chains, boxes] = [await tileweld.createTerrain(map), await tileweld.createTerrain(map, { solids: "boxes" })];
  return {
    wasm: (await tileweld.backendInfo()).wasm,
    rects: [...(await tileweld.mergeRects(grid))],
    outlines: [...(await tileweld.traceOutlines(grid)).points],
    platforms: [...(await tileweld.findPlatforms(grid))],
    shapes: JSON.stringify([chains.shapes(), boxes.shapes()]),
    restsAt: [dropCrate(chains), dropCrate(boxes)],
  };
}

/** The y of the crate's base, to a tenth. */
function dropCrate(terrain) {
  const world = new planck.World({ gravity: { x: 0, y: 10 } });
  buildBodies(planck, world, terrain);
  const crate = world.createDynamicBody({ position: { x: 5, y: 10 } });
  crate.createFixture(new planck.Box(0.5, 0.5), { density: 1 });
  for (let step = 0; step < 180; step++) world.step(1 / 60);
  return Math.round((crate.getPosition().y + 0.5) * 10) / 10;
}
