// The marks: what a map file can say outright. These rules come before the user's, and differ from them in two ways:
// their "solid" only adds collision, so it leaves a one-way tile one-way; and they pass over a layer that is "nothing".

import { once } from "../core/once.ts";
import { Rulebook } from "./rulebook.ts";
import type { Rule } from "./rules.ts";
import type { Layer } from "./tile-map.ts";
import {
  ACTOR,
  COLLIDES,
  COLLISION,
  HAZARD,
  HAZARD_NAMES,
  LADDER,
  MARKS,
  ONE_WAY,
  PASSABLE,
  SENSOR,
  SOLID,
} from "./words.ts";

/** Always the same array, so that it is compiled once. */
export const builtInRules = /* @__PURE__ */ once(listRules);

/** For a reader: true if the file makes a whole layer solid, false if it rules the layer out, or else undefined. */
export function markOfLayer(layer: Layer, rules: readonly Rule[] = builtInRules()): boolean | undefined {
  const { is } = new Rulebook(rules, [], []).judge({ layer });
  return is === "solid" || (is === "nothing" ? false : undefined);
}

function listRules(): Rule[] {
  const solid = { like: [...COLLISION, ...SOLID] };
  const collides = { like: MARKS };
  const wall = { like: ["wall", "obstacle", "block"] };
  const underside = { like: ["collide-down", "collides-down", "collide-bottom"] };
  const oneWay = { word: ONE_WAY };
  const sensor = { like: SENSOR };
  const actor = { word: ACTOR };
  const ladderFlag = { like: [...LADDER, "climbable"] };
  const hazard = HAZARD_NAMES;
  const hazardFlag = { like: HAZARD };

  return [
    // Names of layers and groups.
    { layer: solid, is: "solid", note: "marked as collision" },
    { layer: { like: ["wall"] }, kind: "intGrid", is: "solid", note: "named as walls" },
    { layer: ["IntGrid", "IntGrid_values"], kind: "intGrid", is: "solid", note: "LDtk's first IntGrid" },
    { layer: oneWay, is: "oneWay", note: "named as one-way" },

    // Classes and properties, of a layer, a tile, an object or one shape of a tile.
    { class: solid, is: "solid", note: "its class says solid" },
    { tag: solid, is: "solid", note: "tagged as solid" },
    { property: collides, equals: true, is: "solid", note: "a property says that it collides" },
    { property: wall, equals: true, tiles: "*", is: "solid", note: "a property says wall" },
    { property: { word: COLLIDES }, equals: true, tiles: "*", is: "solid", note: "a property says that it collides" },
    { property: "blocked", equals: "", is: "solid", note: "a property says blocked" },
    {
      property: { like: PASSABLE },
      equals: false,
      is: "solid",
      note: "a property says that it cannot be passed",
    },
    { property: "bodyType", equals: "static", is: "solid", note: "a property says static" },
    { property: { like: ["slope"] }, tiles: "*", when: "undecided", is: "solid", note: "a property says slope" },
    { property: hazardFlag, equals: true, tiles: "*", when: "undecided", is: "hazard", note: "a property says hazard" },

    // Shapes drawn on tiles. Those of actors, pickups, ladders and hazards are hit boxes.
    { shaped: true, when: "undecided", layer: actor, is: "nothing" },
    { shaped: true, when: "undecided", class: actor, is: "nothing" },
    { shaped: true, when: "undecided", name: actor, is: "nothing" },
    { shaped: true, when: "undecided", kind: "objects", tileset: actor, is: "nothing" },
    { shaped: true, when: "undecided", layer: ladderFlag, is: "ladder", note: "named as ladders" },
    { shaped: true, when: "undecided", layer: hazard, is: "hazard", note: "named as hazards" },
    { shaped: true, when: "undecided", is: "solid", note: "tiles have collision shapes" },

    // Other forms than solid.
    { class: oneWay, is: "oneWay", note: "its class says one-way" },
    { name: oneWay, when: "colliding", is: "oneWay" },
    { tag: oneWay, is: "oneWay", note: "tagged as one-way" },
    { property: { like: ONE_WAY }, is: "oneWay", note: "a property says one-way" },
    { property: oneWay, equals: true, is: "oneWay", note: "a property says one-way" },
    { property: { like: ["platform"] }, equals: true, when: "colliding", is: "oneWay" },
    { property: underside, equals: false, when: "colliding", is: "oneWay" },
    { class: sensor, when: "colliding", is: "sensor" },
    { property: sensor, equals: true, is: "sensor", note: "a property says sensor" },
    { class: ladderFlag, when: "colliding", is: "ladder" },
    { name: ladderFlag, when: "colliding", is: "ladder" },
    { property: ladderFlag, equals: true, is: "ladder", note: "a property says ladder" },
    { class: hazard, when: "colliding", hazard: true },
    { property: { like: ["hazard"] }, equals: true, hazard: true },

    // What never collides by itself.
    { property: collides, equals: false, is: "nothing" },
    { property: { like: ["no-collision", "no-collide", "non-solid", "not-solid"] }, equals: true, is: "nothing" },
  ];
}
