// Builds of each engine whose private parts have moved. Each must be refused before anything is written.
import { expect, test } from "vitest";
import { terrainOf } from "./levels.js";
import { rigs } from "./rigs/with-tileweld.js";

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
