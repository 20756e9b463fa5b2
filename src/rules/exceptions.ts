// Finds the tiles, objects and values on a solid layer whose own names or properties say that they are something else.

import { addTo } from "../core/lists.ts";
import type { Choices } from "./choose-layers.ts";
import { hasTop } from "./coverage.ts";
import { asBoolean, findProperty, testOf } from "./names.ts";
import { hasSlopeWord, roleOf, STRUCTURE, VAGUE } from "./roles.ts";
import { SOLID as SOLID_LAYER } from "./rulebook.ts";
import type { Survey, SurveyedThing } from "./survey.ts";
import { COLLIDES, ONE_WAY, PASSABLE, PLATFORM, SOLID, SUBSTANCE, TRIGGER } from "./words.ts";

export type Exception = "platform" | "trigger" | "passable" | "setApart" | "notStructure" | "value";
type Group = [kind: Exception, things: SurveyedThing[]];

const isPlatform = /* @__PURE__ */ testOf({ like: PLATFORM });
const isPassable = /* @__PURE__ */ testOf({ like: PASSABLE });
const isTrigger = /* @__PURE__ */ testOf({ like: [...TRIGGER, "player", "enemy", "coin"] });
const isStatement = /* @__PURE__ */ testOf({
  word: [...SOLID, ...COLLIDES, ...ONE_WAY, "sensor", "friction", "restitution"],
});
const isSubstance = /* @__PURE__ */ testOf({ word: SUBSTANCE });

/** By kind, and on an IntGrid by value. What all the solids of a layer have in common sets none of them apart. */
export function findExceptions(on: Survey, { rulebook, settings: { materials, materialOf } }: Choices): Group[] {
  const things = on.isUniform ? [] : on.things();
  const solids = things.filter((one) => !one.mark.isGiven && rulebook.judge(one, SOLID_LAYER).is === "solid");
  // Where a layer's name says nothing, or its objects all have names and some are actors, only its structure may be solid.
  const isSortedByName =
    solids.some(({ role }) => role === "actor") && solids.every((one) => one.className || one.object?.name);
  const mayHoldAnything = !on.isCollision && (on.role === "unknown" || isSortedByName);
  if (mayHoldAnything && solids.some((one) => one.isStructure))
    return [["notStructure", solids.filter((one) => !one.isStructure)]];
  const standsOut = on.layer.kind === "intGrid" && !materialOf && testOfValues(on, solids);
  const groups = new Map<Exception | number | undefined, SurveyedThing[]>();
  for (const thing of solids) {
    const { className, properties, tile } = thing;
    const { oneWay, sensor } = materials.get(className) ?? {};
    if ((oneWay ?? sensor ?? findProperty(properties, isStatement)) !== undefined) continue;
    const kind =
      exceptionOf(thing, on) || (standsOut && !materials.has(tile?.material ?? "") && standsOut(thing) && "value");
    if (kind) addTo(groups, kind === "value" ? tile?.id : kind, thing);
  }
  const partial = [...groups].filter(([, some]) => some.length < solids.length);
  return partial.map(([key, some]) => [typeof key === "string" ? key : "value", some]);
}

/** The name of a property that says "not solid": `walkable: true`, or one such as `exit` that has no value. */
export function flagOf({ properties }: SurveyedThing, kind: "trigger" | "passable"): string | undefined {
  const says = (name: string) =>
    kind === "trigger" ? properties[name] === "" && isTrigger(name) : isPassable(name) && asBoolean(properties[name]);
  return Object.keys(properties).find(says);
}

function exceptionOf(thing: SurveyedThing, on: Survey): Exception | false {
  const { object, className, role, properties } = thing;
  if (isPlatform(className)) return "platform";
  if (object && (isTrigger(className) || isTrigger(object.name) || flagOf(thing, "trigger"))) return "trigger";
  if (flagOf(thing, "passable")) return "passable";
  const isScripted = !!object?.name && Object.keys(properties).length > 0;
  return (isScripted || (!!object && role === "actor" && !on.isCollision)) && "setApart";
}

/** Whether an IntGrid value stands out from the other `solids`: as a floor among walls, or by a name that says nothing. */
function testOfValues(on: Survey, solids: readonly SurveyedThing[]): (thing: SurveyedThing) => boolean {
  const roles = new Set(solids.map(({ className, role }) => !hasSlopeWord(className) && role));
  const hasWalls = roles.has("wall") || roles.has("collision");
  const lowestId = solids.reduce((lowest, { tile }) => Math.min(lowest, tile?.id ?? lowest), Infinity);
  return ({ tile, className, role }) => {
    if (STRUCTURE.includes(role))
      return role === "ground" && hasWalls && !hasSlopeWord(className) && !hasTop(on, tile?.value);
    if (isSubstance(className) || role === "prop") return false;
    // Where neither an IntGrid's name nor those of its values say "solid", a further value may mean anything.
    return (
      hasWalls || (className ? roles.has("ground") : VAGUE.includes(roleOf(on.layer.path)) && tile?.id !== lowestId)
    );
  };
}
