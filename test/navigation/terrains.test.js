// Agents on ground that a terrain's options, a body's filter or a drawing make special.
import { createTerrain } from "tileweld";
import { createNavigation } from "tileweld/navigation";
import { describe, expect, test } from "vitest";
import { rigs } from "../engines/rigs/with-tileweld.js";
import { objectMap, pairs } from "../terrain/support.js";
import { terrainOf } from "./levels.js";

const BODY = { width: 0.8, height: 0.8, speed: 4, gravity: 25 };
const GHOST = { categoryBits: 1, maskBits: 1, groupIndex: 0 };
const GLASS = { materials: { "~": { filter: { categoryBits: 2 } } } };

/** A ramp of this rise over run, from a floor at y = 4 to a plateau. */
const rampOf = (slope, options) => {
  const top = 64 - 16 * slope;
  const polygon = pairs([0, 64, 48, 64, 64, top, 128, top, 128, 80, 0, 80]);
  return createTerrain(objectMap([{ x: 0, y: 0, polygon }]), options);
};

test.each([
  [1, 44, false],
  [1, 45, true],
  [2, 50, false],
  [2, 65, true],
])("a slope of %d with a maxSlope of %d can be walked: %s", (slope, maxSlope, isWalked) => {
  const navigation = createNavigation(rampOf(slope, { maxSlope }), BODY);
  expect(navigation.platformAt(1, 3.6).right === 8).toBe(isWalked);
});

test.each([GHOST, ({ name }) => name !== "~"])(
  "a filter opens walls and floors, and adds no span inside rock",
  (filter) => {
    const terrain = terrainOf(["..~~....", "#####~~#", "########", "########"], GLASS);
    const spans = createNavigation(terrain, { ...BODY, height: 0.5, filter }).platforms();
    expect(spans.map(({ left, right, y }) => [left, right, y].map(Math.round)).sort()).toEqual([
      [0, 5, 1],
      [5, 7, 2],
      [7, 8, 1],
    ]);
  },
);

test("a bad filter is refused at once", () => {
  expect(() => createNavigation(rampOf(1), { ...BODY, filter: { mask: 1 } })).toThrow(/filter: unknown option "mask"/);
});

test("a polyline inside the ground is no span", () => {
  const objects = [
    { x: 0, y: 0, width: 96, height: 96 },
    { x: 16, y: 64, polyline: pairs([0, 0, 64, 0]) },
  ];
  expect(
    createNavigation(createTerrain(objectMap(objects)), BODY)
      .platforms()
      .map(({ y }) => y),
  ).toEqual([0]);
});

describe.each(rigs)("an agent in $name", (rig) => {
  function start(terrain, at, options) {
    const measures = { ...BODY, ...options };
    const sim = rig.open(measures.gravity);
    sim.build(terrain);
    const body = sim.addBody({ ...at, friction: 0, parts: [{ width: 0.8, height: 0.8, filter: GHOST }] });
    const agent = createNavigation(terrain, measures).createAgent();
    const run = (seconds) =>
      Array.from({ length: seconds * 60 }, () => {
        const { velocity } = agent.step(body.position(), body.velocity(), 1 / 60);
        body.setVelocity(velocity.x, velocity.y);
        sim.step();
        return body.position();
      });
    return { agent, run };
  }

  test("walks up a slope of 63 degrees where maxSlope allows it", () => {
    const { agent, run } = start(rampOf(2, { maxSlope: 65 }), { x: 1, y: 3.58 });
    agent.goTo({ x: 7, y: 1.6 });
    expect(run(3).at(-1)).toEqual({ x: expect.closeTo(7, 0.7), y: expect.closeTo(1.6, 0.7) });
  });

  test("walks through a wall that its filter ignores", () => {
    const { agent, run } = start(terrainOf(["..~~...", "#######"], GLASS), { x: 0.5, y: 0.58 }, { filter: GHOST });
    agent.goTo({ x: 6, y: 0.6 });
    run(2);
    expect(agent.state).toBe("arrived");
  });

  test("leaves a hazard by the far side if the nearest floor is behind a wall", () => {
    const { agent, run } = start(terrainOf(["..#^^^^^^...", "############"]), { x: 4, y: 0.58 });
    agent.patrol();
    expect(run(5).at(-1).x).toBeGreaterThan(9);
  });

  test("stops hopping at the walls of a hazard that it cannot leave, and says so", () => {
    const { agent, run } = start(terrainOf(["..#^^#..", "########"]), { x: 4, y: 0.58 });
    agent.goTo({ x: 0.5, y: 0.6 });
    run(4);
    expect(agent.state).toBe("unreachable");
    const heights = run(1).map(({ y }) => y);
    expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.01);
  });
});

test("a jump on to a round island lands well in from its rim", () => {
  const objects = [
    { x: 0, y: 32, width: 48, height: 16 },
    { x: 80, y: 32, width: 48, height: 32, ellipse: true },
  ];
  const navigation = createNavigation(createTerrain(objectMap(objects)), { ...BODY, speed: 6, jumpHeight: 2 });
  const jump = navigation.route({ x: 1, y: 1.6 }, { x: 6.5, y: 1.6 }).moves.find(({ type }) => type === "jump");
  expect(jump.to.x + BODY.width / 2 - navigation.platformAt(6.5, 1.6).left).toBeGreaterThan(0.2);
});

test("a fall turns in under the end of a hanging polyline", () => {
  // A ledge, a shaft with no floor, and a shelf that can be reached only under the shaft's thin wall.
  const map = objectMap([
    { x: 0, y: 32, width: 32, height: 128 },
    { x: 64, y: -64, polyline: pairs([0, 0, 0, 128]) },
    { x: 72, y: 128, width: 32, height: 16 },
  ]);
  const route = createNavigation(createTerrain(map), BODY).route({ x: 1, y: 1.6 }, { x: 5.5, y: 7.6 });
  expect(route.moves.map(({ type }) => type)).toEqual(["walk", "fall", "walk"]);
});
