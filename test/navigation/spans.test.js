import { createTerrain } from "tileweld";
import { createNavigation } from "tileweld/navigation";
import { describe, expect, test } from "vitest";
import { inWorld, terrainOf } from "./levels.js";

const BODY = { width: 0.8, height: 0.8, speed: 3, gravity: 10 };

describe.each([
  { yAxis: "down", tileSize: 16, pixelsPerMeter: 16 },
  { yAxis: "up", tileSize: 16, pixelsPerMeter: 16 },
  { yAxis: "up", tileSize: 16, pixelsPerMeter: 1 },
])("spans with y $yAxis and $pixelsPerMeter pixels a metre", (options) => {
  const scale = options.tileSize / options.pixelsPerMeter;
  const down = options.yAxis === "down" ? scale : -scale;

  /** The span at a centre as "leftEnd left right rightEnd at y", in tiles. */
  function spanAt(rows, x, y, { avoid, ...body } = {}, materials = {}) {
    const terrain = terrainOf(rows, { ...options, materials });
    const navigation = createNavigation(terrain, { ...inWorld({ ...BODY, ...body }, terrain), avoid });
    const span = navigation.platformAt(x * scale, y * down);
    const round = (value) => Number(value.toFixed(2));
    return (
      span &&
      `${span.leftEnd} ${round(span.left / scale)} ${round(span.right / scale)} ${span.rightEnd} at ${round(span.y / down)}`
    );
  }

  test("a span ends where the body's head meets an overhang", () => {
    const rows = ["#.......#", "#....#..#", "#.......#", "#########"];
    expect(spanAt(rows, 2, 2.25, { height: 1.5 })).toBe("wall 1 5 wall at 3");
    expect(spanAt(rows, 7, 2.25, { height: 1.5 })).toBe("wall 6 8 wall at 3");
    expect(spanAt(rows, 2, 2.6)).toBe("wall 1 8 wall at 3");
  });

  test("a body whose centre is past a ledge is on the floor under its feet", () => {
    const rows = ["......", "###...", "......", "######"];
    expect(spanAt(rows, 3.1, 0.6)).toBe("ledge 0 3 ledge at 1");
    expect(spanAt(rows, 3.5, 0.6)).toBe("ledge 0 6 ledge at 3");
  });

  test("a span goes on over a gap narrower than the body, and over no other", () => {
    const rows = ["......", "......", "###.##"];
    expect(spanAt(rows, 1, 1.6, { width: 1.2 })).toBe("ledge 0 6 ledge at 2");
    expect(spanAt(rows, 1, 1.6, { width: 0.9 })).toBe("ledge 0 3 ledge at 2");
  });

  test("a span goes up and down steps no higher than stepHeight", () => {
    const rows = ["..__..", "######"];
    expect(spanAt(rows, 0.5, 0.6)).toBe("ledge 0 2 wall at 1");
    expect(spanAt(rows, 3, 0.1)).toBe("ledge 2 4 ledge at 0.5");
    expect(spanAt(rows, 0.5, 0.6, { stepHeight: 0.5 })).toBe("ledge 0 6 ledge at 1");
  });

  test("a low step counts as one though its face leans, and a high steep face is a wall", () => {
    const rows = ["..__..", "######"];
    const withShape = (top) => ({ _: { madeOf: "#", shape: [0, 1, 0.03, top, 1, top, 1, 1] } });
    expect(spanAt(rows, 0.5, 0.6, {}, withShape(0.9))).toBe("ledge 0 6 ledge at 1");
    expect(spanAt(rows, 0.5, 0.6, {}, withShape(0.5))).toBe("ledge 0 2 wall at 1");
  });

  test("a span goes on over slopes, one-way tiles and the top of a ladder", () => {
    const rows = ["..../#--H#\\..", "#######.H####", "#############"];
    expect(spanAt(rows, 1, 0.6)).toBe("ledge 0 13 ledge at 1");
  });

  test("a span ends before a hazard, and before a solid or a sensor to avoid", () => {
    expect(spanAt(["....^...", "########"], 1, 0.6)).toBe("ledge 0 3.95 hazard at 1");
    expect(spanAt(["........", "####~~##"], 1, 0.6)).toBe("ledge 0 8 ledge at 1");
    expect(spanAt(["........", "####~~##"], 1, 0.6, { avoid: ["~"] })).toBe("ledge 0 3.95 hazard at 1");
    const avoid = ({ sensor }) => sensor;
    expect(spanAt(["..www...", "########"], 6, 0.6, { avoid })).toBe("hazard 5.05 8 ledge at 1");
    expect(spanAt(["wwwww", "wwwww", "wwwww", "#####"], 2.5, 2.6, { avoid })).toBeUndefined();
  });

  test("there is none in a solid, over a void, or where the body does not fit", () => {
    const rows = ["######..", "#....#..", "######..", "#....#..", "#....#..", "######.."];
    expect(spanAt(rows, 2.5, 2.5)).toBeUndefined();
    expect(spanAt(rows, 7.5, 0)).toBeUndefined();
    expect(spanAt(rows, 2.5, 1.5, { height: 1.5 })).toBeUndefined();
    expect(spanAt(rows, 2.5, 1.5)).toBe("wall 1 5 wall at 2");
  });

  test("a span runs the whole length of a long floor", () => {
    expect(spanAt(["#".repeat(300)], 150, -0.4)).toBe("ledge 0 300 ledge at 0");
  });
});

