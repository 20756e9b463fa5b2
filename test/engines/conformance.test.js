// Real terrains on each real engine, y down and y up. Places are written as the editor shows them.
import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { parseMap } from "../../src/maps/index.ts";
import { fakeSource, loop } from "./fake-source.js";
import { expectHolds } from "./held-shapes.js";
import { countSnags, runs, terrainOf, tileBoxes, transpose } from "./levels.js";
import { rigsByAxis } from "./rigs/with-tileweld.js";

const SPEEDS = runs([3.7, -2.9], [1.3, 2, 3.7, 7, -2.9]);

describe.each(rigsByAxis)("$name, y $yAxis", ({ rig, yAxis }) => {
  const down = yAxis === "down" ? 1 : -1;

  function scene(rows, { gravity = 10, ...options } = {}) {
    const sim = rig.open(down * gravity);
    const terrain = terrainOf(rows, { yAxis, ...options });
    const bodies = sim.build(terrain);
    const add = (x, y, def) => {
      const body = sim.addBody({ x, y: down * y, ...def });
      return { ...body, row: () => down * body.position().y };
    };
    return { sim, terrain, bodies, add };
  }

  /** The materials that some fixture of the game's now touches, by the engine's begin and end events. */
  function watch({ sim, bodies }) {
    const touched = [];
    const materialOf = (a, b) => (bodies.shapeOf(a) ?? bodies.shapeOf(b)).material;
    sim.listen({
      begin: (a, b) => touched.push(materialOf(a, b)),
      end: (a, b) => touched.splice(touched.indexOf(materialOf(a, b)), 1),
    });
    return touched;
  }

  // A strip of three materials, with a chunk border at 64.
  const strip = ["#~=#==~~#=".repeat(10)];
  const surfaces = {
    floor: { rows: strip, axis: "x", side: -1 },
    ceiling: { rows: strip, axis: "x", side: 1 },
    "left face": { rows: transpose(strip), axis: "y", side: -1 },
    "right face": { rows: transpose(strip), axis: "y", side: 1 },
  };

  function snagsOn({ rows, axis, side }, build) {
    return SPEEDS.reduce((snags, speed) => {
      const sim = rig.open(0);
      build(sim, rows);
      const [along, across] = [64 - 1.9 * speed, 0.5 + side * 0.95];
      const body = sim.addBody(axis === "x" ? { x: along, y: down * across } : { x: across, y: down * along });
      const press = -10 * side * (axis === "x" ? down : 1);
      countSnags(sim, body, { speed: 1e-9, steps: 30, axis, press });
      const count = countSnags(sim, body, { speed: speed * (axis === "y" ? down : 1), steps: 240, axis, press });
      const gap = Math.abs((axis === "x" ? down * body.position().y : body.position().x) - 0.5) - 0.9;
      return snags + count + (count === 0 && Math.abs(gap) > 0.03 ? Number.NaN : 0);
    }, 0);
  }

  test.each(Object.keys(surfaces))("nothing snags on a %s, across materials and chunks", (name) => {
    expect(snagsOn(surfaces[name], (sim, rows) => sim.build(terrainOf(rows, { yAxis })))).toBe(0);
  });

  test("the control, a box per tile, does snag", () => {
    const counts = Object.values(surfaces).map((surface) =>
      snagsOn(surface, (sim, rows) => sim.addStaticBoxes(tileBoxes(rows, down))),
    );
    expect(counts.filter((count) => count > 0).length).toBeGreaterThanOrEqual(2);
  });

  test.each([
    ["one-way tiles and flush ground", "##--#-==---#".repeat(8)],
    ["solids that differ in filter", "##gg#g==ggg#".repeat(8)],
  ])("nothing snags across %s", (_, row) => {
    for (const speed of SPEEDS) {
      const { sim, add } = scene([row, "#".repeat(row.length)]);
      const body = add(64 - 1.9 * speed, -0.45);
      sim.step(30);
      expect(countSnags(sim, body, { speed, steps: 240 }), `speed ${speed}`).toBe(0);
      expect(body.row()).toBeCloseTo(-0.4, 1);
    }
  });

  test.each([
    ["one material", "#".repeat(22)],
    ["several", "######~~~===--~~######"],
  ])("nothing snags on the way to a wall, on a floor of %s", (_, floor) => {
    for (const speed of runs([10, -10], [10, -10, 4.3, -4.3])) {
      const { sim, add } = scene([`#${".".repeat(20)}#`, floor], { gravity: 50 });
      const body = add(11 - 9 * Math.sign(speed), 0.475, { parts: [{ width: 1, height: 1 }], friction: 0 });
      sim.step(20);
      expect(countSnags(sim, body, { speed, steps: Math.floor((18 * 60) / Math.abs(speed)) }), `speed ${speed}`).toBe(
        0,
      );
    }
  });

  // Meeting a slope slows a box in any engine, so the measure is the same hill as one loop written by hand.
  test.each([1, -1])(
    "a box crosses a ramp and a chunk border as it does one unbroken loop, direction %d",
    (direction) => {
      const pad = (row) => row[0].repeat(57) + row;
      const rows = ["......./#####\\........", "....../#######\\.......", "######################"].map(pad);
      const corners = [
        [0, 2],
        [63, 2],
        [65, 0],
        [70, 0],
        [72, 2],
        [79, 2],
        [79, 3],
        [0, 3],
      ];
      const hill = (down > 0 ? corners : corners.reverse()).flatMap(([x, y]) => [x, down * y]);
      const [path, control] = [terrainOf(rows, { yAxis }), fakeSource([loop(hill)], {}, yAxis)].map((source) => {
        const sim = rig.open(down * 10);
        sim.build(source);
        const body = sim.addBody({ x: 67.5 - 8 * direction, y: down * 1.59, friction: 0 });
        sim.step(10);
        return Array.from({ length: 280 }, () => {
          body.setVelocity(2 * direction, body.velocity().y);
          sim.step();
          return body.position();
        });
      });
      const gaps = path.map(({ x, y }, i) => Math.hypot(x - control[i].x, y - control[i].y));
      // In Rapier, rounding decides in which step the box leaves the crest.
      expect(Math.max(...gaps)).toBeLessThan(rig.entry === "rapier" ? 0.07 : 0.005);
      expect(direction * (path.at(-1).x - 67.5)).toBeGreaterThan(0.5);
    },
  );

  test.each(["chains", "boxes"])("friction and restitution follow the material, as %s", (solids) => {
    const { sim, add } = scene([`${"~".repeat(20) + "=".repeat(20)}bbbb`], { solids });
    const [onIce, onDirt, ball] = [add(1, -0.41), add(21, -0.41), add(42, -2.4)];
    sim.step(10);
    for (const body of [onIce, onDirt]) body.setVelocity(5, 0);
    sim.step(60);
    // In Box2D each slows by the root of the product of the two frictions, times gravity. Rapier takes the lesser.
    const mixed = rig.entry === "rapier" ? Math.min : (a, b) => Math.sqrt(a * b);
    // Matter's friction is on another scale, and has a test of its own.
    if (rig.entry !== "matter") {
      expect(onIce.velocity().x).toBeCloseTo(5 - 10 * mixed(0.2, 0.02), 1);
      expect(onDirt.velocity().x).toBeCloseTo(5 - 10 * mixed(0.2, 0.9), 1);
    }
    expect(ball.row() + 0.4).toBeLessThan(-0.8);
  });

  test("a sensor reports a small body in its middle, stops nothing, and does not report the shore", () => {
    const pool = ["#www#", "#www#", "#www#", "#####"].map((row) => ".".repeat(63) + row);
    const setup = scene(pool);
    const touched = watch(setup);
    const body = setup.add(65.5, 1.5, { parts: [{ radius: 0.1 }] });
    setup.sim.step(2);
    expect(touched).toEqual(["w"]);
    setup.sim.step(60);
    expect(body.row()).toBeCloseTo(2.9, 1);
    expect(touched).toEqual(["w", "#"]);
  });

  test.each(["chains", "boxes"])("a foot sensor sees the ground, as %s", (solids) => {
    const setup = scene(["~~~---"], { solids, gravity: 0 });
    const touched = watch(setup);
    const parts = [
      { width: 0.8, height: 0.8 },
      { width: 0.4, height: 0.4, y: down * 0.4, sensor: true },
    ];
    const bodies = [setup.add(1.5, -0.5, { parts }), setup.add(4.5, -0.5, { parts })];
    setup.sim.step(2);
    expect(touched.toSorted()).toEqual(["-", "~"]);
    for (const body of bodies) body.setVelocity(0, -down * 3);
    setup.sim.step(10);
    expect(touched).toEqual([]);
  });

  test.each(["chains", "boxes"])(
    "a body that ignores one solid still meets the other's buried faces, as %s",
    (solids) => {
      const { sim, add } = scene(["#gggg#gg#", "#gggg#gg#", "#########"], { solids });
      const ghost = add(2, -0.5, {
        parts: [{ width: 0.8, height: 0.8, filter: { maskBits: ~2 & 0xffff } }],
        friction: 0,
      });
      const crate = add(7, -0.5);
      sim.step(60);
      countSnags(sim, ghost, { speed: 2, steps: 120 });
      expect(crate.row()).toBeCloseTo(-0.4, 1);
      expect(ghost.row()).toBeCloseTo(1.6, 1);
      expect(ghost.position().x).toBeCloseTo(4.6, 1);
    },
  );

  test.each(["chains", "boxes"])("each row of a one-way block holds, as %s", (solids) => {
    const { sim, bodies, add } = scene(["--", "--", "--", "..", "##"], { solids });
    const body = add(1, 3.6);
    body.setVelocity(0, -down * 9.6);
    for (const row of [0, 1, 2, 4]) {
      sim.step(100);
      expect(body.row()).toBeCloseTo(row - 0.4, 1);
      bodies.dropThrough(body.raw);
    }
  });

  test.each(["chains", "boxes"])("the engine holds the terrain's shapes, and shapeOf names each, as %s", (solids) => {
    const { sim, terrain, bodies } = scene(["..--../\\.", "#ww#~/##g", "####=b##g", "#..#./...", "####....."], {
      solids,
    });
    expect(terrain.shapes().length).toBeGreaterThan(8);
    expectHolds(rig, sim, bodies, terrain);
  });

  test("a polyline bears a sliding box on one side, and stops a jump on the other", () => {
    const polyline = [0, 3, 5, 12].map((x) => ({ x: 16 * x, y: 0 }));
    const layer = { type: "objectgroup", name: "collision", objects: [{ id: 1, x: 16 * 58, y: 32, polyline }] };
    const map = { orientation: "orthogonal", width: 80, height: 9, tilewidth: 16, tileheight: 16, layers: [layer] };
    const sim = rig.open(down * 10);
    sim.build(createTerrain(parseMap({ ...map, tilesets: [] }), { yAxis }));
    const [above, below] = [sim.addBody({ x: 59, y: down * 1.59 }), sim.addBody({ x: 68, y: down * 4 })];
    below.setVelocity(0, -down * 12);
    sim.step(30);
    expect(down * below.position().y).toBeGreaterThan(2.39);
    expect(countSnags(sim, above, { speed: 3.1, steps: 180 })).toBe(0);
    expect(down * above.position().y).toBeCloseTo(1.6, 1);
  });
});

