// The example adapter, through the built `tileweld/adapter`.
import * as box2d from "phaser-box2d/dist/PhaserBox2D.js";
import { expect, onTestFinished, test } from "vitest";
import { buildBodies } from "../../examples/phaser-box2d/adapter.js";
import { countSnags, terrainOf } from "./levels.js";

box2d.b2CreateWorldArray();

function scene(rows) {
  const world = box2d.b2CreateWorld(Object.assign(box2d.b2DefaultWorldDef(), { gravity: new box2d.b2Vec2(0, 10) }));
  onTestFinished(() => box2d.b2DestroyWorld(world));
  const terrain = terrainOf(rows);
  const step = (count = 1) => {
    for (let i = 0; i < count; i++) box2d.b2World_Step(world, 1 / 60, 4);
  };
  const addBox = (x, y) => {
    const settings = { type: box2d.b2BodyType.b2_dynamicBody, position: new box2d.b2Vec2(x, y), fixedRotation: true };
    const raw = box2d.b2CreateBody(world, Object.assign(box2d.b2DefaultBodyDef(), settings));
    const def = Object.assign(box2d.b2DefaultShapeDef(), { friction: 0.2, restitution: 0 });
    box2d.b2CreatePolygonShape(raw, def, box2d.b2MakeBox(0.4, 0.4));
    return {
      raw,
      position: () => ({ ...box2d.b2Body_GetPosition(raw) }),
      velocity: () => ({ ...box2d.b2Body_GetLinearVelocity(raw) }),
      setVelocity: (vx, vy) => box2d.b2Body_SetLinearVelocity(raw, new box2d.b2Vec2(vx, vy)),
    };
  };
  return { world, terrain, bodies: buildBodies(box2d, world, terrain), step, addBox };
}

test("a box crosses materials, one-way tiles and a chunk border without a snag", () => {
  const { step, addBox } = scene(["#~=--#".repeat(14)]);
  const box = addBox(55, -0.45);
  step(30);
  expect(countSnags({ step }, box, { speed: 3.7, steps: 300 })).toBe(0);
  expect(box.position().y).toBeCloseTo(-0.4, 1);
});

test("a box falls back from a short jump, lands on the ledge from a full one, and drops", () => {
  const { bodies, step, addBox } = scene(["---", "...", "###"]);
  const box = addBox(1.5, 1.6);
  const floors = [1.8, 2.3].map((height) => {
    box.setVelocity(0, -Math.sqrt(20 * height));
    step(120);
    return box.position().y + 0.4;
  });
  bodies.dropThrough(box.raw);
  step(60);
  expect([...floors, box.position().y + 0.4]).toEqual([2, 0, 2].map((y) => expect.closeTo(y, 1)));
});

test("a sleeping box falls when its floor is dug, and is lifted out when the hole is filled", () => {
  const { terrain, bodies, step, addBox } = scene(["#####", "#####", "#####", "#####"]);
  const box = addBox(2.5, -0.4);
  step(90);
  expect(box2d.b2Body_IsAwake(box.raw)).toBe(false);
  const floors = [0, 1].map((value) => {
    terrain.setTile(2, 0, value);
    bodies.sync();
    step(60);
    return box.position().y + 0.4;
  });
  expect(floors).toEqual([1, 0].map((y) => expect.closeTo(y, 1)));
});

test("water reports a box by its material, and dispose takes the ground away", () => {
  const { world, bodies, step, addBox } = scene(["w/", "##"]);
  const box = addBox(0.5, -0.6);
  const reported = [];
  for (let i = 0; i < 60; i++) {
    step();
    const { beginEvents, beginCount } = box2d.b2World_GetSensorEvents(world);
    const entered = beginEvents.slice(0, beginCount).filter(({ visitorShapeId }) => !bodies.shapeOf(visitorShapeId));
    reported.push(...entered.map(({ sensorShapeId }) => bodies.materialOf(sensorShapeId).name));
  }
  expect(reported).toEqual(["w"]);
  bodies.dispose();
  step(60);
  expect(box.position().y).toBeGreaterThan(3);
});
