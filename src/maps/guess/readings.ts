// Lists the ways in which a refused map can be read, as rules, the likeliest first.

import { isSolid } from "../../rules/choose-layers.ts";
import { isFull } from "../../rules/coverage.ts";
import { type Disagreement, type Evidence, findDisagreements, type Kind } from "../../rules/evidence.ts";
import { selectorOf, testOf } from "../../rules/names.ts";
import type { Rule } from "../../rules/rules.ts";
import type { Survey, SurveyedThing } from "../../rules/survey.ts";
import { PASSABLE } from "../../rules/words.ts";
import { findCoinBlocks, findFloor, READS_OTHERWISE, scoreOf } from "./guesses.ts";

/** Each suggestion is built, so only this many layers are tried alone, and this many disagreements turned round. */
const MAX_TRIED = 4;
const NOTHING: Rule = { is: "nothing" };
/** Takes the file's marks as they are, and ends the weighing. */
const AS_MARKED: Rule = { when: "undecided", is: "nothing" };

const isWall = (thing: SurveyedThing): boolean => thing.isWall;
const solidFirst = (rules: Rule[]): Rule[] => rules.sort((a, b) => Number(isSolid(b)) - Number(isSolid(a)));

/** The rules, less their layer, that read the things of a disagreement the other way. */
const OTHERWISE: Record<Kind, (found: Disagreement, evidence: Evidence) => Rule[]> = {
  rival: () => [{ is: "solid" }],
  ledges: () => [{ is: "oneWay" }],
  stray: () => [NOTHING],
  unmarked: ({ on }) => [NOTHING, ...solidFirst(on.things().flatMap(repeatMark))],
  amongWalls: ({ on }) => [NOTHING, { ...pick(on.things().filter(isWall), "class"), is: "solid" }],
  platform: ({ things }) => [{ ...pick(things, "class"), is: "oneWay" }],
  trigger: ({ things }) => [{ ...pick(things, "name"), is: "sensor" }],
  setApart: ({ things }) => [{ ...pick(things, "name"), is: things[0].role === "actor" ? "nothing" : "sensor" }],
  passable: ({ things }) => [
    { property: Object.keys(things[0].properties).find(testOf({ like: PASSABLE })), ...NOTHING },
  ],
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
  const open = all.filter((one) => !one.verdict.is && one.unmarked().length > 0);
  open.sort((a, b) => scoreOf(b, tileSize) - scoreOf(a, tileSize));
  // Art is tried only where the map has nothing better.
  const tried = open.filter((one, at) =>
    one.isArt || one.layer.kind === "autoTiles" ? at + solid.length === 0 : at < MAX_TRIED,
  );
  const alone = tried.map((one) => [...marked, one]);
  const hasMarks = marked.length > 0 || all.some((one) => one.marked().some(({ mark }) => isSolid(mark)));
  // Tiles that are only named as solid give way to outlines that score higher.
  const isOutscored = !hasMarks && (solid.length === 0 || (solid[0].hasCells && tried[0]?.hasCells === false));
  const choices = isOutscored ? [...alone, solid] : [solid, marked, ...alone];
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
  const turn = (one: Disagreement) => found.filter((other) => likely.includes(other) !== (other === one));
  const on = ({ layer }: Survey, rule: Rule): Rule => ({ ...selectorOf(layer, candidates), ...rule });
  return [likely, ...(isFirst ? [...found.slice(0, MAX_TRIED).map(turn), found] : []), []].map((followed) => {
    const rules = [
      ...solid.map((one) => on(one, { is: "solid" })),
      ...followed.flatMap((one) => OTHERWISE[one.kind](one, evidence).map((rule) => on(one.on, rule))),
      ...findCoinBlocks(all, followed).map((one) => on(one, { is: "solid" })),
      ...sensors,
    ];
    // Of rules with the same selectors, only the last has an effect.
    const kept = [...new Map(rules.map((rule) => [JSON.stringify({ ...rule, is: undefined }), rule])).values()];
    return kept.some(isSolid) ? kept : [...kept, AS_MARKED];
  });
}

/** Picks things by `key` if they all have it, or else by the other one. */
function pick(things: readonly SurveyedThing[], key: "name" | "class"): Rule {
  const all = { name: things.map(({ object }) => object?.name), class: things.map(({ className }) => className) };
  const chosen = all[key].every(Boolean) ? key : key === "name" ? "class" : "name";
  const names = [...new Set(all[chosen])].filter(Boolean);
  return { [chosen]: names.length > 1 ? names : names[0] };
}

/** Rules that repeat a thing's mark. They name the mark, so that they fit other levels too. */
function repeatMark({ mark: { is, rule, hazard }, blankMark, tile, className, properties }: SurveyedThing): Rule[] {
  if (!rule || is === "nothing") return blankMark && !rule ? [{ property: blankMark, is: "solid" }] : [];
  const property = rule.property && Object.keys(properties).find(testOf(rule.property));
  const byClass = rule.class ? { class: className } : rule.tag ? { tag: tile?.tags } : { shaped: true };
  const selector = property ? { property, ...(rule.equals === false && { equals: false }) } : byClass;
  return [{ ...selector, is }, ...(hazard && tile ? [{ tileset: tile.tileset, tiles: tile.id, hazard }] : [])];
}
