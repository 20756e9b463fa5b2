import {
  countBits,
  growInts,
  highestBit,
  Int,
  Ints,
  lowestBit,
  newInts,
  newWords,
  ONE,
  Shorts,
  WORD_SHIFT,
  Word,
  Words,
} from "#target";
import { bitsBelow, hasBit, newZeroWords, SPAN, slide, withoutLowestBit } from "./bits.ts";
import { chooseVerticals } from "./matching.ts";
import { columnOf, concaveVertices, lineOf, Patch, placeOf } from "./patch.ts";
import { columnCount, cornerCount, patches, patchesEnd } from "./scan.ts";

// A chord joins two concave vertices in a straight line through the solid. Cutting along one settles both with a
// single cut, so the fewest rectangles come from the largest set of chords that do not meet.
// Chords are numbered in reading order, the vertical ones by their tops.

/** Adds the vertical chords of a largest set to the patches, as walls. */
export function cutAlongChords(): void {
  const tops = newWords((patchesEnd / Patch.Size) | 0);
  const verticalCount = findVerticalTops(tops);
  if (verticalCount === 0) return;
  const firstCrossing = newInts((cornerCount >> 1) + 1);
  const crossings = findCrossings(tops, firstCrossing);
  cut(tops, chooseVerticals(horizontalCount, verticalCount, firstCrossing, crossings));
}

/** Marks, for each patch, the vertices where a vertical chord starts. Rays rise from concave vertices, bottom up. */
function findVerticalTops(tops: Words): Int {
  const source = patches;
  const rays = newZeroWords(columnCount);
  let count = 0;
  let index = (patchesEnd / Patch.Size) | 0;
  for (let patch = patchesEnd - Patch.Size; patch >= 0; patch -= Patch.Size) {
    const column = columnOf(placeOf(source, patch));
    const changed = source[patch + Patch.Changed];
    const concave = concaveVertices(source, patch);
    const found = rays[column] & concave;
    rays[column] = (rays[column] & ~(changed | (changed >>> 1))) | (concave & source[patch + Patch.Down]);
    tops[--index] = found;
    count += countBits(found);
  }
  return count;
}

/** Horizontal chords that meet a vertical one, as `findCrossings` last counted. The sweep draws the others anyway. */
let horizontalCount: Int = 0;

/** Horizontal chord h meets the vertical chords from `firstCrossing[h]` up to `firstCrossing[h + 1]` in the result. */
function findCrossings(tops: Words, firstCrossing: Ints): Ints {
  const source = patches;
  const end = patchesEnd;
  const walls = newZeroWords(columnCount);
  const passing = newZeroWords(columnCount);
  const verticalAt = newInts(columnCount << WORD_SHIFT);
  const mostInLine = columnCount * SPAN;
  let capacity = mostInLine;
  let crossings = newInts(capacity);
  let length = 0;
  let verticals = 0;
  let horizontals = 0;
  firstCrossing[0] = 0;
  // A ray that left its word to the right: where from, and the vertical chords that it met there.
  let rayPlace = -1;
  let rayMet: Word = 0;

  for (let patch = 0, index = 0; patch < end; patch += Patch.Size, index++) {
    const place = placeOf(source, patch);
    const column = columnOf(place);
    const slots = column << WORD_SHIFT;
    const concave = concaveVertices(source, patch);
    const vertical = passing[column] | tops[index];
    walls[column] = source[patch + Patch.Down];
    passing[column] = (passing[column] & ~concave) | tops[index];
    if (concave === 0) continue;

    for (let bits = tops[index]; bits !== 0; bits = withoutLowestBit(bits)) {
      verticalAt[slots + lowestBit(bits)] = verticals++;
    }
    if (length + mostInLine > capacity) {
      capacity = length + (length >> 3) + mostInLine * 2;
      crossings = growInts(crossings, capacity);
    }

    const stops = source[patch + Patch.Up] | source[patch + Patch.Down];
    const lefts = concave & source[patch + Patch.Changed];
    const rights = concave & ~lefts;
    const reached = slide(lefts << 1, stops);
    let chordEnds = reached & rights;
    if (lineOf(rayPlace) === lineOf(place) && hasBit(rights, lowestBit(stops))) {
      let from = columnOf(rayPlace);
      if (isClear(walls, from + 1, column)) {
        for (let met = rayMet; from < column; met = passing[++from]) {
          length = addCrossings(crossings, length, verticalAt, from << WORD_SHIFT, met);
        }
        chordEnds |= stops & -stops;
      }
    }
    for (; chordEnds !== 0; chordEnds = withoutLowestBit(chordEnds)) {
      const right = lowestBit(chordEnds);
      const left = highestBit((stops & bitsBelow(right)) | 1);
      length = addCrossings(crossings, length, verticalAt, slots, vertical & bitsBelow(right + 1) & (-ONE << left));
      if (length > firstCrossing[horizontals]) firstCrossing[++horizontals] = length;
    }
    rayPlace = reached < 0 ? place : -1;
    rayMet = vertical & (-ONE << highestBit(stops));
  }
  horizontalCount = horizontals;
  return crossings;
}

function isClear(walls: Words, from: Int, to: Int): boolean {
  while (from < to && walls[from] === 0) from++;
  return from === to;
}

function addCrossings(crossings: Ints, length: Int, verticalAt: Ints, slots: Int, met: Word): Int {
  for (; met !== 0; met = withoutLowestBit(met)) crossings[length++] = verticalAt[slots + lowestBit(met)];
  return length;
}

/** The sweep follows only the differences between up and down arms, so a cut needs a bit at each of its ends. */
function cut(tops: Words, chosen: Shorts): void {
  const source = patches;
  const end = patchesEnd;
  const cuts = newZeroWords(columnCount);
  let vertical = 0;
  for (let patch = 0, index = 0; patch < end; patch += Patch.Size, index++) {
    const column = columnOf(placeOf(source, patch));
    const changed = source[patch + Patch.Changed];
    let moved = cuts[column] & (changed | (changed >>> 1));
    for (let bits = tops[index]; bits !== 0; bits = withoutLowestBit(bits)) {
      moved |= bits & -bits & -(chosen[vertical++] as Word);
    }
    cuts[column] ^= moved;
    source[patch + Patch.Down] ^= moved;
  }
}
