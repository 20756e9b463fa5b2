// The adapters use some private parts of the engines, so each binary that they ship is tried, and some that they do not.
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

// Builds whose private parts have moved must be refused before anything is written.
/** Each returns the module to pass. A new object has not been checked yet, and shares the real module's memory. */
const changes = [
  [
    "planck",
    "renames its list of moved shapes",
    (module, world) => {
      world.m_broadPhase.m_moveBuffer = undefined;
      return module;
    },
  ],
  [
    "box2d-core",
    "renames its list of moved shapes",
    (module, world) => {
      world.GetContactManager().m_broadPhase.m_moveBuffer = undefined;
      return module;
    },
  ],
  ["box2d-wasm", "keeps its listener elsewhere", (module) => ({ ...module, HEAPU32: new Uint32Array(8) })],
  [
    "box2d3",
    "lays a chain's def out anew",
    (module) => ({
      ...module,
      b2DefaultChainDef: () => Object.assign(module.b2DefaultChainDef(), { materialCount: 0 }),
    }),
  ],
  ["box2d3", "keeps the step's length elsewhere", (module) => ({ ...module, b2World_Step() {} })],
  [
    "matter",
    "turns its normals round",
    (module) => ({
      ...module,
      Detector: {
        ...module.Detector,
        collisions: (detector) =>
          module.Detector.collisions(detector).map((each) => ({ ...each, normal: { x: 0, y: 1 } })),
      },
    }),
  ],
];

test.each(changes)("a build of %s that %s is a clear error", (entry, _, change) => {
  const rig = rigs.find((each) => each.entry === entry);
  const { world, bodyCount } = rig.open();
  expect(() => rig.buildBodies(change(rig.module, world), world, terrainOf(["#-"]))).toThrow(
    expect.objectContaining({ code: "engine-failed", message: expect.stringContaining(`this build of ${rig.name}`) }),
  );
  expect(bodyCount()).toBe(0);
});
