// The WASM adapters reach into the engines' memory, so each binary that those packages ship is tried.
import { describe, expect, test } from "vitest";
import compatFactory from "../../node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.mjs";
import { expectHolds } from "./held-shapes.js";
import { TILES, terrainOf } from "./levels.js";
import { startBox2DWasm } from "./rigs/box2d-wasm.js";
import { startBox2D3 } from "./rigs/box2d3.js";
import { rigs, withTileweld } from "./rigs/with-tileweld.js";

const builds = [
  ...rigs.filter((rig) => rig.heapBytes),
  withTileweld({ ...(await startBox2DWasm("Box2D")), name: "box2d-wasm without SIMD" }),
  withTileweld({ ...(await startBox2D3(compatFactory)), name: "box2d3-wasm compat" }),
];

describe.each(builds)("$name", (rig) => {
  const rows = ["-----./#", "......ww", "########"];

  test("shapes and one-way platforms are right after the heap has grown", () => {
    const sim = rig.open();
    const terrain = terrainOf(rows, { solids: "boxes" });
    const bodies = sim.build(terrain);
    const heapLength = rig.module.HEAPU32.length;
    rig.module._free(rig.module._malloc(4 * heapLength));
    expect(rig.module.HEAPU32.length).toBeGreaterThan(heapLength);
    terrain.setTile(4, 0, TILES.indexOf("/"));
    bodies.sync();
    expectHolds(rig, sim, bodies, terrain);

    const crate = sim.addBody({ x: 2, y: -2 });
    sim.step(20, 1 / 10);
    expect(crate.position().y).toBeCloseTo(-0.4, 1);
    bodies.dropThrough(crate.raw);
    sim.step(60);
    expect(crate.position().y).toBeCloseTo(1.6, 1);
  });

  test("the game's callback stays in its slot", () => {
    const sim = rig.open();
    let calls = 0;
    sim.listen({ preSolve: () => ++calls });
    sim.build(terrainOf(rows)).dispose();
    sim.build(terrainOf(rows));
    sim.addBody({ x: 2, y: -0.4 });
    sim.step(2);
    expect(calls).toBeGreaterThan(0);
  });
});
