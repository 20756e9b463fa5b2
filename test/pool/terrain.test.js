import * as planck from "planck";
import { createTerrain, packShapes, unpackShapes } from "tileweld";
import { loadMap, parseMap } from "tileweld/maps";
import { buildBodies } from "tileweld/planck";
import { describe, expect, test } from "vitest";
import { noise, platformer, rooms } from "../../bench/lib/generators.js";
import { block, failureOf, openPool, sharedPool } from "./support.js";

const level = await loadMap("examples/level.tmx");
const mixed = { 2: { sensor: true }, 3: { oneWay: true }, 4: { shape: [0, 1, 1, 0, 1, 1], friction: 0.9 } };
const objects = parseMap({
  orientation: "orthogonal",
  width: 4,
  height: 4,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [],
  layers: [
    {
      type: "objectgroup",
      name: "Collision",
      objects: [
        { id: 1, x: -40, y: 3, width: 20, height: 20, ellipse: true },
        { id: 2, x: 1010, y: 7, width: 33, height: 9, rotation: 20 },
      ],
    },
  ],
});

const CASES = [
  ["a Tiled level", level, {}],
  ["objects", objects, {}],
  ["sensors, one-way tiles and slopes", platformer(200, 150), { materials: mixed, yAxis: "up", pixelsPerMeter: 3 }],
  ["enough rectangles for several turns", noise(260), { materials: { 2: { sensor: true } } }],
  ["enough blocks for several turns", rooms(1500), {}],
  ["an empty grid", { width: 5, height: 5, cells: new Uint16Array(25) }, {}],
].flatMap(([name, source, options]) =>
  (name.startsWith("enough") && !process.env.TILEWELD_LONG ? ["boxes"] : ["chains", "boxes"]).map((solids) => [
    `${name}, as ${solids}`,
    source,
    { ...options, solids },
  ]),
);

/** As text, which is quick to compare and holds the order of the keys. */
const textOf = (source) => JSON.stringify(source.shapes());

describe("pool.createTerrain", () => {
  test.each(CASES)("gives the shapes of createTerrain: %s", async (_, source, options) => {
    const [pooled, direct] = [await sharedPool.createTerrain(source, options), createTerrain(source, options)];
    expect(pooled).toBeInstanceOf(direct.constructor);
    expect(textOf(pooled) === textOf(direct)).toBe(true);
    expect(pooled.report).toEqual(direct.report);
  });

  test.each(["chains", "boxes"])("edits to %s change just what they would in createTerrain", async (solids) => {
    const [grid, options] = [platformer(200, 150), { solids, materials: mixed }];
    const changes = [await sharedPool.createTerrain(grid, options), createTerrain(grid, options)].map((terrain) => {
      const feed = terrain.follow();
      feed.pull(() => {});
      terrain.fill(60, 110, 9, 30, 0);
      terrain.setTile(190, 5, 9);
      let changed;
      feed.pull((pulled) => (changed = pulled));
      return changed;
    });
    expect(changes[0].removed.length).toBeGreaterThan(0);
    expect(changes[0]).toEqual(changes[1]);
  });

  test("an edit before the first use is not hidden by the worker's shapes", async () => {
    const terrains = [await sharedPool.createTerrain(rooms(150)), createTerrain(rooms(150))];
    for (const terrain of terrains) terrain.fill(60, 60, 4, 4, 0);
    expect(terrains[0].shapes()).toEqual(terrains[1].shapes());
  });

  test("materialOf and userData stay on this thread, and the cells are read at the call", async () => {
    const userData = { onTouch() {} };
    const grid = block();
    const job = sharedPool.createTerrain(grid, { materialOf: () => "ice", materials: { ice: { userData } } });
    grid.cells.fill(0);
    const terrain = await job;
    expect(terrain.materials.get("ice").userData).toBe(userData);
    expect(terrain.shapes()).toMatchObject([{ material: "ice", loop: true }]);
  });

  test("bad input rejects", async () => {
    expect((await failureOf(sharedPool.createTerrain("level.tmx"))).code).toBe("invalid-grid");
    expect((await failureOf(sharedPool.createTerrain(block(), { solids: "cubes" }))).code).toBe("invalid-option");
    expect((await failureOf(sharedPool.createTerrain(block(), { transfer: true }))).code).toBe("invalid-option");
  });

  test("an abort or a close stops the work on this thread too", async () => {
    const pool = openPool();
    const controller = new AbortController();
    const codes = [];
    for (const signal of [controller.signal, undefined]) {
      pool.createTerrain(rooms(1500), { signal }).catch(({ code }) => codes.push(code));
    }
    controller.abort();
    await pool.close();
    expect(codes.sort()).toEqual(["aborted", "disposed"]);
  });
});

describe("packShapes", () => {
  const cross = (buffer) => unpackShapes(structuredClone(buffer, { transfer: [buffer] }));

  test.each(CASES)("keeps every shape and material: %s", (_, source, options) => {
    const terrain = createTerrain(source, options);
    const packed = cross(packShapes(terrain));
    expect(textOf(packed) === textOf(terrain)).toBe(true);
    expect(packed.materials).toEqual(terrain.materials);
    expect(packed.yAxis).toBe(terrain.yAxis);
  });

  test("those cases hold every kind of shape", () => {
    const shapes = CASES.slice(0, 6).flatMap(([, source, options]) => createTerrain(source, options).shapes());
    const kinds = new Set(shapes.map(({ type, loop }) => (loop ? "loop" : type)));
    expect(kinds).toEqual(new Set(["box", "circle", "polygon", "chain", "loop"]));
  });

  test("leaves userData behind, and keeps any name", () => {
    const name = 'glace "é" 🧊 \ud800';
    const userData = { big: 1n };
    const terrain = createTerrain(block(), { materialOf: () => name, materials: { [name]: { userData } } });
    const packed = cross(packShapes(terrain));
    expect(packed.shapes()[0].material).toBe(name);
    expect(packed.materials.get(name)).not.toHaveProperty("userData");
  });

  test("its result builds a world in which a body comes to rest as on the terrain", () => {
    const terrain = createTerrain(level);
    const rests = [terrain, cross(packShapes(terrain))].map((source) => {
      const world = new planck.World({ gravity: { x: 0, y: 10 } });
      const bodies = buildBodies(planck, world, source);
      bodies.sync();
      const crate = world.createDynamicBody({ position: { x: 5, y: 10 } });
      crate.createFixture(new planck.Box(0.5, 0.5), { density: 1 });
      for (let step = 0; step < 180; step++) world.step(1 / 60);
      expect(crate.isAwake()).toBe(false);
      return [crate.getPosition().y, world.getProxyCount()];
    });
    expect(rests[1]).toEqual(rests[0]);
  });

  test("its result refuses regions, and leaves the world empty", () => {
    const world = new planck.World();
    const packed = cross(packShapes(createTerrain(level)));
    expect(() => buildBodies(planck, world, packed, { regions: [] })).toThrow(/use pool.createTerrain/);
    expect(world.getBodyCount()).toBe(0);
  });

  test("refuses what is not a terrain, and unpackShapes what is not its whole buffer", () => {
    const refusal = expect.objectContaining({ code: "invalid-argument" });
    const terrain = createTerrain(block());
    const buffer = packShapes(terrain);
    expect(() => packShapes(terrain.shapes())).toThrow(refusal);
    for (const bad of [
      undefined,
      new Uint8Array(buffer),
      buffer.slice(0, -1),
      buffer.slice(0, 9),
      new ArrayBuffer(24),
    ]) {
      expect(() => unpackShapes(bad)).toThrow(refusal);
    }
  });
});
