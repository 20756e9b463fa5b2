// Takes a map or refuses it, by the evidence in it. Each loaded map hands this to a terrain.

import type { TileweldError } from "../core/error.ts";
import { type Choices, isSolid } from "../rules/choose-layers.ts";
import type { Conventions } from "../rules/conventions.ts";
import { isEmpty } from "../rules/coverage.ts";
import { type Disagreement, type Evidence, findDisagreements, isSettledByGuide, weigh } from "../rules/evidence.ts";
import { findExceptions } from "../rules/exceptions.ts";
import type { SourceMap } from "../rules/grid-map.ts";
import { builtInRules } from "../rules/marks.ts";
import { selectorOf, testOf } from "../rules/names.ts";
import { Rulebook } from "../rules/rulebook.ts";
import type { Rule } from "../rules/rules.ts";
import type { Survey } from "../rules/survey.ts";
import { rankReadings } from "./guess/readings.ts";
import { describeDisagreements, refusal, warn } from "./guess/refusal.ts";
import { inferSlopes, slopeOf } from "./slopes.ts";

const isSensorName = /* @__PURE__ */ testOf({ like: ["ladder", "spike", "hazard"] });

export const CONVENTIONS: Conventions = {
  rules: builtInRules,
  slopeOf,
  inferSlopes,
  inferLayers,
  refusal: noCollision,
};

function inferLayers(map: SourceMap, choices: Choices): Rule[] {
  const evidence = weigh(choices, map.tileHeight);
  const { all, solid, settings, rulebook, tiles, objects, candidates } = evidence;
  const isSettled = settings.rules.some(isSolid);
  const sensors = isSettled ? [] : sensorRules(evidence);
  if (!isSettled && solid.length === 0 && !all.some(hasSolidMarks)) {
    // A map may have only sensors or one-way platforms, if the user says so or nothing else in it could be solid.
    const mayBeSolid = (one: Survey): boolean => !one.verdict.is && !one.isArt && one.unmarked().length > 0;
    if (tiles.length + objects.length === 0 || (all.some(mayBeSolid) && rulebook.matched.size === 0))
      throw noCollision(map, choices);
    // Marks on a layer of ladders or hazards then say which of its tiles count.
    return all.some((one) => isSensorLayer(one) && one.unmarked().length < one.things().length) ? [] : sensors;
  }
  // A rule that says "solid" settles the layers, but not what `Platform` or `exit` means on one that it leaves alone.
  const unsettledOn = (on: Survey): Disagreement[] =>
    findExceptions(on, choices).flatMap(([kind, things]) =>
      kind === "platform" || kind === "trigger" ? { kind, on, things } : [],
    );
  const found = isSettled ? solid.flatMap(unsettledOn) : findDisagreements(evidence);
  const doubts = describeDisagreements(found);
  if (!found.every((one) => isSettledByGuide(one, evidence)))
    throw refusal(map, choices, doubts, rankReadings(evidence, sensors));
  warn(map, choices, doubts, "if it comes out wrong, give it a rule");
  const named = solid.filter((one) => !one.isMarkedSolid);
  return [...named.map(({ layer }): Rule => ({ ...selectorOf(layer, candidates), is: "solid" })), ...sensors];
}

/** Its suggestions are the readings that the map has without the option `layers`. */
function noCollision(map: SourceMap, choices: Choices): TileweldError {
  const rulebook = new Rulebook(map.conventions?.rules() ?? [], choices.settings.rules, choices.candidates);
  const evidence = weigh({ ...choices, rulebook }, map.tileHeight);
  return refusal(map, choices, ["nothing is marked as collision"], rankReadings(evidence, sensorRules(evidence)));
}

/** For the layers that are named as ladders or hazards. Beside marked solids, only the plainest names count. */
function sensorRules({ all, candidates }: Evidence): Rule[] {
  const counts = ({ layer }: Survey): boolean =>
    layer.kind === "intGrid" || isSensorName(layer.name) || !all.some((one) => one.isMarkedSolid || hasSolidMarks(one));
  const layers = all.filter((one) => isSensorLayer(one) && counts(one) && !isEmpty(one));
  return layers.map(({ layer, role }) => ({ ...selectorOf(layer, candidates), is: role as "ladder" | "hazard" }));
}

function isSensorLayer(one: Survey): boolean {
  return (one.role === "ladder" || one.role === "hazard") && !one.verdict.is && !hasSolidMarks(one);
}

function hasSolidMarks({ verdict, marked }: Survey): boolean {
  return !verdict.is && marked().some(({ mark }) => isSolid(mark));
}
