// The error for a map that does not settle what collides.

import { counted } from "../../core/counted.ts";
import { asJson, listOf, TileweldError } from "../../core/error.ts";
import { cellCentre } from "../../geometry/lattice.ts";
import type { BuildTerrain, Choices } from "../../rules/choose-layers.ts";
import type { Disagreement, Kind } from "../../rules/evidence.ts";
import type { SourceLayer, SourceMap } from "../../rules/grid-map.ts";
import { layersNamed } from "../../rules/names.ts";
import type { TerrainOptions } from "../../rules/options.ts";
import type { TerrainReport } from "../../rules/report.ts";
import { asCode, isString, type Rule } from "../../rules/rules.ts";

const MAX_CAUSES = 3;

/** Completes a sentence about the first thing of a disagreement. */
const SAYS: Record<Kind, string> = {
  unmarked: "is not marked, as others on its layer are",
  floor: "may be a floor that is seen from above",
  stray: "is marked, on a layer that may be only art",
  rival: "is on a further layer that may be solid",
  ledges: "is on a further layer that may be solid",
  passable: "may be solid, or walked through as its property says",
  notStructure: "is not named as a wall or ground, as others on its layer are",
  platform: "may be solid or one-way",
  trigger: "may be solid or a trigger",
  setApart: "may be an actor, or there for a script",
  value: "is a value that may not be solid",
};

/** A suggestion that builds. */
interface Trial {
  readonly options: TerrainOptions;
  readonly report?: TerrainReport;
  /** False if every cell is solid. */
  readonly hasRoom: boolean;
}

/** `readings` are lists of rules, the likeliest first. Those that build become the error's suggestions. */
export function refusal(map: SourceMap, choices: Choices, causes: string[], readings: Rule[][]): TileweldError {
  const { candidates, rulebook, settings, build } = choices;
  const { materialOf: _function, layers: _layers, ...kept } = settings.given;
  const distinct = [...new Map(readings.map((rules) => [JSON.stringify(rules), rules])).values()];
  const built = distinct.flatMap((rules) => tryOptions({ ...kept, rules: [...rules, ...settings.rules] }, map, build));
  const withRoom = built.filter(({ hasRoom }) => hasRoom);
  // A map whose own marks fill it is one to dig in.
  const isMarkedFull = withRoom.length === 0 && choices.tiles.length > 0;
  const offered = isMarkedFull ? built : withRoom;

  const ruledOut = candidates.filter((layer) => rulebook.judgeLayer(layer).rule?.equals === false);
  const misspelt = settings.rules.flatMap(({ layer }) =>
    isString(layer) && layersNamed(candidates, layer).length === 0 ? layer : [],
  );
  const more = causes.length > MAX_CAUSES ? `; and ${causes.length - MAX_CAUSES} more` : "";
  // The advice comes last, so that nothing follows what is to be pasted.
  const sentences = [
    `${map.source}: ${causes.slice(0, MAX_CAUSES).join("; ")}${more}`,
    misspelt.length > 0 && `It has no layer ${listOf(misspelt)}`,
    `Its layers are ${listOf(candidates.map(({ path }) => path))}`,
    ruledOut.length > 0 && `A property that is false rules out ${listOf(ruledOut.map(({ path }) => path))}`,
    offered[0] ? advice(offered[0]) : `Choose with the option rules, or name a layer "Collision".`,
  ];
  const error = new TileweldError("no-collision", sentences.filter(Boolean).join(". "));
  const suggestions = offered.map(({ options }) => options);
  error.suggestions = JSON.parse(JSON.stringify(suggestions, (key, value) => (key === "userData" ? undefined : value)));
  return error;
}

/** For doubts with which a map is taken all the same. */
export function warn({ source }: SourceMap, { warnings }: Choices, doubts: readonly string[], advice: string): void {
  for (const doubt of doubts) warnings.push({ message: `${source}: ${doubt}; ${advice}` });
}

/** One for each kind of disagreement on each layer. */
export function describeDisagreements(found: readonly Disagreement[]): string[] {
  const firsts = new Map(found.toReversed().map((one) => [`${SAYS[one.kind]} ${one.on.layer.path}`, one]));
  return [...firsts.values()].reverse().map(describeDisagreement);
}

/** Such as `layer "Background", tile 5 at cell (3, 2) is marked on a layer that may be art`. */
function describeDisagreement({ kind, things }: Disagreement): string {
  const [{ layer, tile, object, className }] = things;
  const name = object?.name || className;
  let place = `(${object?.x}, ${object?.y})`;
  for (const { values, column, row, width } of object ? [] : (layer as SourceLayer).blocks.toReversed()) {
    const at = values.indexOf(tile?.value ?? 0);
    if (at >= 0) place = `cell (${column + (at % width)}, ${row + Math.floor(at / width)})`;
  }
  const what = `${object ? `object ${object.id}` : `tile ${tile?.id}`}${name && ` ${asJson(name)}`}`;
  return `${layer.level ? `level ${asJson(layer.level)}, ` : ""}layer ${asJson(layer.path)}, ${what} at ${place} ${SAYS[kind]}`;
}

/** Nothing if the terrain throws or is empty. Without `build` the options are taken on trust. */
function tryOptions(options: TerrainOptions, map: SourceMap, build?: BuildTerrain): Trial[] {
  if (!build) return [{ options, hasRoom: true }];
  try {
    const terrain = build(options);
    const { report } = terrain;
    const hasFreeCell = ({ lattice, size }: SourceLayer): boolean => {
      // A single row, or an infinite map, has room above it.
      if (!size || size.height < 2) return true;
      for (let at = 0; at < size.width * size.height; at++) {
        const { x, y } = cellCentre(lattice, at % size.width, Math.floor(at / size.width));
        const centre = terrain.toWorld(x, y);
        if (!terrain.isSolid(centre.x, centre.y)) return true;
      }
      return false;
    };
    const hasRoom = map.tileLayers.length === 0 || map.tileLayers.some(hasFreeCell);
    return report.tiles + report.objects > 0 ? [{ options, report, hasRoom }] : [];
  } catch (error) {
    if (error instanceof TileweldError) return [];
    throw error;
  }
}

function advice({ options: { rules = [] }, report }: Trial): string {
  const counts = new Map<string, number>();
  for (const { type, path, count } of report?.layers ?? []) {
    const key = `${type.slice(0, -1)} of ${asJson(path)}`;
    counts.set(key, count + (counts.get(key) ?? 0));
  }
  const effect = [...counts].map(([key, count]) => key.replace(/\w+/, (noun) => counted(count, noun))).join(" and ");
  const flags = rules.map((rule) => `--rule ${asFlag(rule)}`).join(" ");
  const code = `{ rules: [${rules.map(asCode).join(", ")}] }`;
  return `The likeliest reading${effect && ` makes ${effect} collide`}: pass ${code} or, to the command, ${flags}`;
}

/** A rule as the value of `--rule`, quoted for a shell only where it must be. */
export function asFlag(rule: Rule): string {
  const entries = Object.entries(rule);
  const isSimple = entries.every(([, value]) => isString(value) && /^[\p{L}\d_/-]+( [\p{L}\d_/-]+)*$/u.test(value));
  const text = entries.map((entry) => entry.join("=")).join(",");
  if (isSimple) return text.includes(" ") ? `"${text}"` : text;
  return `'${asJson(rule).replaceAll("'", "\\u0027")}'`;
}
