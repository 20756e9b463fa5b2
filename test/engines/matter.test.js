// The example adapter, through the built `tileweld/adapter`.
import Matter from "matter-js";
import { expect, test } from "vitest";
import { buildBodies } from "../../examples/matter/adapter.js";
import { terrainOf } from "./levels.js";

const { Bodies, Composite, Engine, Events } = Matter;
const inPixels = { solids: "boxes", tileSize: 32, pixelsPerMeter: 1 };

function scene(rows) {
  const engine = Engine.create({ enableSleeping: true });
  const terrain = terrainOf(rows, inPixels);
  const bodies = buildBodies(Matter, engine, terrain);
  const drop = (column, options) => {
    const crate = Bodies.rectangle(32 * column, -20, 20, 20, options);
    Composite.add(engine.world, crate);
    return crate;
  };
  const step = (count) => {
    for (let i = 0; i < count; i++) Engine.update(engine, 1000 / 60);
  };
  return { engine, terrain, bodies, drop, step };
}

test("boxes and convex pieces arrive where the terrain has them, with their materials", () => {
  const { engine, terrain, bodies } = scene(["./#\\w", "~~#=#"]);
  const all = Composite.allBodies(engine.world);
  expect(new Set(all.map(bodies.shapeOf))).toEqual(new Set(terrain.shapes()));
  expect(all.map((body) => bodies.shapeOf(body).type)).toContain("polygon");
  for (const body of all) {
    const {
      x,
      y,
      width,
      height,
      points = [x, y, x + width, y, x + width, y + height, x, y + height],
    } = bodies.shapeOf(body);
    expect(body.vertices.flatMap((vertex) => [vertex.x, vertex.y])).toEqual(
      points.map((value) => expect.closeTo(value, 6)),
    );
    expect([body.friction, body.isSensor]).toEqual([bodies.materialOf(body).friction, bodies.materialOf(body).sensor]);
  }
  bodies.dispose();
  expect([engine.world.bodies, engine.world.composites]).toEqual([[], []]);
});

test("bodies land, sink through water and past what they ignore, and fall when their floor goes", () => {
  const { engine, terrain, bodies, drop, step } = scene(["#.w.g.#", "..=.=.."]);
  const touched = new Set();
  Events.on(engine, "collisionStart", ({ pairs }) => {
    for (const { bodyA, bodyB } of pairs) touched.add((bodies.shapeOf(bodyA) ?? bodies.shapeOf(bodyB)).material);
  });
  const crates = [drop(0.5), drop(2.5), drop(4.5, { collisionFilter: { category: 1, mask: ~2, group: 0 } }), drop(6.5)];
  step(200);
  expect(crates.map((crate) => Math.round(crate.position.y))).toEqual([-10, 22, 22, -10]);
  expect(touched).toEqual(new Set(["#", "w", "="]));
  expect(crates.every((crate) => crate.isSleeping)).toBe(true);
  terrain.setTile(0, 0, 0);
  bodies.sync();
  step(30);
  expect(crates.map((crate) => crate.position.y > 64)).toEqual([true, false, false, false]);
  expect(crates[3].isSleeping).toBe(true);
});

test("a chain is refused, and the world is left as it was", () => {
  const engine = Engine.create();
  const refusal = expect.objectContaining({ code: "engine-failed", message: expect.stringContaining("no chains") });
  expect(() => buildBodies(Matter, engine, terrainOf([`#${".".repeat(70)}#-`], inPixels))).toThrow(refusal);
  expect(engine.world.composites).toEqual([]);
});
