import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { expectHolds } from "../engines/held-shapes.js";
import { rigs } from "../engines/rigs/with-tileweld.js";
import { corpus, loadEntry } from "./corpus.js";

const marked = corpus.filter((entry) => entry.collisionLayer || entry.collisionProperty);
const byFile = (entries) => entries.map((entry) => [entry.file, entry]);

/** None, unless the map is refused: Arcade's "Platforms" has shapes on its slopes alone. */
function optionsFor(map) {
  try {
    createTerrain(map);
    return {};
  } catch (error) {
    return error.suggestions[0];
  }
}

function areaOf(points) {
  let twice = 0;
  for (let i = 0; i < points.length; i += 2) twice += points.at(i - 2) * points[i + 1] - points[i] * points.at(i - 1);
  return twice / 2;
}

describe.skipIf(corpus.length === 0)("terrains of real maps", () => {
  test("some maps mark collision", () => expect(marked.length).toBeGreaterThan(0));

  test.each(byFile(marked))("%s builds in every engine", async (_, entry) => {
    const map = await loadEntry(entry);
    const options = optionsFor(map);
    const terrain = createTerrain(map, options);
    expect(terrain.report.layers.map((layer) => layer.path)).toContain(entry.collisionLayer);

    for (const built of [terrain, createTerrain(map, { ...options, solids: "boxes" })]) {
      expect(built.shapes().length).toBeGreaterThan(0);
      for (const rig of rigs) {
        const sim = rig.open();
        const bodies = sim.build(built);
        sim.step();
        expectHolds(rig, sim, bodies, built);
      }
    }
  });

  const games = marked.filter((entry) => /^(themanaworld|tales|hawkthorne)/.test(entry.file));

  test.each(byFile(games))("%s becomes planck boxes with the layer's area", async (_, entry) => {
    const sim = rigs.find((rig) => rig.name === "planck").open();
    sim.build(createTerrain(await loadEntry(entry), { solids: "boxes" }));
    const polygons = sim.fixtures().map((fixture) => fixture.polygon);
    const { solidCells } = entry.layers.find((layer) => layer.name === entry.collisionLayer);
    expect(polygons.every((points) => points.length === 8)).toBe(true);
    expect(polygons.reduce((sum, points) => sum + areaOf(points), 0)).toBeCloseTo(solidCells, 6);
    expect(polygons.length).toBeLessThan(solidCells);
  });
});
