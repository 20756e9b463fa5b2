// Lists the ways in which a refused map can be read, as rules, the likeliest first.

import { addTo } from "../../core/lists.ts";
import { isSolid } from "../../rules/choose-layers.ts";
import { isFull } from "../../rules/coverage.ts";
import { type Disagreement, type Evidence, findDisagreements, type Kind } from "../../rules/evidence.ts";
import { flagOf } from "../../rules/exceptions.ts";
import { selectorOf, testOf } from "../../rules/names.ts";
import type { Rule } from "../../rules/rules.ts";
import type { Survey, SurveyedThing } from "../../rules/survey.ts";
import { findCoinBlocks, findFloor, READS_OTHERWISE, scoreOf } from "./guesses.ts";

/** Each suggestion is built, so only this many layers are tried alone, and this many disagreements turned round. */
const MAX_TRIED = 4;
const NOTHING: Rule = { is: "nothing" };
/** Takes the file's marks as they are, and ends the weighing. */
const AS_MARKED: Rule = { when: "undecided", is: "nothing" };

const solidFirst = (rules: Rule[]): Rule[] => rules.sort((a, b) => Number(isSolid(b)) - Number(isSolid(a)));

/** The rules, less their layer, that read the things of a disagreement the other way. */
const OTHERWISE: Record<Kind, (found: Disagreement, evidence: Evidence) => Rule[]> = {
  rival: () => [{ is: "solid" }],
  ledges: () => [{ is: "oneWay" }],
  stray: () => [NOTHING],
  unmarked: ({ on }) => [NOTHING, ...solidFirst(on.things().flatMap(repeatMark))],
  notStructure: ({ on }) => [NOTHING, ...on.things().flatMap((one) => (one.isStructure ? byClass(one, "solid") : []))],
  platform: ({ things }) => things.map((one) => byClass(one, "oneWay")),
  trigger: ({ things }) => things.map((one) => byFlag(one, "trigger", "sensor")),
  passable: ({ things }) => things.map((one) => byFlag(one, "passable", "nothing")),
  setApart: ({ things }) => things.map((one) => byName(one, one.role === "actor" ? "nothing" : "sensor")),
  // In LDtk's export to Tiled, a value is a tile.
  value: ({ things: [{ tile, className }] }) => [
    { ...(tile?.material ? { value: className || tile.id } : { tiles: tile?.id }), ...NOTHING },
  ],
  floor: (found, evidence) => [{ tiles: findFloor(found, evidence).tile?.id, ...NOTHING }],
};

/** `sensors` are the rules for the layers of ladders and hazards. */
export function rankReadings(evidence: Evidence, sensors: readonly Rule[]): Rule[][] {
  const { all, solid, candidates, tileSize } = evidence;
  const marked = all.filter((one) => one.isMarkedSolid);
  const hasMarks = marked.length > 0 || all.some((one) => one.marked().some(({ mark }) => isSolid(mark)));
  // Art is tried only in a map of which nothing is known to be solid.
  const mayBeSolid = (one: Survey) => (!one.isArt && one.layer.kind !== "autoTiles") || !(hasMarks || solid[0]);
  const open = all.filter((one) => !one.verdict.is && mayBeSolid(one) && one.unmarked().length > 0);
  const scored = open.map((one) => ({ one, score: scoreOf(one, tileSize) })).sort((a, b) => b.score - a.score);
  const tried = scored.slice(0, MAX_TRIED).map(({ one }) => one);
  const alone = tried.map((one) => [...marked, one]);
  // Tiles that are only named as solid give way to a layer of outlines that scores higher.
  const doOutlinesLead = solid[0]?.hasCells && tried[0]?.hasCells === false;
  const withoutMarks = solid[0] && !doOutlinesLead ? [solid, ...alone] : [...alone, solid];
  const choices = hasMarks ? [solid, marked, ...alone] : withoutMarks;
  const readings = choices.flatMap((solid, at) => readingsOf({ ...evidence, solid }, sensors, at === 0));
  // A layer may hold only the path, with walls all around it.
  const path = marked.length === 0 && tried.find((one) => one.hasCells && !isFull(one));
  return path ? [...readings, [{ ...selectorOf(path.layer, candidates), empty: true, is: "solid" }]] : readings;
}

/** The readings in which `evidence.solid` are solid. Each reads some of the disagreements the other way. */
function readingsOf(evidence: Evidence, sensors: readonly Rule[], isFirst: boolean): Rule[][] {
  const { all, solid, candidates } = evidence;
  const found = findDisagreements(evidence);
  const likely = found.filter((one) => READS_OTHERWISE[one.kind]?.(one, evidence));
  const turnedRound = found
    .slice(0, MAX_TRIED)
    .map((one) => (likely.includes(one) ? likely.filter((other) => other !== one) : [...likely, one]));
  const on = ({ layer }: Survey, rule: Rule): Rule => ({ ...selectorOf(layer, candidates), ...rule });
  return [likely, ...(isFirst ? [...turnedRound, found] : []), []].map((followed) => {
    const rules = [
      ...solid.map((one) => on(one, { is: "solid" })),
      ...sensors,
      ...followed.flatMap((one) => merged(OTHERWISE[one.kind](one, evidence)).map((rule) => on(one.on, rule))),
      ...findCoinBlocks(all, followed).map((one) => on(one, { is: "solid" })),
    ];
    // Of rules with the same selectors, only the last has an effect.
    const kept = [...new Map(rules.map((rule) => [JSON.stringify({ ...rule, is: undefined }), rule])).values()];
    return kept.some(isSolid) ? kept : [...kept, AS_MARKED];
  });
}

function byName({ object, className }: SurveyedThing, is: Rule["is"]): Rule {
  return object?.name ? { name: object.name, is } : { class: className, is };
}

function byClass(thing: SurveyedThing, is: Rule["is"]): Rule {
  return thing.className ? { class: thing.className, is } : byName(thing, is);
}

function byFlag(thing: SurveyedThing, kind: "trigger" | "passable", is: Rule["is"]): Rule {
  const property = flagOf(thing, kind);
  return property ? { property, is } : byName(thing, is);
}

/** One rule for all that differ only in a name or a class, since there may be thousands. */
function merged(rules: readonly Rule[]): Rule[] {
  const groups = new Map<string, Rule[]>();
  for (const rule of rules) addTo(groups, JSON.stringify({ ...rule, name: !rule.name, class: !rule.class }), rule);
  return [...groups.values()].map((alike) => {
    const key = alike[0].name ? "name" : "class";
    const names = [...new Set(alike.map((rule) => rule[key]))];
    return names.length > 1 ? { ...alike[0], [key]: names } : alike[0];
  });
}

/** Rules that repeat a thing's mark. They name the mark, so that they fit other levels too. */
function repeatMark({
  mark: { is, rule, hazard },
  blankMark,
  layer,
  tile,
  className,
  properties,
}: SurveyedThing): Rule[] {
  if (!rule || is === "nothing") return blankMark && !rule ? [{ property: blankMark, is: "solid" }] : [];
  const property = rule.property && Object.keys(properties).find(testOf(rule.property));
  const other = rule.class ? { class: className } : rule.tag ? { tag: tile?.tags } : { shaped: true };
  const selector = property ? { property, ...(rule.equals === false && { equals: false }) } : other;
  // Without `empty: false`, the rule would match a layer that has the same property.
  const ofThings = property && property in layer.properties && { empty: false };
  return [
    { ...selector, ...ofThings, is },
    ...(hazard && tile ? [{ tileset: tile.tileset, tiles: tile.id, hazard }] : []),
  ];
}
