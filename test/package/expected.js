// What the game in app/ must report, worked out by the source and not by the package.
import { createTerrain, findPlatforms, mergeRects, traceOutlines } from "../../src/index.ts";
import { loadMap } from "../../src/maps/index.ts";

const map = await loadMap("examples/level.tmx");
const grid = map.tileLayers.find(({ name }) => name === "Collision").toGrid();
const terrain = createTerrain(map);
const ground = terrain.platformAt(5, 10).y;

export function expectedPlay(wasm) {
  const job = {
    wasm,
    rects: [...mergeRects(grid)],
    outlines: [...traceOutlines(grid).points],
    platforms: [...findPlatforms(grid)],
    shapes: JSON.stringify([terrain.shapes(), createTerrain(map, { solids: "boxes" }).shapes()]),
    restsAt: [ground, ground],
  };
  return { direct: job, pooled: job };
}

export function expectedReport(wasm) {
  const worker = { ...expectedPlay(wasm), builders: Array(4).fill("function"), restsAt: ground };
  return { main: expectedPlay(wasm), worker };
}