test("a span's points follow the feet of a box, which rests on a slope by one corner", () => {
  const span = createNavigation(terrainOf(["../#", "####"]), BODY).platformAt(0.5, 0.6);
  expect(span.points.map((value) => Number(value.toFixed(2)))).toEqual([0, 1, 1.58, 1, 2.58, 0, 4, 0]);
  expect(span.heightAt(2.08)).toBeCloseTo(0.5);
  expect([span.heightAt(-5), span.heightAt(9)]).toEqual([1, 0]);
});

test("a one-way slope that starts on a floor takes the walk that meets it, and lets the walk from behind pass", () => {
  const materials = { "/": { shape: "slopeUp", madeOf: "-" } };
  const navigation = createNavigation(terrainOf(["..../--.....", ".../........", "############"], { materials }), BODY);
  expect(navigation.platformAt(1, 1.6)).toMatchObject({ left: 0, right: 7 });
  expect(navigation.platformAt(10, 1.6)).toMatchObject({ left: 0, right: 12 });
  expect(navigation.platforms()).toHaveLength(2);
});

test("the spans follow edits, across the borders of chunks", () => {
  const terrain = createTerrain({ width: 130, height: 1, cells: new Uint8Array(130).fill(1) });
  const navigation = createNavigation(terrain, BODY);
  const ends = () =>
    navigation
      .platforms()
      .map(({ left, right }) => [left, right])
      .sort((a, b) => a[0] - b[0]);
  expect(ends()).toEqual([[0, 130]]);
  terrain.setTile(64, 0, 0);
  expect(ends()).toEqual([
    [0, 64],
    [65, 130],
  ]);
  terrain.setTile(64, 0, 1);

  expect(ends()).toEqual([[0, 130]]);
});

test("an edit to a wall or a ladder that crosses the border of a chunk is seen on both sides of it", () => {
  const terrain = terrainOf([...Array(70).fill("..#.H."), "######"]);
  const navigation = createNavigation(terrain, { ...BODY, climbSpeed: 1 });
  expect(navigation.platforms()).toHaveLength(4);
  terrain.fill(2, 60, 3, 4, 0);
  terrain.fill(2, 69, 1, 1, 0);
  const endsOf = (spans) => spans.map(({ left, right, y }) => `${left} ${right} ${y}`).sort();
  expect(endsOf(navigation.platforms())).toEqual(["0 6 70", "2 3 0", "2 3 64", "4 5 0", "4 5 64"]);
});
