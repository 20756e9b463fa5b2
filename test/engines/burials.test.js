// Bodies that an edit buries, on each real engine.
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/lib/generators.js";
import { buildWithAdapter } from "../../src/engines/adapter.ts";
import { runs, TILES, terrainOf } from "./levels.js";
import { rigs } from "./rigs/with-tileweld.js";

const ROCK = 1;
const DEEP_GROUND = [".........", ".........", ".........", ...Array(6).fill("#########")];

describe.each(rigs)("$name", (rig) => {
  function scene(rows, terrainOptions, buildOptions) {
    const sim = rig.open(terrainOptions?.yAxis === "up" ? -10 : 10);
    const terrain = terrainOf(rows, terrainOptions);
    return { sim, terrain, bodies: sim.build(terrain, buildOptions) };
  }

  test.each([
    ["chains", "down", 1],
    ["chains", "up", -1],
    ["boxes", "down", 1],
  ])("blocks placed on a sleeping body lift it on top, as %s, y %s", (solids, yAxis, down) => {
    const { sim, terrain, bodies } = scene(DEEP_GROUND, { solids, yAxis });
    const crate = sim.addBody({ x: 4.5, y: down * 2.55, sleeps: true });
    sim.step(100);
    terrain.fill(3, 2, 3, 1, ROCK);
    bodies.sync();
    expect(crate.position().x).toBeCloseTo(4.5, 2);
    expect(down * crate.position().y).toBeCloseTo(1.6, 2);
    expect(crate.isAwake()).toBe(true);
    sim.step(60);
    expect(down * crate.position().y).toBeCloseTo(1.6, 1);
  });

  test("a body that was made since the last step, half under the block, goes to the near side", () => {
    const { sim, terrain, bodies } = scene(DEEP_GROUND);
    const crate = sim.addBody({ x: 5.1, y: 2.6 });
    crate.setVelocity(1, 0);
    terrain.setTile(4, 2, ROCK);
    bodies.sync();
    expect(crate.position()).toEqual({ x: expect.closeTo(5.4, 2), y: expect.closeTo(2.6, 2) });
    expect(crate.velocity().x).toBeCloseTo(1, 4);
  });

  test("a body gets out when its whole cave is filled, which adds no shape", () => {
    const { sim, terrain, bodies } = scene([".......", "#######", "###.###", ...Array(4).fill("#######")]);
    const crate = sim.addBody({ x: 3.5, y: 2.55 });
    terrain.setTile(3, 2, ROCK);
    bodies.sync();
    sim.step(30);
    expect(crate.position().y).toBeCloseTo(0.6, 1);
  });

  test("all solid parts of a body come free, and its sensors do not count", () => {
    const { sim, terrain, bodies } = scene(DEEP_GROUND);
    const parts = [
      { width: 0.8, height: 0.8 },
      { radius: 0.3, y: -0.7 },
      { width: 3, height: 3, sensor: true },
    ];
    const [buried, near] = [1.3, 6.5].map((x) => sim.addBody({ x, y: 2.6, parts }));
    terrain.setTile(1, 1, ROCK);
    terrain.setTile(7, 2, ROCK);
    bodies.sync();
    expect(buried.position().x).toBeCloseTo(0.6, 2);
    expect(near.position().x).toBeCloseTo(6.5, 4);
  });

  test("a body that only touches the ground stays, though its bounds reach into a slope", () => {
    const { sim, terrain, bodies } = scene(["......", "\\..../", "#\\../#", "##\\/##", "######"]);
    const ball = sim.addBody({ x: 3, y: 2, parts: [{ radius: 0.9 }] });
    sim.step(90);
    const rest = ball.position();
    expect(terrain.isFree(rest.x, rest.y, 1.7, 1.7)).toBe(false);
    terrain.fill(0, 4, 6, 1, TILES.indexOf("="));
    terrain.setTile(2, 3, TILES.indexOf("."));
    terrain.setTile(2, 3, TILES.indexOf("\\"));
    bodies.sync();
    expect(ball.position()).toEqual(rest);
  });

  test("water and one-way tiles bury nothing", () => {
    const { sim, terrain, bodies } = scene(DEEP_GROUND);
    const crates = [1.5, 4.5].map((x) => sim.addBody({ x, y: 2.2 }));
    terrain.setTile(1, 2, TILES.indexOf("w"));
    terrain.setTile(4, 2, TILES.indexOf("-"));
    bodies.sync();
    for (const crate of crates) expect(crate.position().y).toBeCloseTo(2.2, 4);
  });

  test("ground that a body's filter ignores neither buries it nor keeps it out", () => {
    const { sim, terrain, bodies } = scene(DEEP_GROUND);
    const parts = [{ width: 0.8, height: 0.8, filter: { maskBits: ~2 & 0xffff } }];
    const [ghost, crate] = [sim.addBody({ x: 1.6, y: 2.6, parts }), sim.addBody({ x: 6.5, y: 2.6 })];
    terrain.fill(0, 2, 9, 1, TILES.indexOf("g"));
    bodies.sync();
    expect([ghost.position().y, crate.position().y]).toEqual([expect.closeTo(2.6, 4), expect.closeTo(1.6, 2)]);
    terrain.setTile(1, 2, ROCK);
    bodies.sync();
    expect(ghost.position()).toEqual({ x: expect.closeTo(2.4, 2), y: expect.closeTo(2.6, 2) });
  });

  test("onBuried is told of each buried body once, and moves only those that it frees", () => {
    const told = [];
    const onBuried = (body, free) => {
      told.push(body);
      bodies.sync();
      if (told.length === 1) free();
    };
    const { sim, terrain, bodies } = scene(DEEP_GROUND, {}, { onBuried });
    const crates = [1.5, 4.5, 7.5].map((x) => sim.addBody({ x, y: 2.6 }));
    terrain.fill(0, 2, 6, 1, ROCK);
    terrain.setTile(1, 1, TILES.indexOf("w"));
    bodies.sync();
    bodies.sync();
    expect(told).toHaveLength(2);
    expect(told).toEqual(expect.arrayContaining([crates[0].raw, crates[1].raw]));
    expect(crates.map((crate) => crate.position().y.toFixed(1)).sort()).toEqual(["1.6", "2.6", "2.6"]);
    expect(() => sim.build(terrain, { onBuried: "crush" })).toThrow(
      expect.objectContaining({ code: "invalid-option" }),
    );
  });

  test("edits far apart free the bodies under each, and a plank under two of them once", () => {
    const told = [];
    const onBuried = (_, free) => told.push(free());
    const rows = [..."..#"].map((tile) => tile.repeat(500));
    const { sim, terrain, bodies } = scene(rows, {}, { onBuried });
    const columns = Array.from({ length: 20 }, (_, at) => 60 + 20 * at);
    const crates = columns.map((column) => sim.addBody({ x: column + 0.5, y: 1.5 }));
    const plank = sim.addBody({ x: 20, y: 1.5, parts: [{ width: 30, height: 0.8 }] });
    sim.step();
    for (const column of [8, 30, ...columns]) terrain.fill(column - 1, 1, 3, 1, ROCK);
    bodies.sync();
    expect(told).toHaveLength(21);
    for (const body of [plank, ...crates]) expect(body.position().y).toBeCloseTo(0.6, 1);
  });

  test("bodies of any shape stay out of the ground while blocks rain on them", () => {
    const random = seededRandom(11);
    const rows = [...Array(30).fill(`#${".".repeat(10)}#`), ...Array(3).fill("#".repeat(12))];
    const { sim, terrain, bodies } = scene(rows);
    const looks = [{ width: 0.8, height: 0.8 }, { radius: 0.35 }, { width: 1.4, height: 0.3 }];
    const crates = looks.map((part, i) => sim.addBody({ x: 3 + 3 * i, y: 29, angle: i, rotates: true, parts: [part] }));
    for (let round = 0; round < runs(12, 90); round++) {
      const { x, y } = crates[round % 3].position();
      terrain.setTile(
        Math.floor(x + random() - 0.5),
        Math.floor(y + random() - 0.5),
        random() < 0.8 ? ROCK : TILES.indexOf("/"),
      );
      bodies.sync();
      sim.step(12);
      for (const crate of crates)
        expect(terrain.isSolid(crate.position().x, crate.position().y), `round ${round}`).toBe(false);
    }
  });
});

