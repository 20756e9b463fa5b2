// The --material-of flags.

import { describe } from "../core/error.ts";
import type { TerrainOptions, TileInfo } from "../index.ts";

interface MaterialRules {
  readonly materialOf: TerrainOptions["materialOf"];
  /** The flags that no tile has matched so far. */
  readonly unmatched: ReadonlySet<string>;
}

/** The last rule that matches a tile decides. */
export function readMaterialRules(flags: readonly string[] = []): MaterialRules {
  const rules = flags.map(readRule);
  const unmatched = new Set(flags);
  const materialOf = (tile: TileInfo): string | null | undefined => {
    const matching = rules.filter(({ matches }) => matches(tile));
    for (const { flag } of matching) unmatched.delete(flag);
    return matching.at(-1)?.material;
  };
  return { materialOf: rules.length > 0 ? materialOf : undefined, unmatched };
}

function readRule(flag: string): { flag: string; material: string | null; matches(tile: TileInfo): boolean } {
  const [, tileset, ids, name] = /^(?:(.+):)?(\*|\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*)=(.*)$/s.exec(flag) ?? [];
  if (!ids) throw new Error(`--material-of must be like 3,7-9=ice or cave:*=rock, not ${describe(flag)}`);
  const ranges = ids === "*" ? [[0, Infinity]] : ids.split(",").map((range) => range.split("-").map(Number));
  return {
    flag,
    material: name || null,
    matches: (tile) =>
      (tileset === undefined || tileset === tile.tileset) &&
      ranges.some(([first, last = first]) => first <= tile.id && tile.id <= last),
  };
}
