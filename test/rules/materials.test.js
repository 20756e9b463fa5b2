import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { box, expectPicture, objects, tiled, tiles } from "./support.js";

const ice = (friction) => ({ type: "ice", properties: { friction } });

test("names do not depend on where the tiles stand", () => {
  for (const picture of ["12", "21"]) {
    const { materials } = createTerrain(tiled([tiles("Collision", picture)], { 1: ice(0.3), 2: ice(0.1) }));
    expect([materials.get("ice").friction, materials.get("ice (friction=0.3)").friction]).toEqual([0.1, 0.3]);
  }
});

test("a sensor and a one-way tile stay so under a new name, wherever they stand", () => {
  const things = [{ sensor: true }, { oneWay: true }, {}];
  for (const [list, picture] of [
    [things, "~-#"],
    [things.toReversed(), "#-~"],
  ]) {
    const map = tiled([objects("Collision", ...list.map((properties, at) => box(at, 0, 1, 1, { properties })))]);
    const { materials } = expectPicture(map, picture, { materialOf: () => "zone" });
    expect(materials.get("zone")).toMatchObject({ sensor: false, oneWay: false });
  }
});

test("a renamed tile takes what the file gives its new name", () => {
  const map = tiled([tiles("Collision", "12")], { 2: ice(0.1) });
  const { materials } = createTerrain(map, { rules: [{ tiles: 0, material: "ice" }] });
  expect([...materials.values()]).toMatchObject([{ name: "ice", friction: 0.1 }]);
});

test.each([
  ["undefined for the rest", (tile) => (tile.class === "ice" ? "ice" : undefined)],
  ["the default name for the rest", (tile) => (tile.class === "ice" ? "ice" : tile.material)],
  ["each tile's class", (tile) => tile.class],
  ["the default name, and null for the rest", (tile) => (tile.class === "ice" ? tile.material : null)],
])("in a map that marks nothing, only what materialOf names collides: %s", (_, materialOf) => {
  expectPicture(tiled([tiles("Ground", "12."), tiles("Art", "..1")], { 2: { type: "ice" } }), ".#.", { materialOf });
});

test("materialOf is asked once about each tile", () => {
  const asked = [];
  const materialOf = ({ id }) => (asked.push(id) > 0 ? "rock" : null);
  createTerrain(tiled([tiles("Collision", "1212")], { 2: ice(0.1) }), { materialOf });
  expect(asked.sort()).toEqual([0, 1]);
});

test("options for a material that nothing has get a warning that offers the nearest", () => {
  const map = tiled([tiles("Collision", "12")], { 2: { type: "ice" } });
  const { warnings } = createTerrain(map, { materials: { icee: { friction: 0 }, solid: { friction: 1 } } }).report;
  expect(warnings).toEqual([
    { option: 'materials["icee"]', message: 'no material is named "icee"; did you mean "ice"?' },
  ]);
});
