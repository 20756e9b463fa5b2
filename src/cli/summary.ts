// What the command says about one map.

import { counted } from "../core/counted.ts";
import { asJson } from "../core/error.ts";
import type { ChosenLayer, Material, Shape, Terrain } from "../index.ts";
import { asFlag } from "../maps/guess/refusal.ts";

const MAX_LISTED = 12;

export interface SummaryFacts {
  readonly terrain: Terrain;
  readonly shapes: readonly Shape[];
  /** Undefined if they were not looked for. */
  readonly platformCount?: number;
  readonly written: readonly string[];
  /** Milliseconds for each stage. */
  readonly times: ReadonlyMap<string, number>;
  readonly backend: string;
}

export function summarize(
  map: string,
  { terrain, shapes, platformCount, written, times, backend }: SummaryFacts,
): string[] {
  const { layers, tiles, objects, dropped, otherPlanes, inferred } = terrain.report;
  const stages = [...times].map(([stage, time]) => `${stage} ${time.toFixed(time < 10 ? 1 : 0)} ms`);
  const rows = {
    layers: shorten(describeLayers(layers)),
    inferred: shorten(inferred.map((rule) => `--rule ${asFlag(rule)}`)),
    materials: shorten([...terrain.materials.values()].map(describeMaterial)),
    in: [counted(tiles, "tile") + (objects > 0 ? `, ${counted(objects, "object")}` : "")],
    out: [describeShapes(shapes)],
    platforms: platformCount === undefined ? [] : [`${platformCount}`],
    dropped: dropped.length > 0 ? [`${counted(dropped.length, "shape")} that Box2D cannot hold`] : ["nothing"],
    "left out": shorten(otherPlanes.map((plane) => `plane ${asJson(plane)}; choose it with --plane`)),
    wrote: written,
    time: [`${stages.join(", ")} (${backend})`],
  };
  const lines = Object.entries(rows).flatMap(([heading, values]) =>
    values.map((value, index) => `  ${(index === 0 ? heading : "").padEnd(11)}${value}`),
  );
  return [map, ...lines];
}

/** What the user probably did not intend. */
export function warningsOf(map: string, terrain: Terrain): string[] {
  const { dropped, tiles, objects } = terrain.report;
  const warnings = [
    ...shorten(dropped.map(({ place, reason }) => `dropped ${place}: ${reason}`)),
    ...shorten(terrain.report.warnings.filter(({ option }) => !option).map(({ message }) => message)),
  ].map((warning) => warning.replace(`${map}: `, ""));
  return tiles + objects > 0 ? warnings : [...warnings, "nothing on its collision layers collides"];
}

/** An LDtk layer is listed once for all its levels. */
function describeLayers(layers: readonly ChosenLayer[]): string[] {
  const totals = new Map<string, { first: ChosenLayer; count: number; ignored: number; levels: number }>();
  for (const layer of layers) {
    const key = `${layer.type} ${layer.markedBy} ${layer.path}`;
    const { first = layer, count = 0, ignored = 0, levels = 0 } = totals.get(key) ?? {};
    totals.set(key, { first, count: count + layer.count, ignored: ignored + layer.ignored, levels: levels + 1 });
  }
  return [...totals.values()].map(({ first: { path, type, level, markedBy, reason }, count, ignored, levels }) => {
    const share = ignored > 0 ? `${count} of ` : "";
    const where = level === undefined ? "" : ` in ${levels > 1 ? `${levels} levels` : level}`;
    const why = markedBy === "option" ? "named by --layers" : reason;
    return `${path}: ${share}${counted(count + ignored, type === "tiles" ? "tile" : "object")}${where}, ${why}`;
  });
}

function describeMaterial({ name, friction, restitution, sensor, oneWay, ladder, hazard, filter }: Material): string {
  const traits = [
    oneWay && "one-way",
    sensor ? "sensor" : `friction ${friction}`,
    ladder && "ladder",
    hazard && "hazard",
    restitution > 0 && `restitution ${restitution}`,
    ...Object.entries(filter ?? {}).map((entry) => entry.join(" ")),
  ];
  return `${name}: ${traits.filter(Boolean).join(", ")}`;
}

function describeShapes(shapes: readonly Shape[]): string {
  const counts = { chain: 0, box: 0, polygon: 0, circle: 0 };
  let segments = 0;
  for (const shape of shapes) {
    counts[shape.type]++;
    if (shape.type === "chain") segments += shape.points.length / 2 - (shape.loop ? 0 : 1);
  }
  const parts = (Object.keys(counts) as Shape["type"][])
    .filter((type) => counts[type] > 0)
    .map((type) => counted(counts[type], type) + (type === "chain" ? ` of ${counted(segments, "segment")}` : ""));
  return counted(shapes.length, "shape") + (parts.length > 0 ? `: ${parts.join(", ")}` : "");
}

function shorten(lines: string[]): string[] {
  return lines.length > MAX_LISTED + 1
    ? [...lines.slice(0, MAX_LISTED), `and ${lines.length - MAX_LISTED} more`]
    : lines;
}
