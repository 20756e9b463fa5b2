// Finds the tiles, objects and values on a solid layer whose own names or properties say that they are something else.

import type { Choices } from "./choose-layers.ts";
import { hasTop } from "./coverage.ts";
import { asBoolean, findProperty, testOf } from "./names.ts";
import { remembered } from "./remembered.ts";
import { roleOf, STRUCTURE, VAGUE } from "./roles.ts";
import { SOLID } from "./rulebook.ts";
import type { Survey, SurveyedThing } from "./survey.ts";
import { MARKS, ONE_WAY, PASSABLE, PLATFORM, SUBSTANCE, TRIGGER } from "./words.ts";

export type Exception = "platform" | "passable" | "trigger" | "setApart" | "amongWalls" | "value";
type Group = [kind: Exception, things: SurveyedThing[]];

const isPlatform = testOf({ like: PLATFORM });
const isPassable = testOf({ like: PASSABLE });
const isTrigger = testOf({ like: [...TRIGGER, "player", "enemy", "coin"] });
const isStatement = testOf({ word: [...MARKS, ...ONE_WAY, "sensor", "friction", "restitution"] });
const isSubstance = testOf({ word: SUBSTANCE });

/** In groups that one rule can pick. What all the solids of a layer have in common sets none of them apart. */
export function findExceptions(on: Survey, { rulebook, settings: { materials, materialOf } }: Choices): Group[] {
  const isSolid = (thing: SurveyedThing) => !thing.mark.isGiven && rulebook.judge(thing, SOLID).is === "solid";
  const solids = on.isUniform ? [] : on.things().filter(isSolid);
  const ofValue = on.layer.kind === "intGrid" && !materialOf && testOfValues(on, solids);
  const isMixed = !on.isCollision && (on.role === "unknown" || solids.some(({ role }) => role === "actor"));
  if (isMixed && solids.some(({ isWall }) => isWall)) return [["amongWalls", solids.filter(({ isWall }) => !isWall)]];
  const groups = new Map<string, Group>();
  for (const thing of solids) {
    const { className, properties, tile, object } = thing;
    const { oneWay, sensor } = materials.get(className) ?? {};
    if ((oneWay ?? sensor ?? findProperty(properties, isStatement)) !== undefined) continue;
    const kind =
      exceptionOf(thing, on) || (ofValue && !materials.has(tile?.material ?? "") && ofValue(thing) && "value");
    if (kind) remembered(groups, `${kind} ${tile?.material} ${!object?.name}`, (): Group => [kind, []])[1].push(thing);
  }
  return [...groups.values()].filter(([, things]) => things.length < solids.length);
}

function exceptionOf({ object, className, role, properties }: SurveyedThing, on: Survey): Exception | false {
  if (isPlatform(className)) return "platform";
  if (asBoolean(findProperty(properties, isPassable))) return "passable";
  if (!object) return false;
  if (isTrigger(className) || isTrigger(object.name)) return "trigger";
  const isScripted = object.name !== "" && Object.keys(properties).length > 0;
  return (isScripted || (role === "actor" && !on.isCollision)) && "setApart";
}

/** Whether an IntGrid value stands out from the other `solids`: as a floor among walls, or by a name that says nothing. */
function testOfValues(on: Survey, solids: readonly SurveyedThing[]): (thing: SurveyedThing) => boolean {
  const roles = new Set(solids.map(({ className, role }) => !isSubstance(className) && role));
  const hasWalls = roles.has("wall") || roles.has("collision");
  const lowestId = solids.reduce((lowest, { tile }) => Math.min(lowest, tile?.id ?? lowest), Infinity);
  return ({ tile, className, role }) => {
    if (isSubstance(className) || role === "prop") return false;
    if (STRUCTURE.includes(role)) return role === "ground" && hasWalls && !hasTop(on, tile?.value);
    // Where neither an IntGrid's name nor those of its values say "solid", a further value may mean anything.
    return (
      hasWalls || (className ? roles.has("ground") : VAGUE.includes(roleOf(on.layer.path)) && tile?.id !== lowestId)
    );
  };
}
