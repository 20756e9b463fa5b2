import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { gridOf, objectMap, pairs } from "../terrain/support.js";
import { rigsByAxis } from "./rigs/with-tileweld.js";

test.each(rigsByAxis)(
  "a box walks off the end of a polyline or a plank without being thrown, in $name with y $yAxis",
  ({ rig, yAxis }) => {
    const down = yAxis === "up" ? -1 : 1;
    const rises = [0, 8, -8, 20];
    const sizes = [
      [0.8, 1.8],
      [2, 0.5],
    ];
    const runs = [0, 3].flatMap((depth) =>
      rises.flatMap((rise) => sizes.map(([width, height]) => ({ depth, rise, width, height }))),
    );
    const figures = runs.map(({ depth, rise }, at) => ({
      x: 256 * at,
      y: 32,
      ...(depth
        ? { polygon: pairs([0, 0, 48, rise, 48, rise + depth, 0, depth]) }
        : { polyline: pairs([0, 0, 48, rise]) }),
    }));
    const sim = rig.open(20 * down);
    sim.build(createTerrain(objectMap(figures), { yAxis }));
    const bodies = runs.map(({ rise, width, height }, at) => {
      const y = 2 + rise / 32 - (Math.abs(rise) * width) / 96 - height / 2 - 0.03;
      return sim.addBody({ x: 16 * at + 1.5, y: y * down, friction: 0, parts: [{ width, height }] });
    });
    let longestMove = 0;
    for (let step = 0; step < 150; step++) {
      const starts = bodies.map((body) => body.position().x);
      for (const body of bodies) body.setVelocity(1.5, body.velocity().y);
      sim.step();
      longestMove = Math.max(longestMove, ...bodies.map((body, at) => Math.abs(body.position().x - starts[at])));
    }
    expect(longestMove).toBeLessThan(0.2);
    expect(bodies.filter((body) => body.position().y * down < 3)).toEqual([]);
  },
);

// matter-js lets a box that is driven at a round thing climb it.
test.each(rigsByAxis.filter(({ rig }) => rig.entry !== "matter"))(
  "a box walks up to a boulder on the floor and stays there, in $name with y $yAxis",
  ({ rig, yAxis }) => {
    const down = yAxis === "up" ? -1 : 1;
    const floor = { x: 0, y: 64, width: 256, height: 32 };
    const boulder = { x: 160, y: 33, width: 32, height: 32, ellipse: true };
    const sim = rig.open(20 * down);
    sim.build(createTerrain(objectMap([floor, boulder]), { yAxis }));
    const body = sim.addBody({ x: 5, y: 3.08 * down, friction: 0, parts: [{ width: 0.8, height: 1.8 }] });
    const track = Array.from({ length: 120 }, () => {
      body.setVelocity(4, body.velocity().y);
      sim.step();
      return body.position();
    });
    expect(track.filter(({ y }) => Math.abs(y * down - 3.1) > 0.1)).toEqual([]);
    expect(track.slice(-30).filter(({ x }) => Math.abs(x - 9.6) > 0.1)).toEqual([]);
  },
);

test.each(rigsByAxis)(
  "a low box slides through a block that its filter ignores, in $name with y $yAxis",
  ({ rig, yAxis }) => {
    const down = yAxis === "up" ? -1 : 1;
    const sim = rig.open(20 * down);
    sim.build(
      createTerrain(gridOf("...22...../##########"), { yAxis, materials: { 2: { filter: { categoryBits: 2 } } } }),
    );
    const filter = { categoryBits: 1, maskBits: 1, groupIndex: 0 };
    const body = sim.addBody({ x: 1.2, y: 0.73 * down, friction: 0, parts: [{ width: 2, height: 0.5, filter }] });
    for (let step = 0; step < 120; step++) {
      body.setVelocity(3, body.velocity().y);
      sim.step();
    }
    expect(body.position()).toEqual({ x: expect.closeTo(7.2, 0), y: expect.closeTo(0.75 * down, 1) });
  },
);
