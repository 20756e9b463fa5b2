// What tileweld makes of a map under some options: a terrain, or an error. A game can be played on it.
import { createTerrain } from "tileweld";
import { Stopwatch } from "../stopwatch.js";

export class Reading {
  shapes = {};

  constructor(map, options, { form, backend }) {
    /** What a program passes to get the same. */
    this.options = { ...options, ...(form === "boxes" && { solids: form }) };
    Object.assign(this, { form, backend });
    try {
      const [chains, boxes] = ["chains", "boxes"].map((solids) => createTerrain(map, { ...options, solids, backend }));
      this.shapes = { chains: chains.shapes(), boxes: boxes.shapes() };
      this.terrain = chains;
      this.source = form === "boxes" ? boxes : chains;
      this.tileCount = chains.report.tiles;
      this.stopwatch = new Stopwatch(map, { ...this.options, backend });
    } catch (error) {
      this.error = error;
    }
  }
}

/** What a map gets without rules: those that are `inferred`, or the `suggestions` with which it is refused. */
export function readWithoutRules(map, options) {
  try {
    return { inferred: createTerrain(map, options).report.inferred, suggestions: [] };
  } catch (error) {
    return { inferred: [], suggestions: (error.suggestions ?? []).map(({ rules }) => rules) };
  }
}

/** Whether the map is still refused under `options`, or has a layer inferred. */
export function leavesDoubt(map, options) {
  try {
    return createTerrain(map, options).report.layers.some(({ reason }) => reason === "inferred");
  } catch (error) {
    return error.code === "no-collision";
  }
}

/** The names of an LDtk project's planes, each with its levels. The first is the one that a terrain takes by default. */
export function planesOf({ levels }) {
  const byPlane = Map.groupBy(levels, ({ plane }) => plane);
  return [...byPlane].filter(([plane]) => plane).sort(([, a], [, b]) => b.length - a.length);
}
