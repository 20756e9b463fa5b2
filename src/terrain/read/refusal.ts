// What is said when a map is refused for its marks, or a rule finds nothing.

import { counted } from "../../core/counted.ts";
import { TileweldError } from "../../core/error.ts";
import type { Settings } from "../options.ts";
import type { TerrainWarning } from "../report.ts";
import { isString, type Rule } from "../rules.ts";
import type { Layer } from "../tile-map.ts";
import type { SourceMap } from "./grid-map.ts";
import { didYouMean } from "./names.ts";
import { layersNamed, Rulebook } from "./rulebook.ts";
import { shareOf, survey } from "./survey.ts";
import { hasObjects } from "./things.ts";

export function refusal(
  map: SourceMap,
  layers: readonly Layer[],
  settings: Settings,
  doubt: string,
  readings: readonly Rule[][],
): TileweldError {
  const { materialOf: _function, layers: _layers, ...kept } = settings.given;
  const suggestions = readings
    .filter((rules) => rules.length > 0)
    .map((rules) => ({ ...kept, rules: [...rules, ...settings.rules] }));
  const rulebook = new Rulebook(settings.rules, layers);
  const ruledOut = layers.filter((layer) => rulebook.judge({ layer }).rule?.equals === false).map(({ path }) => path);
  const misspelt = settings.rules.flatMap(({ layer }) =>
    isString(layer) && layersNamed(layers, layer).length === 0 ? layer : [],
  );
  const paths = layers.map(({ path }) => path);
  // The advice comes last, so that nothing follows what is to be pasted.
  const sentences = [
    `${map.source}: ${doubt}`,
    misspelt.length > 0 && `It has no layer ${listOf(misspelt)}`,
    `Its layers are ${listOf(paths)}`,
    ruledOut.length > 0 && `A property that is false rules out ${listOf(ruledOut)}`,
    suggestions.length > 0
      ? advice(suggestions[0].rules, layers)
      : `Choose with the option rules, or name a layer "Collision".`,
  ];
  const error = new TileweldError("no-collision", sentences.filter(Boolean).join(". "));
  error.suggestions = JSON.parse(JSON.stringify(suggestions, (key, value) => (key === "userData" ? undefined : value)));
  return error;
}

export function unmatchedRules(rules: readonly Rule[], rulebook: Rulebook, layers: readonly Layer[]): TerrainWarning[] {
  return rules.flatMap((rule, index) => {
    if (rulebook.matched.has(rule) || isCatchAll(rule)) return [];
    const { layer } = rule;
    const isMisspelt = isString(layer) && layersNamed(layers, layer).length === 0;
    const hint = isMisspelt
      ? didYouMean(
          layer,
          layers.map(({ path }) => path),
        )
      : "";
    return { message: `the rule ${asCode(rule)} matches nothing${hint}`, option: `rules[${index}]` };
  });
}

/** Whether a rule says that whatever no other rule takes is nothing. */
export function isCatchAll({ when, is, note: _note, ...selectors }: Rule): boolean {
  return when === "undecided" && is === "nothing" && Object.keys(selectors).length === 0;
}

export function listOf(names: readonly string[]): string {
  return [...new Set(names)].map((name) => JSON.stringify(name)).join(", ") || "none";
}

function advice(rules: readonly Rule[], layers: readonly Layer[]): string {
  const rulebook = new Rulebook(rules, layers);
  const solids = new Map<string, [count: number, noun: string]>();
  for (const layer of layers) {
    const outer = rulebook.judge({ layer });
    if (outer.is !== "solid" && !hasObjects(layer)) continue;
    const { count, samples } = survey([layer], 0);
    const isSolid = (sample: (typeof samples)[0]) =>
      sample.object?.figures.length !== 0 && rulebook.judge(sample, outer).is === "solid";
    const solid = Math.round(count * shareOf(samples, isSolid));
    if (solid > 0)
      solids.set(layer.path, [solid + (solids.get(layer.path)?.[0] ?? 0), hasObjects(layer) ? "object" : "tile"]);
  }
  const effect = [...solids].map(([path, [count, noun]]) => `${counted(count, noun)} of ${JSON.stringify(path)}`);
  const flags = rules.map((rule) => `--rule ${asFlag(rule)}`).join(" ");
  return `The likeliest reading makes ${effect.join(" and ") || "nothing"} solid: pass { rules: [${rules.map(asCode).join(", ")}] } or, to the command, ${flags}`;
}

function asCode(rule: Rule): string {
  return `{ ${Object.entries(rule)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
    .join(", ")} }`;
}

/** Quoted for a shell only where it must be. */
export function asFlag(rule: Rule): string {
  const entries = Object.entries(rule);
  const isSimple = entries.every(([, value]) => isString(value) && /^[\p{L}\d_/-]+( [\p{L}\d_/-]+)*$/u.test(value));
  const text = entries.map((entry) => entry.join("=")).join(",");
  if (isSimple) return text.includes(" ") ? `"${text}"` : text;
  return `'${JSON.stringify(rule).replaceAll("'", "\\u0027")}'`;
}
