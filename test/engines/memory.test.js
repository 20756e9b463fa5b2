// Long runs, which must leave memory as they found it.
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { TILES, terrainOf } from "./levels.js";
import { rigs } from "./rigs/with-tileweld.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function memory() {
  collectGarbage();
  // Compiled code is left out: it grows as more gets optimised.
  const spaces = getHeapSpaceStatistics().filter((space) => !space.space_name.includes("code"));
  const script = spaces.reduce((sum, space) => sum + space.space_used_size, 0);
  return [script, ...rigs.flatMap((rig) => rig.heapBytes?.() ?? [])];
}

test.runIf(process.env.TILEWELD_LONG)(
  "100,000 edits, followed by every engine, leave the JavaScript and WASM heaps flat",
  () => {
    const terrain = terrainOf(["....", "....", "....", "####"]);
    const worlds = rigs.map((rig) => {
      const sim = rig.open();
      sim.addBody({ x: 3.5, y: 2.5 });
      return { sim, bodies: sim.build(terrain) };
    });
    const values = [..."#.-~.w#"].map((tile) => TILES.indexOf(tile));
    const edit = (count) => {
      for (let i = 0; i < count; i++) {
        terrain.setTile(i % 3, (i >> 2) % 3, values[i % values.length]);
        if (i % 25 > 0) continue;
        for (const { sim, bodies } of worlds) {
          bodies.sync();
          if (i % 100 === 0) sim.step();
        }
      }
      return memory();
    };
    // The optimiser and the engines' pools take about 150,000 edits to settle.
    const before = edit(200_000);
    const [script, ...wasm] = edit(100_000).map((bytes, index) => bytes - before[index]);
    // Keeping removed shapes would take tens of megabytes.
    expect(script).toBeLessThan(2_500_000);
    for (const bytes of wasm) expect(bytes).toBeLessThan(20_000);
  },
);
