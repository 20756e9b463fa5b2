// Turns flags into the library's options, which the library then checks.

import { describe } from "../core/error.ts";
import { FILTER_KEYS } from "../core/filter.ts";
import { createTerrain, type MaterialOptions, type TerrainOptions } from "../index.ts";
import type { LoadMapOptions } from "../maps/index.ts";
import type { Flags } from "./flags.ts";
import { asNumber, readJson, readValue } from "./values.ts";

export function mapOptionsOf({ empty, project }: Flags): LoadMapOptions {
  if (empty === undefined) return { project };
  if (empty !== "0" && empty !== "-1") throw new Error(`--empty must be 0 or -1, not ${describe(empty)}`);
  return { project, empty: empty === "0" ? 0 : -1 };
}

export function terrainOptionsOf(flags: Flags): TerrainOptions {
  const options = {
    solids: flags.solids,
    pixelsPerMeter: asNumber(flags["pixels-per-meter"]),
    tileSize: readTileSize(flags["tile-size"]),
    yAxis: flags["y-axis"],
    maxSlope: asNumber(flags["max-slope"]),
    backend: flags.backend,
    materials: readMaterials(flags.materials, flags.material),
  } as TerrainOptions;
  try {
    // A wrong value is reported once, before any map is read.
    createTerrain({ width: 1, height: 1, cells: [0] }, options);
  } catch (error) {
    const toFlag = (name: string): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    throw new Error((error as Error).message.replace(/^\w+(?= must)/, toFlag));
  }
  const { layers, level, plane } = flags;
  return { ...options, layers, level, plane };
}

function readTileSize(text: string | undefined): unknown {
  const [, width, height] = /^([\d.]+)[x×]([\d.]+)$/i.exec(text ?? "") ?? [];
  return width ? { width: Number(width), height: Number(height) } : asNumber(text);
}

/** Flags go over the file. */
function readMaterials(file: string | undefined, flags: readonly string[] = []): TerrainOptions["materials"] {
  const materials = new Map(Object.entries(file === undefined ? {} : readMaterialsFile(file)));
  for (const flag of flags) {
    const [, name, settings] = /^(.+):(.+)$/s.exec(flag) ?? [];
    if (!name) throw new Error(`--material must be like ice:friction=0.02 or ledge:oneWay, not ${describe(flag)}`);
    let material = materials.get(name);
    for (const setting of settings.split(",")) {
      const [key, text = "true"] = setting.split(/=(.*)/s).map((part) => part.trim());
      const value = key === "madeOf" ? text : readValue(text);
      const change = FILTER_KEYS.some((name) => name === key)
        ? { filter: { ...material?.filter, [key]: value } }
        : { [key]: value };
      material = { ...material, ...change };
    }
    materials.set(name, material as MaterialOptions);
  }
  return Object.fromEntries(materials);
}

function readMaterialsFile(file: string): Record<string, MaterialOptions> {
  const materials = readJson(file, "--materials");
  if (typeof materials === "object" && materials !== null && !Array.isArray(materials)) return { ...materials };
  throw new Error(
    `--materials ${file}: it must hold an object with a key for each material, not ${describe(materials)}`,
  );
}
