import { Int, lowestBit, Short, toInt } from "#target";
import { SPAN, VERTEX_BITS, withoutLowestBit } from "./bits.ts";
import { newOutput } from "./output.ts";
import { columnOf, lineOf, Patch, placeOf } from "./patch.ts";
import { cornerCount, patches, patchesEnd } from "./scan.ts";

/** x, y, width, then 1 for a wall or 0 for a ledge at the left end and at the right end. */
const PLATFORM_SIZE: Int = 5;

/** Writes platforms in reading order. They do not overlap, so the nth right end belongs to the nth left end. */
export function writePlatforms(): Int {
  const source = patches;
  const platforms = newOutput((cornerCount >> 1) * PLATFORM_SIZE);
  let begun = 0;
  let ended = 0;

  for (let patch = 0; patch < patchesEnd; patch += Patch.Size) {
    const place = placeOf(source, patch);
    const x = columnOf(place) * SPAN;
    const above = source[patch + Patch.SolidAbove];
    const floor = source[patch + Patch.SolidBelow] & ~above;

    for (let lefts = (floor >>> 1) & ~floor; lefts !== 0; lefts = withoutLowestBit(lefts)) {
      const bit = lowestBit(lefts);
      platforms[begun] = (x + bit) as Short;
      platforms[begun + 1] = lineOf(place) as Short;
      platforms[begun + 3] = (toInt(above >>> bit) & 1) as Short;
      begun += PLATFORM_SIZE;
    }
    for (let rights = floor & ~(floor >>> 1) & VERTEX_BITS; rights !== 0; rights = withoutLowestBit(rights)) {
      const bit = lowestBit(rights);
      platforms[ended + 2] = (x + bit - platforms[ended]) as Short;
      platforms[ended + 4] = (toInt(above >>> (bit + 1)) & 1) as Short;
      ended += PLATFORM_SIZE;
    }
  }
  return ended;
}
