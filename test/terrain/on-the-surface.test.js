// Queries that start or end exactly on a solid's surface.
import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { gridOf, objectMap, pairs, seeded } from "./support.js";

const materials = { 2: { shape: "slopeUp", madeOf: "1" }, 3: { shape: "slopeDown", madeOf: "1" } };

test.each([
  ["from a corner", [0, 0, 3, 0.1]],
  ["from the far corner", [4, 1, 1, 0.9]],
  ["from a millionth under the top", [0.5, 1e-6, 3, 0.1]],
  ["from the foot of a slope", [5, 1, 5.9, 0.2]],
])("a ray that enters a solid at a shallow angle %s hits at once", (_, ray) => {
  const terrain = createTerrain(gridOf("####.2"), { materials });
  for (const options of [undefined, { sensors: true }]) expect(terrain.raycast(...ray, options)?.fraction).toBe(0);
});

test.each([
  ["along the top", [0, 0, 3, 0]],
  ["just over the top", [0, 0, 3, -0.001]],
  ["up a slope", [5, 1, 5.9, 0.1]],
])("a ray from a corner %s hits nothing", (_, ray) => {
  expect(createTerrain(gridOf("####.2"), { materials }).raycast(...ray)).toBeUndefined();
});

test("a ray that skims a slope from its foot does not slip into the wall at its top", () => {
  const terrain = createTerrain(gridOf(".#/2#"), { materials });
  for (const miss of [-1e-7, 0, 1e-7]) expect(terrain.raycast(0, 2, 1.5, 0.5 + miss)?.x).toBeCloseTo(1);
});

test("the place that nearestFree gives is free, also in a corner between slopes", () => {
  const terrain = createTerrain(gridOf("#....#/#3..2#/##32##/######"), { materials, origin: { x: -7.3, y: 100.1 } });
  const random = seeded(1);
  const blocked = Array.from({ length: 300 }, () => {
    const size = [0.2 + 2 * random(), 0.2 + 2 * random()];
    const { x, y } = terrain.nearestFree(-7.3 + 6 * random(), 100.1 + 4 * random(), ...size);
    return [x, y, ...size];
  }).filter((box) => !terrain.isFree(...box));
  expect(blocked).toEqual([]);
});

test.each([
  ["a speck", 1e-6, 1e-6, 16],
  ["a short level line", 1e-4, 0, 1],
])("%s stops at a slope, and cannot go on from its stop or from the slope itself", (_, width, height, rise) => {
  const terrain = createTerrain(objectMap([{ x: 0, y: 0, polygon: pairs([0, 64, 160, 64 - rise, 160, 96, 0, 96]) }]));
  const ground = terrain.raycast(5, 0, 5, 5);
  const stop = terrain.castBox(5, 0, width, height, 5, 5);
  expect(stop.y).toBeCloseTo(4 - rise / 32, 3);
  expect(terrain.isFree(5, stop.y, width, height)).toBe(true);
  expect(terrain.castBox(5, stop.y, width, height, 5, 0)).toBeUndefined();
  for (const { y } of [stop, ground]) expect(terrain.castBox(5, y, width, height, 5, 5).fraction).toBeCloseTo(0, 4);
});