describe.each(rigsByAxis)("a level in $name, y $yAxis", ({ rig, yAxis }) => {
  const down = yAxis === "down" ? 1 : -1;
  const tilesets = [{ firstgid: 1, name: "tiles", tilewidth: 16, tileheight: 16, tilecount: 1 }];
  const rectangle = (id, name, x, width, properties = []) => ({
    id,
    name,
    x: 16 * x,
    y: 0,
    width: 16 * width,
    height: 32,
    properties,
  });

  /** A Tiled map with two rows of air over a floor. */
  function room(width, objects = []) {
    const data = Array.from({ length: 3 * width }, (_, cell) => Number(cell >= 2 * width));
    const layers = [
      { type: "tilelayer", name: "Collision", width, height: 3, data },
      { type: "objectgroup", name: "Collision", objects },
    ];
    return { orientation: "orthogonal", width, height: 3, tilewidth: 16, tileheight: 16, tilesets, layers };
  }

  function enter(map, x) {
    const sim = rig.open(down * 10);
    const terrain = createTerrain(map, { yAxis });
    const bodies = sim.build(terrain);
    const walker = sim.addBody({ x, y: down * 1.58 });
    sim.step(10);
    return { sim, terrain, bodies, walker };
  }

  test("two adjacent triggers each report themselves", () => {
    const sensor = [{ name: "sensor", type: "bool", value: true }];
    const map = parseMap(room(12, [rectangle(1, "first", 3, 2, sensor), rectangle(2, "second", 5, 2, sensor)]));
    const { sim, bodies, walker } = enter(map, 1);
    const events = [];
    const note = (kind) => (a, b) => {
      const { object } = bodies.shapeOf(a) ?? bodies.shapeOf(b);
      if (object) events.push(`${kind} ${object.name}`);
    };
    sim.listen({ begin: note("enter"), end: note("leave") });
    expect(countSnags(sim, walker, { speed: 4, steps: 120 })).toBe(0);
    expect(events).toEqual(["enter first", "enter second", "leave first", "leave second"]);
  });

  test("a door stops a body, opens without a seam, and moves the body when it shuts on it", () => {
    const { sim, terrain, bodies, walker } = enter(parseMap(room(12, [rectangle(7, "door", 4, 1)])), 2);
    const setDoor = (isShut) => {
      terrain.setObjectEnabled(7, isShut);
      bodies.sync();
    };
    countSnags(sim, walker, { speed: 3, steps: 60 });
    expect(walker.position().x).toBeCloseTo(3.6, 1);
    setDoor(false);
    expect(countSnags(sim, walker, { speed: 3, steps: 22 })).toBe(0);
    setDoor(true);
    expect(walker.position().x).toBeCloseTo(5.4, 1);
    countSnags(sim, walker, { speed: -3, steps: 30 });
    expect([walker.position().x, down * walker.position().y]).toEqual([expect.closeTo(5.4, 1), expect.closeTo(1.6, 1)]);
  });

  test.each([0, 5])(
    "a body crosses the borders of a Tiled world's maps without a snag, %d px off the grid",
    (shift) => {
      const maps = [0, 1, 2].map((index) => ({ fileName: `room${index}.tmj`, x: shift + 16 * 7 * index, y: 0 }));
      const world = parseMap({ type: "world", maps }, { read: () => JSON.stringify(room(7)) });
      for (const speed of runs([6.1], [1.3, 3.7, 6.1, -2.9])) {
        const { sim, walker } = enter(world, speed > 0 ? 5 : 17);
        expect(countSnags(sim, walker, { speed, steps: Math.ceil((12 * 60) / Math.abs(speed)) })).toBe(0);
        expect(down * walker.position().y).toBeCloseTo(1.6, 1);
      }
    },
  );
});
