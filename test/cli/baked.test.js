import { readFileSync } from "node:fs";
import * as box2d from "@box2d/core";
import { describe, expect, test } from "vitest";
import { bake } from "../../src/cli/bake.ts";
import { HELP } from "../../src/cli/flags.ts";
import { createTerrain } from "../../src/index.ts";
import { LEVEL, tiledMap, tileLayer, workspace } from "./command.js";

// Users store these files. The order of shapes and corners may change; a name or a meaning needs a new format number.
test("format 1 is pinned", async () => {
  const of = (type, object) => ({ type, ...object });
  const objects = [
    of("ball", { id: 1, x: 64, y: 0, width: 16, height: 16, ellipse: true }),
    of("pool", { id: 2, x: 96, y: 0, width: 32, height: 16 }),
    of("pool", { id: 3, x: 160, y: 0, polygon: [0, 16, 16].map((x, at) => ({ x, y: at === 2 ? 16 : 0 })) }),
    of("ledge", { id: 4, x: 192, y: 8, width: 32, height: 8 }),
  ];
  const { run, read } = workspace({
    "maps/pin.tmj": tiledMap([tileLayer("Collision", [1, 1]), { type: "objectgroup", name: "Collision", objects }]),
    "m.json": {
      ball: { sensor: true, userData: { damage: 2 } },
      pool: { sensor: true, filter: { categoryBits: 2, maskBits: -2 } },
      ledge: { oneWay: true, friction: 1, restitution: 0.5 },
    },
  });
  await run("maps/pin.tmj", "--materials", "m.json", "--json", "pin.json");
  // Fields may be added, and shapes have no order.
  const inOrder = (baked) => ({
    ...baked,
    shapes: baked.shapes.toSorted((a, b) => (a.type + a.material).localeCompare(b.type + b.material)),
  });
  expect(inOrder(JSON.parse(read("pin.json")))).toMatchObject(
    inOrder(JSON.parse(readFileSync("test/cli/fixtures/format-1.json", "utf8"))),
  );
});

test("triggers, entities and levels are baked in world units", async () => {
  const note = (value) => [{ name: "note", type: "string", value }];
  const objects = [
    { id: 1, type: "exit", name: "west", x: 0, y: 0, width: 16, height: 16, properties: note('</"\n') },
    { id: 2, type: "exit", name: "east", x: 16, y: 0, width: 16, height: 16, ellipse: true },
    { id: 3, type: "path", x: 8, y: 8, polyline: [0, 16].map((x) => ({ x, y: 0 })) },
  ];
  const room = tiledMap([tileLayer("Collision", [1, 1]), { type: "objectgroup", name: "Things", objects }]);
  const maps = ["a.tmj", "b.tmj"].map((fileName, at) => ({ fileName, x: 32 * at, y: 16 }));
  const baked = await workspace({
    "a.tmj": room,
    "b.tmj": { ...room, properties: note("dark") },
    "all.world": { type: "world", maps, properties: note("all") },
  }).bake("all.world", "--level", "b", "--y-axis", "up", "--rule", "class=exit,is=sensor");

  const west = { id: "b#1", name: "west", class: "exit", properties: { note: '</"\n' } };
  expect(baked).toMatchObject({ format: 1, properties: { note: "all" } });
  expect(baked.shapes.filter(({ object }) => object)).toMatchObject([
    { type: "box", x: 2, y: -2, object: west },
    { type: "circle", object: { id: "b#2" } },
  ]);
  expect(baked.levels).toEqual([{ name: "b", x: 2, y: -2, width: 2, height: 1, properties: { note: "dark" } }]);
  const place = { layer: "Things", level: "b", x: 2.5, y: -1.5, width: 1, height: 1 };
  expect(baked.entities[0]).toEqual({ ...west, ...place, anchor: { x: 2, y: -1 }, rotation: 0 });
  expect(baked.entities.slice(1)).toMatchObject([{ name: "east" }, { points: [2.5, -1.5, 3.5, -1.5] }]);
});

test("a large bake comes in short parts that join into JSON", () => {
  const terrain = createTerrain({ width: 301, height: 300, cells: new Uint16Array(301 * 300).map((_, at) => at & 1) });
  const shapes = terrain.shapes();
  const parts = [...bake({ source: "a", properties: {}, terrain, shapes, platforms: terrain.platforms() }, "\n")];
  expect(parts.length).toBeGreaterThan(10);
  expect(Math.max(...parts.map((part) => part.length))).toBeLessThan(300_000);
  expect(JSON.parse(parts.join("")).shapes).toHaveLength(shapes.length);
});

