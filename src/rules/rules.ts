// The `rules` option: its format, and its checks.

import { asJson, describe, TileweldError } from "../core/error.ts";
import { checkKeys, choose, expect } from "../core/options.ts";
import type { LayerKind } from "./tile-map.ts";
import { TILE_SHAPES, type TileShapeName } from "./tile-shapes.ts";

/**
 * One name or several. Letter case, accents and separators do not count. `like` also allows a plural, a number and
 * filler such as "layer"; `word` matches a name that has the word anywhere. In those two, `*` ends a word freely.
 */
export type Names =
  string | readonly string[] | { readonly like?: readonly string[]; readonly word?: readonly string[] };

/**
 * Says what the layers, tiles or objects that match all of its selectors are. Plain JSON.
 * A rule that matches a tile or an object beats one that matches its layer. Otherwise the later rule wins.
 */
export interface Rule {
  /** The name or path of a layer, or of a group around it. A leading "/" asks for that whole path. */
  readonly layer?: Names;
  /** "tiles" stands for every layer of cells, and "objects" for entities too. */
  readonly kind?: LayerKind;
  /** The class of a layer, tile, object or tile shape, or an LDtk identifier. */
  readonly class?: Names;
  /** An object's name. */
  readonly name?: Names;
  /** A property that is there and is not false or, with `equals`, has that value. */
  readonly property?: Names;
  readonly equals?: string | number | boolean;
  readonly tileset?: Names;
  /** Ids within the tileset, or the numbers of a grid: 3, [3, 4], "3,7-9" or "*". */
  readonly tiles?: number | string | readonly number[];
  /** LDtk: IntGrid values, by number or identifier. */
  readonly value?: number | string | readonly (number | string)[];
  /** LDtk: the group of an IntGrid value. */
  readonly group?: Names;
  /** LDtk: a tile's enum tag, or an entity's tag. */
  readonly tag?: Names;
  /** Tiles, and tile objects, that have collision shapes or have none. */
  readonly shaped?: boolean;
  /** True for a layer's empty cells within the map, which no other rule matches. False for all its tiles and objects. */
  readonly empty?: boolean;
  /** Only what collides so far, only what does not, or only the tiles and objects that no rule has spoken of. */
  readonly when?: "colliding" | "passable" | "undecided";

  /** Ladders and hazards are sensors. */
  readonly is?: "solid" | "oneWay" | "sensor" | "ladder" | "hazard" | "nothing";
  /** Makes it a hazard, whether or not it is solid. */
  readonly hazard?: boolean;
  /** Replaces a tile's shape, as a material's `shape` does. */
  readonly shape?: TileShapeName | readonly number[];
  /** Names its material. */
  readonly material?: string;
  /** Any text. The report gives it as the reason. */
  readonly note?: string;
}

const NAME_KEYS = ["layer", "class", "name", "property", "tileset", "group", "tag"] as const;
const EFFECT_KEYS = ["is", "hazard", "shape", "material"] as const;
const OTHER_KEYS = ["kind", "equals", "tiles", "value", "shaped", "empty", "when", "note"];
const TILE_RANGES = /^(\*|\d+(-\d+)?(, *\d+(-\d+)?)*)$/;

/** Checks the option, and returns a copy. */
export function readRules(rules: readonly Rule[] | undefined): readonly Rule[] {
  if (rules === undefined) return [];
  expect(rules, Array.isArray, "rules", 'an array such as [{ layer: "Ground", is: "solid" }]');
  for (const [index, rule] of rules.entries()) checkRule(rule, `rules[${index}]`);
  return JSON.parse(JSON.stringify(rules));
}

/** Whether a rule says that whatever no other rule takes is nothing. */
export function isCatchAll({ when, is, note: _note, ...selectors }: Rule): boolean {
  return when === "undecided" && is === "nothing" && Object.keys(selectors).length === 0;
}

/** A rule as one would type it. */
export function asCode(rule: Rule): string {
  const entries = Object.entries(rule).map(([key, value]) => `${key}: ${asJson(value)}`);
  return `{ ${entries.join(", ")} }`;
}

export function checkShape(shape: unknown, place: string): void {
  const isShape = Array.isArray(shape)
    ? shape.length >= 6 && shape.length % 2 === 0 && shape.every(Number.isFinite)
    : isString(shape) && Object.hasOwn(TILE_SHAPES, shape);
  expect(
    shape,
    () => isShape,
    place,
    `${Object.keys(TILE_SHAPES).join(", ")}, or at least three points x0, y0, x1, y1, …`,
  );
}

export function checkRule(rule: Rule, place: string): Rule {
  checkKeys(rule ?? null, [...NAME_KEYS, ...OTHER_KEYS, ...EFFECT_KEYS], place);
  const check = (key: keyof Rule, isGood: (value: unknown) => boolean, wanted: string): void =>
    expect(rule[key], isGood, `${place}.${key}`, wanted);
  for (const key of NAME_KEYS) check(key, isNames, "a name, an array of names, { like: [...] } or { word: [...] }");
  for (const key of ["shaped", "empty", "hazard"] as const) check(key, (value) => value === !!value, "true or false");
  for (const key of ["material", "note"] as const) check(key, (value) => isString(value) && value !== "", "text");
  const isIds = (ids: unknown): boolean => isListOf([ids].flat(), (id) => isString(id) || Number.isInteger(id));
  check("tiles", (ids) => isIds(ids) && TILE_RANGES.test(`${ids}`), 'like 3, [3, 4], "3,7-9" or "*"');
  check("value", isIds, "numbers or identifiers");
  check(
    "equals",
    (value) => rule.property !== undefined && (isString(value) || value === !!value || Number.isFinite(value)),
    "text, a number, true or false, beside a property",
  );
  choose(rule.kind, ["tiles", "objects", "intGrid", "autoTiles", "entities", "grid"], `${place}.kind`);
  choose(rule.when, ["colliding", "passable", "undecided"], `${place}.when`);
  choose(rule.is, ["solid", "oneWay", "sensor", "ladder", "hazard", "nothing"], `${place}.is`);
  checkShape(rule.shape, `${place}.shape`);
  if (EFFECT_KEYS.every((key) => rule[key] === undefined)) {
    throw new TileweldError(
      "invalid-option",
      `${place} does nothing: give it one of ${EFFECT_KEYS.map(describe).join(", ")}`,
    );
  }
  return rule;
}

function isNames(names: unknown): boolean {
  if (typeof names !== "object" || names === null || Array.isArray(names)) return isListOf([names].flat(), isString);
  return isListOf(
    Object.entries(names),
    ([key, list]) => (key === "like" || key === "word") && isListOf(list, isString),
  );
}

function isListOf<Item>(list: readonly Item[], isGood: (item: Item) => boolean): boolean {
  return Array.isArray(list) && list.length > 0 && list.every(isGood);
}

export function isString(value: unknown): value is string {
  return typeof value === "string";
}
