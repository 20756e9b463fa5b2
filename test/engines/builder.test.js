// The builder's contract on each real engine, with shapes written by hand.
import { describe, expect, onTestFinished, test } from "vitest";
import { box, circle, fakeSource, loop, open, polygon } from "./fake-source.js";
import { expectHolds } from "./held-shapes.js";
import { runs } from "./levels.js";
import { rigs } from "./rigs/with-tileweld.js";

const fails = (code, text = "") =>
  expect.objectContaining({ name: "TileweldError", code, message: expect.stringContaining(text) });

const floor = () => loop([0, 0, 10, 0, 10, 1, 0, 1]);
const flatTriangle = () => polygon([0, 0, 1, 0, 2, 0]);

function everyKind(x, y) {
  const moved = (points) => points.map((value, index) => value + (index % 2 ? y : x));
  const octagon = Array.from({ length: 16 }, (_, i) => 9 + (i % 2 ? Math.sin : Math.cos)(((i >> 1) * Math.PI) / 4));
  return [
    box(x + 0.1, y, 3, 0.0625, "ice"),
    polygon(moved([4, 0, 4.03, 0, 4.03, 0.03])),
    polygon(moved(octagon), "water"),
    circle(x + 6.01, y + 1, 0.5, "ice"),
    loop(moved([0, 3, 1.01, 2, 1.01, 3])),
    loop(moved([2, 2, 3, 2, 3, 2.01, 2, 2.01]), "ice"),
    open(moved([0, 6, 0, 5, 2, 5, 3, 5])),
    open(moved([3, 5, 4, 5, 5, 4, 6, 4, 7, 4]), "plank"),
  ];
}

const materials = { ice: { friction: 0.01, restitution: 0.5 }, water: { sensor: true }, plank: { oneWay: true } };

