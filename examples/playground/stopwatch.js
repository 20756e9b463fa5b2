// Times the merge and the bodies of a map. Each figure is the best of many runs, since the first wait for the compiler.
import * as planck from "planck";
import { createTerrain } from "tileweld";
import { buildBodies } from "tileweld/planck";

const LEAST_RUNS = 10;
const MOST_RUNS = 100;
/** Milliseconds for all runs together. */
const BUDGET = 1000;
/** The page gets this many times as long as the runs. */
const PAUSE = 4;

export class Stopwatch {
  /** `{ merge, build, runs, tiles }`, with times in milliseconds. Undefined until the runs are warm. */
  result;
  #best = { merge: Infinity, build: Infinity, runs: 0 };
  #spent = 0;
  #nextStart = 0;
  #map;
  #options;
  #sourceOf;

  /** `sourceOf(terrain)` gives what the bodies are built from. */
  constructor(map, options, sourceOf = (terrain) => terrain) {
    [this.#map, this.#options, this.#sourceOf] = [map, options, sourceOf];
  }

  /** Call it every frame. It runs once more if that is due. */
  tick() {
    const start = performance.now();
    const isDone = () => this.#best.runs === MOST_RUNS || this.#spent > BUDGET;
    if (isDone() || start < this.#nextStart) return;

    const terrain = createTerrain(this.#map, this.#options);
    terrain.shapes();
    const merged = performance.now();
    const source = this.#sourceOf(terrain);
    source.shapes();
    const ready = performance.now();
    buildBodies(planck, new planck.World(), source);
    const end = performance.now();

    const { merge, build, runs } = this.#best;
    this.#best = { merge: Math.min(merge, merged - start), build: Math.min(build, end - ready), runs: runs + 1 };
    this.#spent += end - start;
    this.#nextStart = end + PAUSE * (end - start);
    if (isDone() || runs + 1 >= LEAST_RUNS) this.result = { ...this.#best, tiles: terrain.report.tiles };
  }
}
