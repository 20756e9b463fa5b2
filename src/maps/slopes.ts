// Slopes that a tile states by its class or properties, in place of a drawn shape.

import { asJson } from "../core/error.ts";
import type { Choices } from "../rules/choose-layers.ts";
import type { SourceLayer, SourceMap } from "../rules/grid-map.ts";
import { findProperty, fold, isSet, testOf } from "../rules/names.ts";
import { remembered } from "../rules/remembered.ts";
import { hasSlopeWord } from "../rules/roles.ts";
import { collides, type Verdict } from "../rules/rulebook.ts";
import type { Rule } from "../rules/rules.ts";
import type { Tile } from "../rules/tile-map.ts";
import { TILE_SHAPES, type TileShapeName } from "../rules/tile-shapes.ts";
import { refusal, warn } from "./guess/refusal.ts";

/** What a neighbouring cell holds. Undefined if it is not solid. */
type Form = "full" | "slope" | undefined;

const isSlope = /* @__PURE__ */ testOf({ like: ["slope", "ramp", "slope-type", "shape"] });
const maySaySlope = /* @__PURE__ */ testOf({ word: ["slope", "ramp", "shape"] });
const isLeftDrop = /* @__PURE__ */ testOf({ like: ["slope-top-left"] });
const isRightDrop = /* @__PURE__ */ testOf({ like: ["slope-top-right"] });

/** "unknown" for a tile that is called a slope, but in a way that games read differently, such as "slope left". */
export function slopeOf({ class: name, properties }: Tile, tileHeight: number): Rule["shape"] | "unknown" {
  if (name === "" && findProperty(properties, maySaySlope) === undefined) return undefined;
  const stated = findProperty(properties, isSlope);
  if (stated !== undefined && !isSet(stated)) return undefined;

  // The pixels from the top of the tile down to its floor, at each side.
  const [left, right] = [isLeftDrop, isRightDrop].map((test) => Number(findProperty(properties, test)) / tileHeight);
  if (Math.min(left, right) >= 0 && Math.max(left, right) <= 1) return [0, left, 1, right, 1, 1, 0, 1];

  const texts = typeof stated === "string" ? [stated, `slope${stated}`, name] : [name];
  for (const text of texts) {
    const shape = Object.keys(TILE_SHAPES).find((known) => fold(known) === fold(text));
    if (shape) return shape as TileShapeName;
  }
  return hasSlopeWord(name) || isSet(findProperty(properties, hasSlopeWord)) ? "unknown" : undefined;
}

/**
 * Rules for the tiles that are called slopes without a direction, by where they lie. If the places of a tile disagree,
 * the map is refused or, unless `mayRefuse`, the commonest shape is taken with a warning.
 */
export function inferSlopes(map: SourceMap, choices: Choices, mayRefuse: boolean): Rule[] {
  const [{ tileHeight = 1 }, { tiles, rulebook, settings, inferred }] = [map, choices];
  const found = new Map<string, { selector: Rule; votes: Map<TileShapeName, number> }>();
  for (const { layer, verdict } of tiles) {
    const isOpen = (tile: Tile): boolean => tile.figures.length === 0 && slopeOf(tile, tileHeight) === "unknown";
    if (!layer.describedTiles().some(isOpen)) continue;
    const judge = (tile: Tile): Verdict => rulebook.judge({ layer, tile }, verdict);
    const formOf = (value: number): Form => {
      const tile = value ? layer.tileOf(value) : undefined;
      if (!tile || judge(tile).is !== "solid") return undefined;
      return slopeOf(tile, tileHeight) ? "slope" : "full";
    };
    for (const { tile } of rulebook.thingsOn(layer)) {
      if (!tile || !isOpen(tile) || !collides(judge(tile)) || judge(tile).shape) continue;
      if (settings.materials.get(judge(tile).material ?? tile.material ?? tile.class)?.shape) continue;
      const selector = { layer: layer.path, ...(tile.tileset && { tileset: tile.tileset }), tiles: tile.id };
      const { votes } = remembered(found, JSON.stringify(selector), () => ({ selector, votes: new Map() }));
      // A shape is flipped with its tile, so it is read from where the tile stands unflipped.
      for (const shape of tile.flip ? [] : shapesByNeighbours(layer, tile.value, formOf))
        votes.set(shape, (votes.get(shape) ?? 0) + 1);
    }
  }
  const readings: Rule[][] = [[], []];
  const doubts: string[] = [];
  for (const { selector, votes } of found.values()) {
    const [first, second] = [...votes].sort(([, a], [, b]) => b - a).map(([shape]) => shape);
    const what = `layer ${asJson(selector.layer)}, tile ${selector.tiles} is called a slope`;
    if (!first || second)
      doubts.push(first ? `${what}, and lies as ${first} and as ${second}` : `${what} but fills its cell`);
    if (first) readings[0].push({ ...selector, shape: first });
    if (first) readings[1].push({ ...selector, shape: second ?? first });
  }
  const withLayers = (slopes: Rule[]): Rule[] => [...inferred, ...slopes];
  if (mayRefuse && [...found.values()].some(({ votes }) => votes.size > 1))
    throw refusal(map, choices, doubts, readings.map(withLayers));
  warn(map, choices, doubts, "give it a rule with a shape");
  return readings[0];
}

/** A shape for each place that tells: a slope rises towards the full tile beside it, over one tile or two. */
function* shapesByNeighbours({ blocks }: SourceLayer, value: number, formOf: (value: number) => Form) {
  for (const { values, width } of blocks) {
    for (let at = values.indexOf(value); at >= 0; at = values.indexOf(value, at + 1)) {
      const column = at % width;
      const beside = (step: number) =>
        column + step >= 0 && column + step < width ? formOf(values[at + step]) : undefined;
      const before = Number(beside(-1) === "slope");
      const after = Number(beside(1) === "slope");
      const [left, right] = [beside(-1 - before), beside(1 + after)];
      if (before + after > 1 || left === right || left === "slope" || right === "slope") continue;
      const isCeiling = formOf(values[at - width]) === "full" && !formOf(values[at + width]);
      const part = before + after === 0 ? "" : (right ? before : after) ? "High" : "Low";
      if (!isCeiling) yield `slope${right ? "Up" : "Down"}${part}` as const;
      else if (!part) yield `ceiling${right ? "Down" : "Up"}` as const;
    }
  }
}
