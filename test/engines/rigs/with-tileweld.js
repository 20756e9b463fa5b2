// The rigs, each with its `buildBodies` from src/.
import { onTestFinished } from "vitest";
import * as box2dCore from "../../../src/engines/box2d-core/index.ts";
import * as box2dWasm from "../../../src/engines/box2d-wasm/index.ts";
import * as box2d3 from "../../../src/engines/box2d3/index.ts";
import * as planck from "../../../src/engines/planck/index.ts";
import { engines } from "./index.js";

const entries = { planck, "box2d-core": box2dCore, "box2d-wasm": box2dWasm, box2d3 };

/** The engine gains `buildBodies`, and `open(gravityY)`: a sim with `build(terrain, options)` that ends with the test. */
export function withTileweld(engine) {
  const { buildBodies } = entries[engine.entry];
  const open = (gravityY = 10) => {
    const sim = engine.createSim(gravityY);
    onTestFinished(() => sim.destroy());
    return { ...sim, build: (terrain, options) => buildBodies(engine.module, sim.world, terrain, options) };
  };
  return { ...engine, buildBodies, open };
}

export const rigs = engines.map(withTileweld);
