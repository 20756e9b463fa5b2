import { createTerrain } from "tileweld";
import { createNavigation } from "tileweld/navigation";
import { describe, expect, test } from "vitest";
import { rigs } from "../engines/rigs/with-tileweld.js";
import { failedTrips } from "./drive.js";
import { BODIES, realLevels } from "./levels.js";
import { testLevels } from "./trials.js";

const isLong = Boolean(process.env.TILEWELD_LONG);
const levels = (await realLevels()).map(({ name, map, options }, index) => ({
  name,
  make: (more) => createTerrain(map, { ...options, ...more }),
  bodies: isLong ? BODIES : [BODIES[index % BODIES.length]],
}));
const terrainNamed = (name) => levels.find((level) => level.name === name).make();

describe.skipIf(levels.length === 0)("navigation on real levels", () => {
  test("Hawkthorne's slopes, with their steps of a pixel, are whole spans", () => {
    expect(createNavigation(terrainNamed("village-forest"), BODIES[1]).platforms()).toHaveLength(55);
  });

  test("a body crosses the tops of LDtk's ladders, and climbs them", () => {
    const terrain = terrainNamed("Typical_2D_platformer_example");
    const body = { ...BODIES[1], jumpHeight: 0 };
    const navigation = createNavigation(terrain, body);
    const ladders = terrain.shapes().filter(({ material }) => terrain.materials.get(material).ladder);
    const open = ladders.filter(({ x, y }) => terrain.isFree(x + 0.5, y - 0.5, 0.9, 0.9));
    expect(open.length).toBeGreaterThanOrEqual(5);
    const trips = open.map(({ x, y, height }) => {
      const [from, to] = [y + height - 0.4, y - 0.4].map((y) => ({ x: x + 0.5, y }));
      const span = navigation.platformAt(to.x, to.y);
      expect(span.y).toBe(y);
      expect(span.right - span.left).toBeGreaterThanOrEqual(1);
      return { from, to, down: 1, route: navigation.route(from, to) };
    });
    const climbs = trips.filter(({ from }) => terrain.isSolid(from.x, from.y + 0.5));
    for (const { route } of climbs) expect(route.moves.map(({ type }) => type)).toEqual(["climb"]);
    const sim = rigs[0].open(body.gravity);
    expect(failedTrips(sim, sim.build(terrain), navigation, body, climbs, { rate: 60 })).toEqual([]);
  });

  testLevels(
    isLong ? levels : levels.filter((_, index) => index % 4 === 2),
    isLong ? { starts: 2, targets: 18, share: 4 } : { starts: 1, targets: 8, share: 4 },
  );
});
