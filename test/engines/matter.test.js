// What is particular to Matter, in pixels, with matter-js and with the copy that Phaser bundles.
import { createRequire } from "node:module";
import MatterJs from "matter-js";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/lib/generators.js";
import { buildBodies } from "../../src/engines/matter/index.ts";
import { createTerrain, packShapes, unpackShapes } from "../../src/index.ts";
import { loadMap } from "../../src/maps/index.ts";
import { runs, terrainOf } from "./levels.js";

const PhaserMatter = createRequire(import.meta.url)("../../node_modules/phaser/src/physics/matter-js/CustomMain.js");
const inPixels = { tileSize: 32, pixelsPerMeter: 1 };
const fails = (code, text = "") => expect.objectContaining({ code, message: expect.stringContaining(text) });

describe.each([
  ["matter-js", MatterJs],
  ["Phaser's Matter", PhaserMatter],
])("%s", (_, Matter) => {
  const { Bodies, Body, Composite, Engine, Events } = Matter;

  function scene(terrain) {
    const engine = Engine.create();
    const bodies = buildBodies(Matter, engine, terrain);
    const add = (body) => {
      Composite.add(engine.world, body);
      return body;
    };
    const addBox = (x, y, options) => {
      const box = add(Bodies.rectangle(x, y, 24, 24, { friction: 0, frictionAir: 0, ...options }));
      Body.setInertia(box, Infinity);
      return box;
    };
    const step = (count) => {
      for (let i = 0; i < count; i++) Engine.update(engine, 1000 / 60);
    };
    return { engine, bodies, add, addBox, step };
  }

  test("the example level builds, and a box jumps through its ledge and drops back", async () => {
    const { bodies, addBox, step } = scene(createTerrain(await loadMap("examples/level.tmx"), { pixelsPerMeter: 1 }));
    const box = addBox(13.5 * 32, 360);
    step(30);
    Body.setVelocity(box, { x: 0, y: -8 });
    step(70);
    expect(box.position.y + 12).toBeCloseTo(9 * 32, 0);
    bodies.dropThrough(box);
    step(60);
    expect(box.position.y + 12).toBeCloseTo(12 * 32, 0);
  });

  test("a box slides farther on ice, and a terrain's bodies carry their material's name", () => {
    const { engine, addBox, step } = scene(terrainOf(["~".repeat(30) + "=".repeat(30)], inPixels));
    const boxes = [50, 1010].map((x) => addBox(x, -12, { friction: 0.1 }));
    step(10);
    for (const box of boxes) Body.setVelocity(box, { x: 8, y: 0 });
    step(100);
    expect(boxes[0].position.x - 50).toBeGreaterThan(3 * (boxes[1].position.x - 1010));
    expect(engine.world.composites[0].bodies.map((body) => body.label).sort()).toEqual(["=", "~"]);
  });

  test("a game's events see no platform that a body is passing through, and no wall at a seam", () => {
    const { engine, bodies, addBox, step } = scene(
      terrainOf(["-".repeat(40), ".".repeat(40), "#~=#~".repeat(8)], inPixels),
    );
    const seen = [];
    Events.on(engine, "collisionStart", ({ pairs }) => {
      for (const { bodyA, collision } of pairs)
        seen.push([bodies.materialOf(bodyA).name, Math.round(collision.normal.y)]);
    });
    const box = addBox(16, 52);
    Body.setVelocity(box, { x: 0.7, y: -5 });
    step(1500);
    expect(seen.length).toBeGreaterThan(30);
    expect(seen.filter(([name, normalY]) => name === "-" || normalY !== 1)).toEqual([]);
  });

  test("a box slides over gaps that are narrower than itself", () => {
    const { add, step } = scene(terrainOf(["##.".repeat(30)], inPixels));
    const sled = add(Bodies.rectangle(30, -12, 48, 24, { friction: 0, frictionAir: 0, inertia: Infinity }));
    Body.setVelocity(sled, { x: 2.9, y: 0 });
    step(900);
    expect(sled.position.x).toBeCloseTo(30 + 2.9 * 900, 0);
  });

  test("a narrow body that falls fast onto a seam does not slip down it", () => {
    const { add, step } = scene(terrainOf(Array(3).fill("#~".repeat(20)), inPixels));
    const darts = Array.from({ length: 30 }, (_, i) => add(Bodies.rectangle(32 * (i + 1), -40 - i, 6, 30)));
    for (const dart of darts) Body.setVelocity(dart, { x: 0, y: 16 });
    step(40);
    expect(darts.filter((dart) => dart.position.y > 0)).toEqual([]);
  });

  test("a ball rolls over seams and one-way tiles as it does over one box", () => {
    const [whole, cut] = ["#".repeat(40), "#~-=--#~".repeat(5)].map((row) => {
      const { add, step } = scene(terrainOf([row], inPixels));
      const ball = add(Bodies.circle(20, -12, 12, { friction: 0.01, frictionAir: 0 }));
      Body.setVelocity(ball, { x: 4, y: 0 });
      step(200);
      return ball.position;
    });
    expect(Math.abs(cut.x / whole.x - 1)).toBeLessThan(0.1);
    expect(Math.abs(cut.y - whole.y)).toBeLessThan(1);
  });

  test("tumbling bodies stay out of the ground in caves of slopes and mixed materials", () => {
    const random = seededRandom(5);
    for (let cave = 0; cave < runs(1, 60); cave++) {
      const inner = () => Array.from({ length: 14 }, () => "..........#~=/\\-"[Math.floor(16 * random())]).join("");
      const terrain = terrainOf(
        ["#~".repeat(8), ...Array.from({ length: 10 }, () => `#${inner()}~`), "=#".repeat(8)],
        inPixels,
      );
      const { add, step } = scene(terrain);
      const bodies = Array.from({ length: 8 }, (_, i) => {
        const { x, y } = terrain.nearestFree(64 + 384 * random(), 64 + 256 * random(), 30, 30);
        const options = { collisionFilter: { category: 1, mask: -1, group: -1 } };
        return add(i % 2 ? Bodies.circle(x, y, 12, options) : Bodies.rectangle(x, y, 20, 20, options));
      });
      for (let kick = 0; kick < 10; kick++) {
        for (const body of bodies) Body.setVelocity(body, { x: 14 * random() - 7, y: 14 * random() - 9 });
        step(20);
        expect(
          bodies.filter(({ position }) => terrain.isSolid(position.x, position.y)),
          `cave ${cave}`,
        ).toEqual([]);
      }
    }
  });

  test("packed chains, which have no other form, become segments that bear a box without a snag", () => {
    const { addBox, step } = scene(unpackShapes(packShapes(terrainOf(["#~=".repeat(30)], inPixels))));
    const box = addBox(20, -13);
    Body.setVelocity(box, { x: 7.3, y: 0 });
    step(300);
    expect(box.position).toEqual({ x: expect.closeTo(20 + 7.3 * 300, 0), y: expect.closeTo(-12, 0) });
  });

  test("a terrain in metres works too", () => {
    const { engine, add, step } = scene(terrainOf(["#~-=".repeat(10)]));
    engine.gravity.scale = 1e-5;
    const box = add(Bodies.rectangle(1, -0.4, 0.8, 0.8, { friction: 0, frictionAir: 0, inertia: Infinity }));
    Body.setVelocity(box, { x: 0.07, y: 0 });
    step(400);
    expect(box.position).toEqual({ x: expect.closeTo(29, 1), y: expect.closeTo(-0.35, 1) });
  });

  test("a sync in a collision event is safe, and dispose leaves the world empty", () => {
    const terrain = terrainOf(["#", ".", "#"], inPixels);
    const { engine, bodies, addBox, step } = scene(terrain);
    const drill = addBox(16, -20);
    Events.on(engine, "collisionStart", () => {
      terrain.setTile(0, 0, 0);
      bodies.sync();
    });
    step(90);
    expect(drill.position.y).toBeCloseTo(52, 0);
    bodies.dispose();
    expect(Composite.allBodies(engine.world)).toEqual([drill]);
  });
});

test("an engine of the other copy of Matter is refused, since it would never ask this one", () => {
  const terrain = terrainOf(["#"], inPixels);
  const refusal = fails("invalid-argument", "another copy");
  expect(() => buildBodies(MatterJs, PhaserMatter.Engine.create(), terrain)).toThrow(refusal);
  expect(() => buildBodies(PhaserMatter, MatterJs.Engine.create(), terrain)).toThrow(refusal);
});
