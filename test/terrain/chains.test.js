import { describe, expect, test } from "vitest";
import { createTerrain, mergeRects } from "../../src/index.ts";
import { areaOf, cellOf, expectJoined, filledAt, gridOf, patchyGrid, seeded, segmentsOf, shoelace } from "./support.js";

/** Every cell face between solid and empty, as "x,y,dx,dy,material". */
function facesOfGrid(grid, isSolid = (value) => value !== 0) {
  const faces = [];
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const value = cellOf(grid, x, y);
      if (!isSolid(value)) continue;
      if (!isSolid(cellOf(grid, x, y - 1))) faces.push(`${x},${y},1,0,${value}`);
      if (!isSolid(cellOf(grid, x + 1, y))) faces.push(`${x + 1},${y},0,1,${value}`);
      if (!isSolid(cellOf(grid, x, y + 1))) faces.push(`${x + 1},${y + 1},-1,0,${value}`);
      if (!isSolid(cellOf(grid, x - 1, y))) faces.push(`${x},${y + 1},0,-1,${value}`);
    }
  }
  return faces.sort();
}

function facesOfChains(shapes) {
  const faces = [];
  for (const [x0, y0, x1, y1, material] of segmentsOf(shapes)) {
    const [dx, dy] = [Math.sign(x1 - x0), Math.sign(y1 - y0)];
    for (let step = 0; step < Math.hypot(x1 - x0, y1 - y0); step++) {
      faces.push(`${x0 + step * dx},${y0 + step * dy},${dx},${dy},${material}`);
    }
  }
  return faces.sort();
}

describe("chains of a grid", () => {
  test("hold every face once, with its material, and join across chunks and materials", () => {
    for (let seed = 0; seed < 30; seed++) {
      const random = seeded(seed);
      const grid = patchyGrid(random, 1 + random.int(150), 1 + random.int(140), seed % 2 ? [1] : [1, 2, 700]);
      const shapes = createTerrain(grid).shapes();
      expect(facesOfChains(shapes)).toEqual(facesOfGrid(grid));
      expectJoined(shapes);
      expect(createTerrain(grid, { backend: "js" }).shapes()).toEqual(shapes);
    }
  });

  test("40 cells in a row are one loop of four corners", () => {
    expect(createTerrain(gridOf("#".repeat(40))).shapes()).toEqual([
      { type: "chain", material: "1", loop: true, points: [0, 0, 40, 0, 40, 1, 0, 1] },
    ]);
  });

  test.each(["#./.#", ".#/#."])("cells that touch at a corner are two loops: %s", (picture) => {
    const shapes = createTerrain(gridOf(picture)).shapes();
    expect(shapes.map(({ points }) => [points.length, shoelace(points)])).toEqual([
      [8, 1],
      [8, 1],
    ]);
  });

  test("a floor has no wall at a chunk border, and each piece's ghost lies in the other", () => {
    const shapes = createTerrain(gridOf("#".repeat(100))).shapes();
    expect(shapes).toHaveLength(2);
    expect(segmentsOf(shapes).filter(([x0, , x1]) => x0 === x1 && x0 % 100 !== 0)).toEqual([]);
    expectJoined(shapes);
  });

  test("y up negates y and keeps the winding", () => {
    const grid = patchyGrid(seeded(1), 90, 70, [1, 2]);
    const up = createTerrain(grid, { yAxis: "up" }).shapes();
    const mirrored = up.map((shape) => ({
      ...shape,
      points: shape.points.map((_, at, all) => all[(all.length - 1 - at) ^ 1] * (at % 2 ? -1 : 1) + 0),
    }));
    expect(facesOfChains(mirrored)).toEqual(facesOfGrid(grid));
    expect(areaOf(up)).toBe(grid.cells.filter(Boolean).length);
    expectJoined(up);
  });

  test("sensors are filled, and solids keep their faces beside them", () => {
    const grid = patchyGrid(seeded(2), 100, 70, [1, 2]);
    const shapes = createTerrain(grid, { materials: { 2: { sensor: true } } }).shapes();
    expect(facesOfChains(shapes)).toEqual(facesOfGrid(grid, (value) => value === 1));
    const water = shapes.filter(({ material }) => material === "2");
    expect(water.every(({ type }) => type === "box")).toBe(true);
    expect(areaOf(water)).toBe(grid.cells.filter((value) => value === 2).length);
  });

  test("stacked one-way tiles give one upward edge a row, in both forms", () => {
    for (const solids of ["chains", "boxes"]) {
      const shapes = createTerrain(gridOf("##/##/##"), { solids, materials: { 1: { oneWay: true } } }).shapes();
      expect(shapes.map(({ points, before, after }) => [before, points, after])).toEqual(
        [0, 1, 2].map((y) => [
          [-1, y],
          [0, y, 2, y],
          [3, y],
        ]),
      );
    }
  });

  test("solids of different filters share their surface and keep the faces between them", () => {
    const shapes = createTerrain(gridOf("1122"), { materials: { 2: { filter: { categoryBits: 2 } } } }).shapes();
    const isBuried = ({ points }) => points.length === 4 && points[0] === 2 && points[2] === 2;
    expectJoined(shapes.filter((shape) => !isBuried(shape)));
    expect(
      shapes
        .filter(isBuried)
        .map(({ material, points }) => [material, points])
        .sort(),
    ).toEqual([
      ["1", [2, 0.02, 2, 0.98]],
      ["2", [2, 0.98, 2, 0.02]],
    ]);
  });
});

describe("boxes of a grid", () => {
  test("are exactly as many as mergeRects gives, and cover each cell once", () => {
    for (let seed = 0; seed < 10; seed++) {
      const random = seeded(seed);
      const grid = patchyGrid(random, 1 + random.int(200), 1 + random.int(140), [1, 2]);
      const shapes = createTerrain(grid, { solids: "boxes" }).shapes();
      expect(shapes).toHaveLength(mergeRects(grid).count);
      expect(areaOf(shapes)).toBe(grid.cells.filter(Boolean).length);
      for (let probe = 0; probe < 100; probe++) {
        const [x, y] = [random.int(grid.width), random.int(grid.height)];
        const found = filledAt(shapes, x + 0.5, y + 0.5).map(({ material }) => Number(material));
        expect(found).toEqual([cellOf(grid, x, y)].filter(Boolean));
      }
    }
  });

  test("follow the scale and the y axis", () => {
    const options = { solids: "boxes", yAxis: "up", tileSize: { width: 24, height: 12 }, pixelsPerMeter: 48 };
    expect(createTerrain(gridOf(".../.##"), options).shapes()).toEqual([
      { type: "box", material: "1", x: 0.5, y: -0.5, width: 1, height: 0.25 },
    ]);
  });

  test("values that materialOf gives one name merge, and null has no collider", () => {
    const materialOf = ({ value }) => (value === 3 ? null : "rock");
    expect(createTerrain(gridOf("123"), { solids: "boxes", materialOf }).shapes()).toEqual([
      { type: "box", material: "rock", x: 0, y: 0, width: 2, height: 1 },
    ]);
  });

  test("an empty grid has no shapes", () => {
    expect(createTerrain({ width: 0, height: 0, cells: [] }, { solids: "boxes" }).shapes()).toEqual([]);
    expect(createTerrain(gridOf("../..")).shapes()).toEqual([]);
  });
});
