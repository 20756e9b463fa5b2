import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { corpus, loadEntry } from "./corpus.js";

function hashOf(cells) {
  const lines = cells.toSorted((a, b) => a.row - b.row || a.column - b.column).map((c) => `${c.column},${c.row}\n`);
  return createHash("sha256").update(lines.join("")).digest("hex");
}

function cellsOfGrid({ column, row, width, cells }) {
  const found = [];
  cells.forEach((value, i) => {
    if (value) found.push({ column: column + (i % width), row: row + Math.floor(i / width) });
  });
  return found;
}

function checkLayer(layer, expected, entry) {
  const tiles = [...layer.tiles()];
  const count = (predicate) => tiles.filter(predicate).length;
  expect([layer.name, layer.path, layer.level]).toEqual([expected.name, expected.path, expected.level]);
  expect(hashOf(tiles)).toBe(expected.cellsSha256);
  expect(hashOf(cellsOfGrid(layer.toGrid()))).toBe(expected.cellsSha256);
  expect(count((tile) => tile.unreadable)).toBe(0);
  if ("flippedCells" in expected) expect(count((tile) => tile.value >= 2 ** 28)).toBe(expected.flippedCells);
  // The corpus counts a point as a tile's shape.
  if ("shapeCells" in expected && !entry.features.includes("tile-shape-point")) {
    expect(count((tile) => tile.figures.length > 0)).toBe(expected.shapeCells);
  }
  if ("propertyCellsSha256" in expected) {
    const marked = tiles.filter((tile) => tile.properties[entry.collisionProperty] === true);
    expect(hashOf(marked)).toBe(expected.propertyCellsSha256);
  }
  for (const [value, cells] of Object.entries(expected.valueCounts ?? {})) {
    const material = entry.intGridValues[layer.name][value] ?? value;
    expect(count((tile) => tile.id === Number(value) && tile.material === material)).toBe(cells);
  }
  const [x, y] = expected.levelWorldPx ?? [0, 0];
  if (expected.offsetPx && entry.orientation !== "isometric" && x !== -1) {
    expect([layer.lattice.x, layer.lattice.y]).toEqual([x + expected.offsetPx[0], y + expected.offsetPx[1]]);
  }
}

describe.skipIf(corpus.length === 0)("real maps", () => {
  test("the corpus is there", () => expect(corpus.length).toBeGreaterThan(0));

  test.each(corpus.map((entry) => [entry.file, entry]))("%s has the expected cells and objects", async (_, entry) => {
    const map = await loadEntry(entry);
    expect(map.tileLayers).toHaveLength(entry.layers.length);
    for (const [index, layer] of map.tileLayers.entries()) checkLayer(layer, entry.layers[index], entry);
    if (entry.file.endsWith(".ldtk")) return;
    expect(map.objectLayers.map((layer) => [layer.path, layer.objects.length])).toEqual(
      (entry.objectLayers ?? []).map((layer) => [layer.path, layer.objects]),
    );
    for (const [index, { objects }] of map.objectLayers.entries()) {
      const { tile = 0, point = 0, text = 0, polyline = 0 } = entry.objectLayers[index].kinds;
      // It also counts some instances of tile templates as rectangles.
      if (!entry.features.includes("templates")) expect(objects.filter((object) => object.tile)).toHaveLength(tile);
      expect(objects.filter((object) => object.figures.length === 0)).toHaveLength(point + text);
      expect(objects.filter((object) => !object.tile && object.figures[0]?.type === "polyline")).toHaveLength(polyline);
    }
  });
});
