import { toSvg } from "tileweld";
import { createNavigation } from "tileweld/navigation";
import { expect, test } from "vitest";
import { LEVEL, workspace } from "../cli/command.js";
import { pathsOf, worldOf } from "../svg/picture.js";
import { terrainOf } from "./levels.js";

const BODY = { width: 0.8, height: 0.8, speed: 5, gravity: 30, jumpHeight: 2.5, climbSpeed: 2 };

test.each(["down", "up"])("toSvg draws a body's spans and each kind of link in its place, with y %s", (yAxis) => {
  const terrain = terrainOf(["#..............#", "#H##...-------.#", "#H...^.........#", "################"], {
    yAxis,
  });
  const navigation = createNavigation(terrain, BODY);
  const svg = toSvg(terrain, { navigation });
  const toWorld = worldOf(svg, terrain);
  expect(pathsOf(svg, "platforms")).toHaveLength(navigation.platforms().length);
  expect(navigation.platforms().length).not.toBe(terrain.platforms().length);
  for (const type of ["jump", "fall", "drop", "climb"]) {
    const ends = navigation
      .links()
      .flatMap(({ from, to, ...link }) => (link.type === type ? [[from.x, from.y, to.x, to.y]] : []));
    const lines = pathsOf(svg, `${type}s`);
    expect(lines.length).toBeGreaterThan(0);
    for (const line of lines) {
      expect(ends).toContainEqual([...toWorld(line[0]), ...toWorld(line.at(-1))].map((value) => expect.closeTo(value)));
    }
  }
  expect(() => toSvg(terrain, { navigation: BODY })).toThrow("navigation must be a result of createNavigation");
});

test("the command draws the links of --body, and names a missing measure before it writes", async () => {
  const { run, read, list } = workspace();
  const draw = (body) => run(LEVEL, "--svg", "level.svg", "--body", body);
  expect((await draw("width=0.8,height=1.4,speed=6")).stderr).toContain("--body: gravity is missing");
  expect(list()).toEqual([]);
  expect((await draw("width=0.8,height=1.4,speed=6,gravity=30,avoid=water")).status).toBe(0);
  expect(pathsOf(read("level.svg"), "falls").length).toBeGreaterThan(0);
  expect(pathsOf(read("level.svg"), "jumps")).toEqual([]);
});
