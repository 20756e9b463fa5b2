// The same ground in other forms.

import { parseMap } from "tileweld/maps";
import { seededRandom } from "./generators.js";

const SLOPE = 9;
export const WITH_SLOPES = { materials: { [SLOPE]: { shape: "slopeUp", madeOf: "1" } } };

export const solidOf = (grid) => ({ ...grid, cells: grid.cells.map((value) => Math.min(value, 1)) });

/** A copy in which a tenth of the surface tiles are slopes. */
export function sloped({ width, height, cells }) {
  const random = seededRandom(5);
  const isTop = (at) => cells[at] !== 0 && cells[at - width] === 0;
  return { width, height, cells: cells.map((value, at) => (isTop(at) && random() < 0.1 ? SLOPE : value)) };
}

/** A loaded map of 16 px tiles. `shape` is the collision shape of tile 1, and `rest` overrides fields of the file. */
export function asTiledMap({ width, height, cells }, { shape, ...rest } = {}) {
  const tiles = shape ? [{ id: 0, objectgroup: { type: "objectgroup", objects: [shape] } }] : [];
  return parseMap({
    orientation: "orthogonal",
    width,
    height,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, name: "tiles", tilewidth: 16, tileheight: 16, tilecount: 1, columns: 1, tiles }],
    layers: [{ type: "tilelayer", name: "Collision", width, height, data: Array.from(cells) }],
    ...rest,
  });
}