describe.each(rigs)("$name", (rig) => {
  test.each([
    [0, 0],
    [-3000, 700],
    // A Rapier collider has its place in float32, like the bodies that would touch it.
    rig.entry === "rapier" ? [8000, -1000] : [16e6, -1e6],
  ])("holds every kind of shape exactly, at (%d, %d)", (x, y) => {
    const sim = rig.open();
    const source = fakeSource(everyKind(x, y), materials);
    const bodies = sim.build(source);
    expectHolds(rig, sim, bodies, source);
    source.set(0, source.shapes().slice(0, 1));
    bodies.sync();
    expectHolds(rig, sim, bodies, source);
    bodies.dispose();
    expect([sim.bodyCount(), source.followers]).toEqual([0, 0]);
  });

  test("polygons and triangular loops bear a body", () => {
    const sim = rig.open();
    sim.build(fakeSource([polygon([0, 0, 4, 0, 2, 2]), loop([10, 0, 14, 0, 12, 2]), circle(22, 1, 1)]));
    const crates = [2, 12, 22].map((x) => sim.addBody({ x, y: -1 }));
    sim.step(60);
    for (const crate of crates) expect(crate.position().y).toBeCloseTo(-0.4, 1);
  });

  const isBox2D = !["rapier", "matter"].includes(rig.entry);
  const badShapes = [
    ["collinear corners", flatTriangle()],
    ["nine corners", polygon(Array.from({ length: 18 }, (_, i) => (i % 2 ? Math.sin : Math.cos)((i >> 1) * 0.69)))],
  ];
  if (isBox2D) {
    badShapes.push(["corners that would be welded", polygon([0, 0, 0.001, 0, 0, 1])]);
    badShapes.push(["no ghosts", { ...open([0, 0, 1, 0, 2, 0, 3, 0]), before: undefined }]);
  }

  test.each(badShapes)("a build that meets %s leaves the world as it was", (_, bad) => {
    const sim = rig.open();
    const source = fakeSource(everyKind(0, 0), materials);
    source.set(1, [floor(), bad]);
    source.set(2, [bad]);
    expect(() => sim.build(source)).toThrow(fails("engine-failed"));
    expect([sim.bodyCount(), source.followers]).toEqual([0, 0]);
  });

  test("a failed sync changes nothing, and its edits stay pending", () => {
    const sim = rig.open();
    const source = fakeSource([floor()]);
    const before = source.shapes();
    const bodies = sim.build(source);
    const crate = sim.addBody({ x: 5, y: -0.4, sleeps: true });
    sim.step(90);
    source.set(0, [box(4, -1, 2, 2)]);
    source.set(1, [flatTriangle()]);
    expect(() => bodies.sync()).toThrow(fails("engine-failed", "polygon at (0, 0)"));
    expectHolds(rig, sim, bodies, source, before);
    expect([sim.bodyCount(), crate.isAwake()]).toEqual([2, false]);
    source.set(1, []);
    bodies.sync();
    expectHolds(rig, sim, bodies, source);
  });

  // Matter takes changes at any time.
  test.skipIf(rig.entry === "matter")(
    "building, syncing and disposing in a step are errors that change nothing",
    () => {
      const sim = rig.open();
      const source = fakeSource([open([-1, 0, 0, 0, 10, 0, 11, 0], "plank")], materials);
      const bodies = sim.build(source);
      const codes = new Set();
      let attempts = 0;
      sim.listen({
        preSolve() {
          for (const call of [() => sim.build(source), bodies.sync, bodies.dispose]) {
            attempts++;
            try {
              call();
              codes.add("none");
            } catch (error) {
              codes.add(error.code);
            }
          }
        },
      });
      sim.addBody({ x: 5, y: -0.4 });
      sim.step(2);
      expect(attempts).toBeGreaterThan(0);
      expect([[...codes], sim.bodyCount(), source.followers]).toEqual([["world-locked"], 2, 1]);
      expectHolds(rig, sim, bodies, source);
    },
  );

  test.runIf(isBox2D && rig.entry !== "box2d3")(
    "the end-contact listener that a sync runs sees the shape, and cannot sync",
    () => {
      const sim = rig.open();
      const source = fakeSource([floor()]);
      const [ground] = source.shapes();
      const bodies = sim.build(source);
      const ended = [];
      sim.listen({
        end(fixture) {
          ended.push(bodies.shapeOf(fixture));
          expect(bodies.sync).toThrow(fails("world-locked"));
        },
      });
      sim.addBody({ x: 5, y: -0.4 });
      sim.step(2);
      source.set(0, []);
      bodies.sync();
      expect(ended).toEqual([ground]);
    },
  );

  test("wrong arguments are refused", () => {
    const { world, bodyCount } = rig.open();
    const { module, buildBodies } = rig;
    const source = fakeSource([floor()]);
    const other = rigs[(rigs.indexOf(rig) + 1) % rigs.length];
    const wrong = [
      [world, module, source],
      [module, source, world],
      [world, source],
      [undefined, world, source],
      [() => module, world, source],
      [other.module, world, source],
      [module, other.open().world, source],
      [module, null, source],
      [module, world, { width: 1, height: 1, cells: [1] }],
    ];
    for (const list of wrong) expect(() => buildBodies(...list)).toThrow(fails("invalid-argument"));
    expect(() => buildBodies(Promise.resolve(module), world, source)).toThrow(fails("invalid-argument", "await"));
    expect(() => buildBodies(module, world, source, { region: [] })).toThrow(fails("invalid-option", "region"));
    expect([bodyCount(), source.followers]).toEqual([0, 0]);
  });

  test("dropThrough refuses what is not a body of its world", () => {
    const bodies = rig.open().build(fakeSource([floor()]));
    for (const wrong of [undefined, 7, {}, rig.open().addBody({ x: 0, y: 0 }).raw]) {
      expect(() => bodies.dropThrough(wrong)).toThrow(fails("invalid-argument"));
    }
  });

  test("filters arrive whole, or are refused", () => {
    const bits = { planck: 32, "box2d-core": 32, "box2d-wasm": 16, box2d3: 64, rapier: 16, matter: 32 }[rig.entry];
    const sim = rig.open();
    const build = (filter) =>
      sim.build(fakeSource([loop([0, 0, 1, 0, 1, 1], "odd"), box(2, 0, 1, 1, "odd")], { odd: { filter } }));
    expect(() => build({ categoryBits: 2 ** bits })).toThrow(fails("limit-exceeded", `"odd": filter.categoryBits`));
    expect(() => build({ maskBits: 2 ** bits })).toThrow(fails("limit-exceeded", `${bits} bits`));
    expect(() => build({ groupIndex: 2 ** (Math.min(bits, 32) - 1) })).toThrow(fails("limit-exceeded"));
    const categoryBits = 2 ** (Math.min(bits, 32) - 1);
    const groupIndex = rig.entry === "rapier" ? 0 : -3;
    if (groupIndex === 0) expect(() => build({ groupIndex: -3 })).toThrow(fails("limit-exceeded", "no such setting"));
    build({ categoryBits, maskBits: undefined, groupIndex });
    expect(sim.fixtures()).toHaveLength(4);
    for (const { filter } of sim.fixtures()) {
      expect([filter.categoryBits, filter.maskBits & 0xffff, filter.groupIndex]).toEqual([
        categoryBits,
        0xffff,
        groupIndex,
      ]);
    }
  });

  test("user data is on the material, and on the fixture where the engine has room", () => {
    const sim = rig.open();
    const userData = rig.entry === "box2d-wasm" ? 77 : { damage: 3 };
    const bodies = sim.build(fakeSource([box(0, 0, 1, 1, "lava")], { lava: { userData } }));
    const [{ fixture }] = sim.fixtures();
    expect(bodies.materialOf(fixture).userData).toBe(userData);
    if (rig.entry === "planck") expect(fixture.getUserData()).toBe(userData);
    if (rig.entry === "box2d-core") expect(fixture.GetUserData()).toEqual(userData);
    if (rig.entry === "box2d-wasm") expect(fixture.GetUserData().pointer).toBe(77);
  });

  test("shapeOf knows only its own terrain's live fixtures", () => {
    const [sim, otherSim] = [rig.open(), rig.open()];
    const source = fakeSource([floor(), box(0, 5, 1, 1)]);
    const bodies = sim.build(source);
    const own = sim.fixtures();
    sim.build(source);
    sim.addStaticBoxes([box(0, 9, 1, 1)]);
    otherSim.build(source);
    const known = () => [...sim.fixtures(), ...otherSim.fixtures()].filter(({ fixture }) => bodies.shapeOf(fixture));
    expect(known()).toHaveLength(own.length);
    expect([bodies.shapeOf(undefined), bodies.shapeOf(null)]).toEqual([undefined, undefined]);
    bodies.dispose();
    sim.build(source);
    expect(known()).toEqual([]);
    expect(bodies.shapeOf(own[0].fixture)).toBeUndefined();
  });

  test("after dispose, dispose does nothing and the rest are errors", () => {
    const bodies = rig.open().build(fakeSource([floor()]));
    bodies.dispose();
    bodies.dispose();
    expect(bodies.sync).toThrow(fails("disposed"));
    expect(() => bodies.setRegions([])).toThrow(fails("disposed"));
  });

  test.runIf(rig.heapBytes || rig.entry === "rapier")("a world may be destroyed before its bodies are disposed", () => {
    const sim = rig.open();
    const source = fakeSource(everyKind(0, 0), materials);
    const bodies = sim.build(source);
    sim.destroy();
    const successor = rig.open();
    const successorBodies = successor.build(source);
    expect(bodies.sync).toThrow(fails("disposed", "world was destroyed"));
    bodies.dispose();
    expectHolds(rig, successor, successorBodies, source);
  });

  test.runIf(rig.heapBytes)("many rounds of build, step and dispose leave the heap flat", () => {
    const sim = rig.open(0);
    const source = fakeSource(everyKind(0, 0), materials);
    const broken = fakeSource([floor(), flatTriangle()]);
    sim.addBody({ x: 5.5, y: 3.59, parts: [{ width: 0.8, height: 0.8 }, { radius: 0.1 }] });
    sim.addBody({ x: 9, y: 9, sleeps: true });
    const rounds = (count) => {
      for (let i = 0; i < count; i++) {
        const bodies = sim.build(source);
        sim.step();
        expect(() => sim.build(broken)).toThrow();
        bodies.dispose();
      }
      return rig.heapBytes();
    };
    const before = rounds(50);
    expect(rounds(runs(150, 1000)) - before).toBeLessThan(1000);
  });
});

test("planck, set to count in pixels, holds polygons that are smaller than its slop", () => {
  const [planck] = rigs;
  const { Settings } = planck.module;
  Settings.lengthUnitsPerMeter = 32;
  onTestFinished(() => {
    Settings.lengthUnitsPerMeter = 1;
  });
  const sim = planck.open();
  const source = fakeSource([
    polygon([90, 50, 90.05, 50, 90, 70]),
    polygon([9, 5, 40, 5, 40, 5.06, 9, 9]),
    box(0, 0, 9, 9),
  ]);
  expectHolds(planck, sim, sim.build(source), source);
  expect(sim.fixtures().map(({ fixture }) => fixture.getShape().m_radius)).toEqual(
    Array(3).fill(new planck.module.Box(1, 1).m_radius),
  );
  expect(Settings.linearSlop).toBe(0.005);
});