/** The recipe of docs/command-line.md, without tileweld. This engine's chains are one-sided, so winding counts. */
function buildWorld(baked) {
  const world = box2d.b2World.Create({ x: 0, y: baked.units.yAxis === "down" ? 10 : -10 });
  const ground = world.CreateBody();
  const point = ([x, y]) => ({ x, y });
  const pointsOf = ({ points }) => points.flatMap((x, at) => (at % 2 ? [] : { x, y: points[at + 1] }));
  const builders = {
    box: ({ x, y, width, height }) =>
      new box2d.b2PolygonShape().SetAsBox(width / 2, height / 2, { x: x + width / 2, y: y + height / 2 }, 0),
    circle: ({ x, y, radius }) => new box2d.b2CircleShape().Set({ x, y }, radius),
    polygon(shape) {
      const polygon = new box2d.b2PolygonShape();
      polygon.Set(pointsOf(shape));
      return polygon;
    },
    chain(shape) {
      const [chain, points] = [new box2d.b2ChainShape(), pointsOf(shape)];
      if (shape.loop) return chain.CreateLoop(points);
      return chain.CreateChain(points, points.length, point(shape.before), point(shape.after));
    },
  };
  for (const shape of baked.shapes) {
    const { friction, restitution, sensor, filter } = baked.materials[shape.material];
    ground.CreateFixture({ shape: builders[shape.type](shape), friction, restitution, isSensor: sensor, filter });
  }
  return world;
}

describe.each([
  ["", 1, 1],
  ["--solids boxes", 1, 1],
  ["--y-axis up --pixels-per-meter 16", 2, -2],
  ["--y-axis up --solids boxes", 1, -1],
])("a world from the baked JSON alone: %j", (flags, scaleX, scaleY) => {
  /** Places are in the tiles of examples/level.tmx. Gives where the box's base comes to rest. */
  function drop(baked, column, row, velocity = { x: 0, y: 0 }) {
    const world = buildWorld(baked);
    const body = world.CreateBody({
      type: box2d.b2BodyType.b2_dynamicBody,
      position: { x: column * scaleX, y: row * scaleY },
      linearVelocity: velocity,
      fixedRotation: true,
    });
    body.CreateFixture({ shape: new box2d.b2PolygonShape().SetAsBox(0.25 * scaleX, 0.25 * scaleX), density: 1 });
    for (let step = 0; step < 240; step++) world.Step(1 / 60, { velocityIterations: 8, positionIterations: 3 });
    return { column: body.GetPosition().x / scaleX, row: body.GetPosition().y / scaleY + 0.25 };
  }

  test("a body rests where it should", async () => {
    const baked = await workspace().bake(LEVEL, ...flags.split(" ").filter(Boolean));
    const places = { floor: [5, 11, 14], island: [18, 1, 3], ledge: [12, 4, 6], pool: [21, 12, 16], ice: [25, 12, 14] };
    for (const [name, [column, from, to]] of Object.entries(places)) {
      expect(drop(baked, column, from).row, name).toBeCloseTo(to, 1);
      const under = baked.platforms.filter(({ left, right }) => left < column * scaleX && column * scaleX < right);
      expect(under.map(({ y }) => y / scaleY)).toContain(to);
    }
    const slide = (column) => drop(baked, column, 13.73, { x: 1, y: 0 }).column - column;
    expect(slide(23.5)).toBeGreaterThan(2 * slide(4));
    // From below, it passes the ledge at row 9 and lands on it.
    const up = { x: 0, y: -Math.sign(scaleY) * Math.sqrt(2 * 10 * 2.5 * scaleX) };
    expect(drop(baked, 14.5, 10.5, up).row).toBeCloseTo(9, 1);
  });
});

test("the manual lists every flag, and its sample has the pinned fields", async () => {
  const manual = readFileSync("docs/command-line.md", "utf8");
  for (const [flag] of HELP.matchAll(/--[a-z-]+/g)) expect(manual).toContain(`\`${flag}`);
  const sample = JSON.parse(/```json\n(.*?)```/s.exec(manual)[1]);
  const pinned = JSON.parse(readFileSync("test/cli/fixtures/format-1.json", "utf8"));
  const fieldsOf = (baked) => [baked, baked.units, baked.shapes[1], baked.platforms[0]].map(Object.keys);
  expect(fieldsOf(sample)).toEqual(fieldsOf(pinned).map((fields) => expect.arrayContaining(fields)));
  expect(Object.keys(sample)).toEqual(Object.keys(await workspace().bake(LEVEL)));
});
