// Chains are hollow, and cut where a material or a chunk ends. To shade their inside, join them into loops again.

import { addTo } from "../core/lists.ts";
import type { ChainShape } from "../terrain/shape.ts";

/** Metres. Chains that meet may miss each other by this much, where a piece too short for Box2D was left out. */
const MAX_GAP = 0.03;

type Path = Pick<ChainShape, "points">;

/** Closed outlines, to be filled by the non-zero rule. A chain that closes no loop is left out. */
export function joinChains(chains: readonly ChainShape[]): (readonly number[])[] {
  const loops = chains.filter(({ loop }) => loop).map(({ points }) => points);
  const open = chains.filter(({ loop }) => !loop);
  const leaving = new Map<string, Path[]>();
  for (const path of [...open, ...bridgeGaps(open)]) addTo(leaving, keyAt(path, 0), path);

  // Walk on from each chain's end. Cut a loop off on meeting the trail, and step back from a dead end.
  for (const start of leaving.keys()) {
    const trail: Path[] = [];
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

/** A short path from each end at which no chain starts to the nearest start at which none ends. */
function bridgeGaps(paths: readonly Path[]): Path[] {
  const starts = new Map<string, Path[]>();
  for (const path of paths) addTo(starts, keyAt(path, 0), path);
  const looseEnds = paths.filter((path) => !starts.get(keyAt(path, -2))?.pop());

  const squareOf = (x: number, y: number): string => `${Math.floor(x / MAX_GAP)} ${Math.floor(y / MAX_GAP)}`;
  const looseStarts = new Map<string, Path[]>();
  for (const path of [...starts.values()].flat()) addTo(looseStarts, squareOf(path.points[0], path.points[1]), path);

  const bridged = new Set<Path>();
  const steps = [-MAX_GAP, 0, MAX_GAP];
  return looseEnds.flatMap((path) => {
    const [x, y] = path.points.slice(-2);
    const distance = ({ points }: Path): number => Math.hypot(points[0] - x, points[1] - y);
    const [nearest] = steps
      .flatMap((dx) => steps.flatMap((dy) => looseStarts.get(squareOf(x + dx, y + dy)) ?? []))
      .filter((start) => !bridged.has(start))
      .sort((a, b) => distance(a) - distance(b));
    if (!nearest) return [];
    bridged.add(nearest);
    return { points: [x, y, nearest.points[0], nearest.points[1]] };
  });
}

function keyAt({ points }: Path, offset: 0 | -2): string {
  return `${points.at(offset)} ${points.at(offset + 1)}`;
}
