import { Int, toInt, Word, Words } from "#target";
import { VERTEX_BITS } from "./bits.ts";

// A patch is one word of one horizontal grid line, where the row below differs from the row above. Everything
// after the scan reads patches alone, in reading order, so its cost follows the boundaries and not the area.
//
// Each vertex has four cells around it, and an arm wherever two of them differ:
//
//            up
//        a   |   b
//   left ----+---- right
//        c   |   d
//           down

export enum Patch {
  /** `y << COLUMN_BITS | column`. */
  Place,
  Up,
  Down,
  /** Cells that differ from the cell above: the left arms, and the right arms one bit higher. */
  Changed,
  SolidAbove,
  SolidBelow,
  Size,
}

export const COLUMN_BITS: Int = 12;

export function placeOf(patches: Words, patch: Int): Int {
  return toInt(patches[patch + Patch.Place]);
}

export function columnOf(place: Int): Int {
  return place & ~(-1 << COLUMN_BITS);
}

export function lineOf(place: Int): Int {
  return place >> COLUMN_BITS;
}

/** Vertices where three equal solid cells surround one other cell: exactly one vertical and one horizontal arm. */
export function concaveVertices(patches: Words, patch: Int): Word {
  const up = patches[patch + Patch.Up];
  const down = patches[patch + Patch.Down];
  const changed = patches[patch + Patch.Changed];
  // The two cells on the side with no arm are among the three.
  const solid = (down & patches[patch + Patch.SolidAbove]) | (up & patches[patch + Patch.SolidBelow]);
  return (up ^ down) & (changed ^ (changed >>> 1)) & solid & VERTEX_BITS;
}

/** Removes the arms between two solid cells, as if all had one value. Tells whether there were any. */
export function forgetValues(patches: Words, end: Int): boolean {
  let removed: Word = 0;
  for (let patch = 0; patch < end; patch += Patch.Size) {
    const above = patches[patch + Patch.SolidAbove];
    const below = patches[patch + Patch.SolidBelow];
    removed |= (patches[patch + Patch.Down] & below & (below >>> 1)) | (patches[patch + Patch.Changed] & above & below);
    patches[patch + Patch.Up] &= above ^ (above >>> 1);
    patches[patch + Patch.Down] &= below ^ (below >>> 1);
    patches[patch + Patch.Changed] = above ^ below;
  }
  return removed !== 0;
}
