// Chains are hollow, and cut where a material or a chunk ends. To shade their inside, join them into loops again.

import { addTo } from "../core/lists.ts";
import type { ChainShape } from "../terrain/shape.ts";

/** Closed outlines, to be filled by the non-zero rule. A chain that closes no loop is left out. */
export function joinChains(chains: readonly ChainShape[]): (readonly number[])[] {
  const loops = chains.filter(({ loop }) => loop).map(({ points }) => points);
  const open = chains.filter(({ loop }) => !loop);
  const leaving = new Map<string, ChainShape[]>();
  for (const path of open) addTo(leaving, keyAt(path, 0), path);

  // Walk on from each chain's end. Cut a loop off on meeting the trail, and step back from a dead end.
  for (const start of leaving.keys()) {
    const trail: ChainShape[] = [];
    const depths = new Map([[start, 0]]);
    for (;;) {
      const here = trail.length > 0 ? keyAt(trail[trail.length - 1], -2) : start;
      const next = leaving.get(here)?.pop();
      if (!next) {
        if (!trail.pop()) break;
        depths.delete(here);
        continue;
      }
      trail.push(next);
      const end = keyAt(next, -2);
      const depth = depths.get(end);
      if (depth === undefined) {
        depths.set(end, trail.length);
        continue;
      }
      const loop = trail.splice(depth);
      for (const chain of loop.slice(1)) depths.delete(keyAt(chain, 0));
      loops.push(loop.flatMap(({ points }) => points.slice(0, -2)));
    }
  }
  return loops;
}

function keyAt({ points }: ChainShape, offset: 0 | -2): string {
  return `${points.at(offset)} ${points.at(offset + 1)}`;
}
