// Closes the hairline gaps that snapping cannot: those between slanted or curved faces.

import { boxAround, growBox } from "./box.ts";
import { BoxTree, type Entry } from "./box-tree.ts";
import { lengthOf, type Points } from "./ring.ts";

/** The cosine of the widest wedge that is a gap rather than a corner: 8°. */
const PARALLEL = 0.99;
/** Units. A patch reaches this far into both sides, so that rounding leaves nothing open. */
const OVERLAP = 3;

type Face = readonly [x0: number, y0: number, x1: number, y1: number];

/**
 * Rings that fill each place where a face of `loose` looks at another, or at one of `fixed`, from at most `width` away.
 * A patch depends on its two faces alone, so chunks agree on it.
 */
export function patchGaps(loose: readonly Points[], fixed: readonly Points[], width: number): Points[] {
  const looseFaces = facesOf(loose);
  const tree = new BoxTree(looseFaces.concat(facesOf(fixed)));
  const patches: Points[] = [];
  for (const { box, item: face } of looseFaces) {
    for (const other of tree.search(growBox(box, width + 1))) {
      const patch = patchBetween(face, other, width);
      if (patch) patches.push(patch);
    }
  }
  // The tree's order is not fixed, and the order of a union's input can move a corner by a unit.
  return patches.sort((a, b) => a.reduce((order, value, at) => order || value - b[at], 0));
}

function facesOf(rings: readonly Points[]): Entry<Face>[] {
  const faces: Entry<Face>[] = [];
  for (const ring of rings) {
    for (let to = 0, from = ring.length - 2; to < ring.length; from = to, to += 2) {
      const item: Face = [ring[from], ring[from + 1], ring[to], ring[to + 1]];
      faces.push({ box: boxAround(item), item });
    }
  }
  return faces;
}

function patchBetween([x, y, endX, endY]: Face, other: Face, width: number): Points | undefined {
  const length = lengthOf(endX - x, endY - y);
  const alongX = (endX - x) / length;
  const alongY = (endY - y) / length;
  // The other face, from its end to its start, as distances along this one and heights in front of it.
  const alongOf = (at: number): number => (other[at] - x) * alongX + (other[at + 1] - y) * alongY;
  const heightOf = (at: number): number => ((other[at] - x) * (endY - y) - (other[at + 1] - y) * (endX - x)) / length;
  const start = alongOf(2);
  const run = alongOf(0) - start;
  const height = heightOf(2);
  const rise = heightOf(0) - height;
  if (!(run > PARALLEL * lengthOf(run, rise))) return undefined;

  const heightAt = (along: number): number => height + ((along - start) * rise) / run;
  let from = Math.max(start, 0);
  let to = Math.min(start + run, length);
  if (rise !== 0) {
    const [low, high] = [-OVERLAP, width].map((limit) => start + ((limit - height) * run) / rise);
    from = Math.max(from, Math.min(low, high));
    to = Math.min(to, Math.max(low, high));
  } else if (height > width) return undefined;
  if (to - from <= OVERLAP || Math.max(heightAt(from), heightAt(to)) <= 0) return undefined;

  const corner = (along: number, up: number): number[] => [
    x + Math.round(along * alongX + up * alongY),
    y + Math.round(along * alongY - up * alongX),
  ];
  return [
    ...corner(from, heightAt(from) + OVERLAP),
    ...corner(to, heightAt(to) + OVERLAP),
    ...corner(to, -OVERLAP),
    ...corner(from, -OVERLAP),
  ];
}
