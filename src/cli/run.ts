// Takes each map through the library, and goes on past a bad one.

import { basename } from "node:path";
import { readFile } from "#map-host";
import { backendInfo, createTerrain, type TerrainOptions, toSvg } from "../index.ts";
import { type LoadMapOptions, loadMap } from "../maps/index.ts";
import { bake } from "./bake.ts";
import type { Flags } from "./flags.ts";
import { readMaterialRules } from "./material-rules.ts";
import { mapOptionsOf, terrainOptionsOf } from "./options.ts";
import { Inputs, writeOutput } from "./output.ts";
import { type Job, planJobs, STANDARD_OUTPUT } from "./plan.ts";
import { type Findings, namedMaterials, summarize, warningsOf } from "./summary.ts";
import { clearProgress, printError, printLines, showProgress } from "./terminal.ts";

interface Run {
  readonly mapOptions: LoadMapOptions;
  readonly terrainOptions: TerrainOptions;
  readonly inputs: Inputs;
  readonly hasPlatforms: boolean;
  readonly isSeveral: boolean;
}

/** Resolves to whether every map succeeded. It throws only for a wrong command line, before any map is read. */
export async function run(maps: readonly string[], flags: Flags): Promise<boolean> {
  const jobs = planJobs(maps, flags);
  const inputs = new Inputs();
  for (const path of [...maps, flags.materials, flags.project]) if (path !== undefined) inputs.add(path);
  const read = (path: string): ReturnType<typeof readFile> => {
    inputs.add(path);
    return readFile(path);
  };
  const { materialOf, unmatched } = readMaterialRules(flags["material-of"]);
  const settings: Run = {
    mapOptions: { ...mapOptionsOf(flags), read },
    terrainOptions: { ...terrainOptionsOf(flags), materialOf },
    inputs,
    hasPlatforms: !flags["no-platforms"],
    isSeveral: jobs.length > 1,
  };
  const reportStream = [jobs[0].json, jobs[0].svg].includes(STANDARD_OUTPUT) ? process.stderr : process.stdout;
  const unused = new Set(namedMaterials(settings.terrainOptions));

  let failures = 0;
  for (const [index, job] of jobs.entries()) {
    const counter = settings.isSeveral ? `[${index + 1}/${jobs.length}] ` : "";
    try {
      const findings = await runJob(job, settings, (stage) => {
        if (!flags.quiet) showProgress(`${counter}${stage} ${job.map}`);
      });
      if (!flags.quiet) printLines(reportStream, [...(index > failures ? [""] : []), ...summarize(job.map, findings)]);
      for (const warning of warningsOf(job.map, findings.terrain)) printError(`warning: ${warning}`, job.map);
      for (const name of findings.terrain.materials.keys()) unused.delete(name);
    } catch (error) {
      printError(error, job.map);
      failures++;
    }
  }

  if (failures > 0) {
    if (settings.isSeveral) printError(`${failures} of ${jobs.length} maps failed`);
    return false;
  }
  for (const name of unused) printError(`warning: no map has a material ${JSON.stringify(name)}`);
  for (const flag of unmatched) printError(`warning: no colliding tile matches --material-of ${flag}`);
  return true;
}

async function runJob(job: Job, settings: Run, onStage: (stage: string) => void): Promise<Findings> {
  const { terrainOptions, hasPlatforms } = settings;
  const times = new Map<string, number>();
  const timed = async <Result>(stage: string, work: () => Result | Promise<Result>): Promise<Result> => {
    onStage(stage);
    const start = performance.now();
    const result = await work();
    times.set(stage, performance.now() - start);
    return result;
  };
  const write = (path: string, parts: Iterable<string>): Promise<void> => {
    if (path === STANDARD_OUTPUT) clearProgress();
    return writeOutput(path, parts);
  };

  const { svg, json } = job;
  const source = basename(job.map);
  const targets = [svg, json].filter((path) => path !== undefined);
  const map = await timed("read", () => loadMap(job.map, settings.mapOptions));
  for (const path of targets) settings.inputs.checkTarget(path);

  const merged = await timed("merge", () => {
    const terrain = createTerrain(map, terrainOptions);
    return { terrain, shapes: terrain.shapes(), platforms: hasPlatforms ? terrain.platforms() : [] };
  });
  if (json) {
    const lineBreak = json === STANDARD_OUTPUT && settings.isSeveral ? "" : "\n";
    await timed("bake", () => write(json, bake({ source, ...merged }, lineBreak)));
  }
  if (svg) await timed("draw", () => write(svg, [toSvg(merged.terrain, { title: source, platforms: hasPlatforms })]));

  return {
    ...merged,
    platformCount: hasPlatforms ? merged.platforms.length : undefined,
    written: targets.filter((path) => path !== STANDARD_OUTPUT),
    times,
    backend: terrainOptions.backend !== "js" && backendInfo().wasm ? "WASM" : "TypeScript",
  };
}
