// What a game's own worker does. It imports every entry point but tileweld/worker, which its pool starts.
import { createTerrain, packShapes } from "tileweld";
import { buildWithAdapter } from "tileweld/adapter";
import { buildBodies as inCore } from "tileweld/box2d-core";
import { buildBodies as inWasm } from "tileweld/box2d-wasm";
import { buildBodies as inV3 } from "tileweld/box2d3";
import { loadMap } from "tileweld/maps";
import { play } from "./game.js";

export async function answer(port, level) {
  const packed = packShapes(createTerrain(await loadMap(level)));
  const builders = [buildWithAdapter, inCore, inWasm, inV3].map((builder) => typeof builder);
  port.postMessage({ ...(await play(level)), builders, packed }, [packed]);
}