test("a sync in a listener that is older than the bodies frees a buried body", () => {
  const terrain = terrainOf(DEEP_GROUND);
  terrain.onChange(() => bodies.sync());
  const sim = rigs[0].open();
  const bodies = sim.build(terrain);
  const crate = sim.addBody({ x: 4.5, y: 2.6 });
  terrain.fill(3, 2, 3, 1, ROCK);
  expect(crate.position().y).toBeCloseTo(1.6, 2);
});

test("a sync searches for buried bodies around each edit, and not between edits far apart", () => {
  const terrain = terrainOf([".".repeat(1000), "#".repeat(1000)]);
  const searched = [];
  const occupantsIn = ({ minX, maxX }) => {
    searched.push([minX, maxX]);
    return [];
  };
  const nothing = () => {};
  const world = { createBody: nothing, destroyBody: nothing, createShape: () => ({}), destroyShape: nothing };
  const adapter = { ...world, name: "none", state: () => "ready", sleepersIn: () => [], occupantsIn };
  const bodies = buildWithAdapter(adapter, terrain);
  const untouched = terrain.saveEdits();
  for (let at = 0; at < 20; at++) for (const column of [at, 900 + at]) terrain.setTile(column, 0, ROCK);
  bodies.sync();
  terrain.restoreEdits(untouched);
  bodies.sync();
  expect(searched.join(" ")).toBe("0,20 900,920 0,20 900,920");
});
