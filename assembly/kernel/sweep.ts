import { highestBit, Int, lowestBit, newInts, ONE, pick, Short, WORD_SHIFT, Word, Words } from "#target";
import { bitsBelow, newZeroWords, SPAN, slide, withoutLowestBit } from "./bits.ts";
import { newOutput } from "./output.ts";
import { CHANGED, columnOf, DOWN, lineOf, PATCH_SIZE, placeOf, SOLID_BELOW, UP } from "./patch.ts";
import { columnCount, cornerCount, patches, patchesEnd } from "./scan.ts";

/** x, y, width, height, value. */
const RECT_SIZE: Int = 5;

/**
 * Writes rectangles in reading order. Walls cut a row into runs, and a run continues the rectangle above it unless
 * one of its cells or walls differs from the row above. A rectangle is known by its right wall.
 */
export function sweep(): Int {
  const source = patches;
  const end = patchesEnd;
  const walls = newZeroWords(columnCount);
  const openWalls = newZeroWords(columnCount);
  const rectAtWall = newInts(columnCount << WORD_SHIFT);
  const rects = newOutput(cornerCount * RECT_SIZE);
  let length = 0;
  let place = 0;
  // 1 while a run that began at a moved wall is still looking for its right wall.
  let carry: Word = 0;

  for (let patch = 0; patch < end; ) {
    let moved: Word = 0;
    let changed: Word = 0;
    let solid: Word = -ONE;
    const nextPlace = placeOf(source, patch);
    if (carry === 0 || nextPlace === place + 1) {
      place = nextPlace;
      moved = source[patch + UP] ^ source[patch + DOWN];
      changed = source[patch + CHANGED];
      solid = source[patch + SOLID_BELOW];
      patch += PATCH_SIZE;
    } else if (walls[columnOf(++place)] === 0) {
      continue;
    }

    const column = columnOf(place);
    const y = lineOf(place);
    const slots = column << WORD_SHIFT;
    const eitherWalls = walls[column] | moved;
    const newWalls = walls[column] ^ moved;
    const reached = slide((moved << 1) | carry, eitherWalls);
    const broken = (reached | moved | changed) & eitherWalls;
    const open = openWalls[column];
    let opening = broken & newWalls & solid;
    carry = (reached & solid) >>> SPAN;
    walls[column] = newWalls;
    openWalls[column] = (open & ~broken) | opening;

    for (let closing = broken & open; closing !== 0; closing = withoutLowestBit(closing)) {
      const rect = rectAtWall[slots + lowestBit(closing)];
      rects[rect + 3] = (y - rects[rect + 1]) as Short;
    }

    if (opening === 0) continue;
    const x = column * SPAN;
    const wallBefore = (solid & 1) !== 0 ? lastWallBefore(walls, column) : 0;
    do {
      const bit = lowestBit(opening);
      const earlier = newWalls & bitsBelow(bit);
      const left = pick(earlier !== 0, x + highestBit(earlier), wallBefore);
      rects[length] = left as Short;
      rects[length + 1] = y as Short;
      rects[length + 2] = (x + bit - left) as Short;
      rectAtWall[slots + bit] = length;
      length += RECT_SIZE;
      opening = withoutLowestBit(opening);
    } while (opening !== 0);
  }
  return length;
}

/** There always is one, when the column starts inside a solid run. */
function lastWallBefore(walls: Words, column: Int): Int {
  do column--;
  while (walls[column] === 0);
  return column * SPAN + highestBit(walls[column]);
}
