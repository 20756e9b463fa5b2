// Infers the exceptions within a layer that is solid as a whole.

import type { Rule } from "../rules.ts";
import type { Candidate } from "./candidate.ts";
import type { SourceLayer } from "./grid-map.ts";
import { findProperty, testOf } from "./names.ts";
import type { Rulebook, Subject } from "./rulebook.ts";
import { thingsOn } from "./things.ts";
import { COLLIDES, ONE_WAY, PLATFORM, SOLID, TRIGGER } from "./words.ts";

const isPlatform = /* @__PURE__ */ testOf({ like: PLATFORM });
const isTrigger = /* @__PURE__ */ testOf({ like: [...TRIGGER, "player", "enemy", "coin"] });
const isStatement = /* @__PURE__ */ testOf({ word: [...SOLID, ...COLLIDES, ...ONE_WAY, "sensor"] });

/**
 * Among other solids, what is set apart as a "platform" is one-way, and an exit or a spawn point is a sensor.
 * A property that says what it is overrules that. The rules lack the selectors of the layer.
 */
export function exceptionsOn({ layers, layer, hasCells }: Candidate, rulebook: Rulebook): Rule[] {
  if (hasCells && !(layer as SourceLayer).describedTiles().some((tile) => isPlatform(tile.class))) return [];
  const found = new Map<string, Rule | undefined>();
  let hasOthers = false;
  for (const thing of layers.flatMap(thingsOn)) {
    const own = thing.object ?? thing.tile;
    if (!own || thing.object?.figures.length === 0) continue;
    const rule = exceptionFor(thing, own.class);
    const isSolid = () => rulebook.judge(thing, { is: "solid" }).is === "solid";
    if (!rule) hasOthers ||= isSolid();
    else {
      const key = JSON.stringify(rule);
      const isOpen = isSolid() && findProperty(own.properties, isStatement) === undefined;
      if (!isOpen || !found.has(key)) found.set(key, isOpen ? rule : undefined);
    }
  }
  return hasOthers ? [...found.values()].filter((rule) => rule !== undefined) : [];
}

function exceptionFor({ object }: Subject, className: string): Rule | undefined {
  if (isPlatform(className)) return { class: className, is: "oneWay" };
  if (object && isTrigger(className)) return { class: className, is: "sensor" };
  return object && isTrigger(object.name) ? { name: object.name, is: "sensor" } : undefined;
}
