// Polygon booleans on whole-numbered rings. Results may still hold rings that touch; `weld` joins those.

// Its index cannot be tree-shaken. These paths, and the override below, are why package.json pins its version.
import { ClipType, FillRule, type Paths64 } from "clipper2-ts/dist/Core.js";
import { Clipper64 } from "clipper2-ts/dist/Engine.js";
import type { Points } from "./ring.ts";

export function unite(rings: readonly Points[]): Points[] {
  return clip(rings, [], FillRule.NonZero);
}

export function subtract(rings: readonly Points[], cutters: readonly Points[]): Points[] {
  return clip(rings, cutters, FillRule.NonZero);
}

/** The area that an editor fills for a polygon of any winding, which may cross itself. */
export function untangle(polygon: Points): Points[] {
  return clip([polygon], [], FillRule.EvenOdd);
}

function clip(rings: readonly Points[], cutters: readonly Points[], rule: FillRule): Points[] {
  const clipper = new Clipper64();
  // Rounding can make a result cross itself by a unit, which does no harm. The library's repair does: it can fill a
  // whole hole, and nothing bounds its loop.
  Object.assign(clipper, { fixSelfIntersects: () => {} });
  clipper.addSubject(toPaths(rings));
  clipper.addClip(toPaths(cutters));
  const paths: Paths64 = [];
  clipper.execute(cutters.length > 0 ? ClipType.Difference : ClipType.Union, rule, paths);
  return fromPaths(paths);
}

/** Keeps only the ends of each level run: the library can loop for ever on one that doubles back. */
function toPaths(rings: readonly Points[]): Paths64 {
  const paths = rings.map((ring) => {
    const path: Paths64[number] = [];
    for (let at = 0; at < ring.length; at += 2) {
      const y = ring[at + 1];
      const isMidRun = y === ring.at(at - 1) && y === ring[(at + 3) % ring.length];
      if (!isMidRun) path.push({ x: ring[at], y });
    }
    return path;
  });
  return paths.filter((path) => path.length >= 3);
}

function fromPaths(paths: Paths64): Points[] {
  return paths.map((path) => {
    const ring: number[] = [];
    for (const point of path) ring.push(point.x, point.y);
    return ring;
  });
}
