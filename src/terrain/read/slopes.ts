// Slopes that a tile states by its class or properties, in place of a drawn shape.

import type { Rule } from "../rules.ts";
import type { Tile } from "../tile-map.ts";
import { TILE_SHAPES, type TileShapeName } from "../tile-shapes.ts";
import { asBoolean, findProperty, fold, testOf } from "./names.ts";

const isSlope = /* @__PURE__ */ testOf({ like: ["slope", "ramp", "slope-type", "shape"] });
const hasSlopeWord = /* @__PURE__ */ testOf({ word: ["slope", "ramp"] });
const isLeftDrop = /* @__PURE__ */ testOf({ like: ["slope-top-left"] });
const isRightDrop = /* @__PURE__ */ testOf({ like: ["slope-top-right"] });

/** "unknown" for a tile that is called a slope, but in a way that games read differently, such as "slope left". */
export function slopeOf({ class: name, properties }: Tile, tileHeight: number): Rule["shape"] | "unknown" {
  const stated = findProperty(properties, isSlope);
  if (asBoolean(stated) === false) return undefined;

  // The pixels from the top of the tile down to its floor, at each side.
  const [left, right] = [isLeftDrop, isRightDrop].map((test) => Number(findProperty(properties, test)) / tileHeight);
  if (Math.min(left, right) >= 0 && Math.max(left, right) <= 1) return [0, left, 1, right, 1, 1, 0, 1];

  const texts = typeof stated === "string" ? [stated, `slope${stated}`, name] : [name];
  for (const text of texts) {
    const shape = Object.keys(TILE_SHAPES).find((known) => fold(known) === fold(text));
    if (shape) return shape as TileShapeName;
  }
  return hasSlopeWord(name) || asBoolean(findProperty(properties, hasSlopeWord) || false) !== false
    ? "unknown"
    : undefined;
}
