// What only LDtk's files say: the names of IntGrid values, and planes. A game with a Tiled map fetches none of it.

import { once } from "../../core/once.ts";
import { builtInRules } from "../../rules/marks.ts";
import { list } from "../../rules/names.ts";
import type { Rule } from "../../rules/rules.ts";
import { ACTOR, HAZARD_NAMES, LADDER, ONE_WAY } from "../../rules/words.ts";
import { CONVENTIONS } from "../conventions.ts";
import { choosePlane } from "./planes.ts";

const WATER = list("water liquid agua eau wasser");

/** Nothing stands there, or only a picture. */
const AIR = list(`air sky empty none nothing void hole bg background back-wall background-wall
  decor* flora flower foliage light torch aire cielo ciel vacio vazio vide luft leer`);

export const LDTK_CONVENTIONS = { ...CONVENTIONS, rules: once(listRules), choosePlane };

/** A value's group speaks first, so that its own identifier wins. */
function listRules(): Rule[] {
  const ofValues = (key: "group" | "class"): Rule[] => [
    { [key]: { like: AIR }, is: "nothing" },
    { [key]: { like: WATER }, is: "sensor" },
    { [key]: { like: ACTOR }, is: "sensor" },
    { [key]: { word: ONE_WAY }, is: "oneWay" },
    { [key]: { word: LADDER, like: ["climb", "climbable", "vine", "rope"] }, is: "ladder" },
    { [key]: HAZARD_NAMES, is: "hazard" },
  ];
  const onIntGrid = (rule: Rule): Rule => ({ kind: "intGrid", when: "colliding", ...rule });
  return [
    ...builtInRules(),
    ...[...ofValues("group"), ...ofValues("class")].map(onIntGrid),
    { kind: "entities", is: "nothing" },
  ];
}
