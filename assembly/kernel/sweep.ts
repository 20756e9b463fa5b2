import { bandCell, highestBit, Int, Ints, lowestBit, newInts, ONE, Short, unset, Word, Words } from "#target";
import { FIRST_ROW } from "./band.ts";
import { newZeroWords, SPAN, slide, withoutLowestBit } from "./bits.ts";
import { growOutput, newOutput } from "./output.ts";
import { CHANGED, columnOf, DOWN, lineOf, PATCH_SIZE, placeOf, SOLID_BELOW, UP } from "./patch.ts";
import { bandTop, columnCount, gridWidth, patches, patchesEnd } from "./scan.ts";

const X: Int = 0;
const Y: Int = 1;
const WIDTH: Int = 2;
const HEIGHT: Int = 3;
const VALUE: Int = 4;
const RECT_SIZE: Int = 5;

/** For each column: the walls of the current row, and those of them that have a rectangle on their left. */
let sweptColumns: Words = unset<Words>();
const WALLS: Int = 0;
const OPEN: Int = 1;
const COLUMN_SIZE: Int = 2;

/** For each x, the rectangle whose right wall is there. */
let sweptRects: Ints = unset<Ints>();
let sweptLength: Int = 0;

export function beginSweep(): void {
  sweptColumns = newZeroWords(columnCount * COLUMN_SIZE);
  sweptRects = newInts(columnCount * SPAN);
  sweptLength = 0;
  newOutput(0);
}

/**
 * Adds the rectangles of the patches to the output, in reading order. Walls cut a row into runs, and a run continues
 * the rectangle above it unless one of its cells or walls differs from the row above.
 * The values are right only if the band `holdsCells` for all the patches.
 */
export function sweep(mostRects: Int, holdsCells: boolean): Int {
  const source = patches;
  const end = patchesEnd;
  const columns = sweptColumns;
  const rectAtWall = sweptRects;
  const stride = holdsCells ? gridWidth : 0;
  const origin = FIRST_ROW - bandTop * stride;
  let length = sweptLength;
  const rects = growOutput(length + mostRects * RECT_SIZE);
  let place = 0;
  // 1 while a run that began at a moved wall has not reached its right wall, which may be in a word with no patch.
  let carry: Word = 0;

  for (let patch = 0; patch < end || carry !== 0; ) {
    let moved: Word = 0;
    let changed: Word = 0;
    let solid: Word = -ONE;
    if (carry === 0 || (patch < end && placeOf(source, patch) === place + 1)) {
      place = placeOf(source, patch);
      moved = source[patch + UP] ^ source[patch + DOWN];
      changed = source[patch + CHANGED];
      solid = source[patch + SOLID_BELOW];
      patch += PATCH_SIZE;
    } else if (columns[columnOf(++place) * COLUMN_SIZE + WALLS] === 0) {
      continue;
    }

    const column = columnOf(place);
    const state = column * COLUMN_SIZE;
    const x = column * SPAN;
    const y = lineOf(place);
    const eitherWalls = columns[state + WALLS] | moved;
    const walls = columns[state + WALLS] ^ moved;
    const reached = slide((moved << 1) | carry, eitherWalls);
    // The right walls of the runs, above or below the line, that do not go on through it.
    const broken = (reached | moved | changed) & eitherWalls;
    let closing = broken & columns[state + OPEN];
    let opening = broken & walls & solid;
    carry = (reached & solid) >>> SPAN;
    columns[state + WALLS] = walls;
    columns[state + OPEN] ^= closing ^ opening;

    for (; closing !== 0; closing = withoutLowestBit(closing)) {
      const rect = rectAtWall[x + lowestBit(closing)];
      rects[rect + HEIGHT] = (y - rects[rect + Y]) as Short;
    }
    const row = origin + y * stride;
    for (; opening !== 0; opening = withoutLowestBit(opening)) {
      const right = x + lowestBit(opening);
      const earlier = walls & (opening - 1) & ~opening;
      const left = earlier !== 0 ? x + highestBit(earlier) : lastWallBefore(columns, column);
      rectAtWall[right] = length;
      rects[length + X] = left as Short;
      rects[length + Y] = y as Short;
      rects[length + WIDTH] = (right - left) as Short;
      rects[length + VALUE] = bandCell(row + left) as Short;
      length += RECT_SIZE;
    }
  }
  sweptLength = length;
  return length;
}

/** There always is one, when the column starts inside a solid run. */
function lastWallBefore(columns: Words, column: Int): Int {
  do column--;
  while (columns[column * COLUMN_SIZE + WALLS] === 0);
  return column * SPAN + highestBit(columns[column * COLUMN_SIZE + WALLS]);
}
