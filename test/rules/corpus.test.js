// Real games' maps, judged by what each game's own code makes solid. The truth is model-labelled.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { loadMap } from "../../src/maps/index.ts";

const folder = process.env.TILEWELD_CORPUS && join(process.env.TILEWELD_CORPUS, "../games");
const games = folder && existsSync(folder) ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")) : [];

/** For the games whose code alone knows which tiles collide. */
const RULES = {
  "geocine-phaser3-platformer": [{ layer: "Ground", tiles: [0, 1, 3], is: "solid" }],
  "mpaukov-mario": [
    { layer: "platform", is: "solid" },
    { tiles: 449, is: "nothing" },
  ],
};

function isRight(map, { probes }, options) {
  const terrain = createTerrain(map, { pixelsPerMeter: 1, ...options });
  return probes.every(([x, y, meaning, , normal]) => {
    const material = terrain.materials.get(terrain.tileAt(x, y, normal && { x: normal[0], y: normal[1] })?.material);
    if (normal) return material !== undefined && !material.sensor;
    return meaning === (terrain.isSolid(x, y) ? "solid" : material?.oneWay ? "oneway" : "pass");
  });
}

async function outcomeOf(game) {
  const map = await loadMap(join(folder, game.file));
  const rules = RULES[game.file.split("/")[0]];
  const byRules = rules !== undefined && isRight(map, game, { rules });
  try {
    return { file: game.file, outcome: isRight(map, game) ? "right" : "wrong", byRules };
  } catch (error) {
    const at = error.suggestions.findIndex((options) => isRight(map, game, options));
    return { file: game.file, outcome: ["refused", "first"][at + 1] ?? "later", byRules };
  }
}

describe.skipIf(games.length === 0)("of real games", () => {
  const results = [];
  beforeAll(async () => {
    for (const game of games) results.push(await outcomeOf(game));
  });
  const count = (...outcomes) => results.filter(({ outcome }) => outcomes.includes(outcome)).length;

  test("at least 65% are right with no options", () =>
    expect(count("right") / games.length).toBeGreaterThanOrEqual(0.65));

  test("at least 90% are right with no options or the first suggestion", () => {
    expect(count("right", "first") / games.length).toBeGreaterThanOrEqual(0.9);
  });

  test("at most 2 are silently wrong", () => expect(count("wrong")).toBeLessThanOrEqual(2));

  test("rules alone make every one right", () => {
    expect(results.filter(({ outcome, byRules }) => ["wrong", "refused"].includes(outcome) && !byRules)).toEqual([]);
  });
});
