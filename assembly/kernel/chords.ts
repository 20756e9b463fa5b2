import { countBits, highestBit, Int, Ints, lowestBit, newInts, newWords, ONE, WORD_SHIFT, Word, Words } from "#target";
import { bitsBelow, hasBit, newZeroWords, SPAN, slide, withoutLowestBit } from "./bits.ts";
import { findIndependent } from "./matching.ts";
import { CHANGED, columnOf, concaveVertices, DOWN, lineOf, PATCH_SIZE, placeOf, UP } from "./patch.ts";
import { columnCount, cornerCount, patches, patchesEnd } from "./scan.ts";

// A chord joins two concave vertices in a straight line through the solid. Cutting along one settles both with a
// single cut, so the fewest rectangles come from the largest set of chords that do not meet.

let verticalCount: Int = 0;
let horizontalCount: Int = 0;
/** Horizontal chord h meets the vertical chords `crossings[firstCrossing[h] .. firstCrossing[h + 1]]`. */
let firstCrossing!: Ints;
let crossings!: Ints;
let crossingCount: Int = 0;
let crossingCapacity: Int = 0;

/** Adds the vertical chords of a largest set to the patches, as walls. */
export function cutAlongChords(): void {
  const tops = findVerticalTops();
  if (verticalCount === 0) return;
  const ends = newInts(verticalCount * 3);
  findCrossings(tops, ends);
  const chosen = findIndependent(horizontalCount, verticalCount, firstCrossing, crossings);
  const source = patches;
  for (let chord = 0; chord < verticalCount; chord++) {
    const wall = (chosen[chord] as Word) << ends[chord * 3 + 2];
    source[ends[chord * 3] + DOWN] ^= wall;
    source[ends[chord * 3 + 1] + UP] ^= wall;
  }
}

/** For each patch, the vertices at which a vertical chord starts. Rays rise from concave vertices, bottom up. */
function findVerticalTops(): Words {
  const source = patches;
  let index = (patchesEnd / PATCH_SIZE) | 0;
  const tops = newWords(index);
  const rays = newZeroWords(columnCount);
  let count = 0;
  for (let patch = patchesEnd - PATCH_SIZE; patch >= 0; patch -= PATCH_SIZE) {
    const column = columnOf(placeOf(source, patch));
    const changed = source[patch + CHANGED];
    const concave = concaveVertices(source, patch);
    const found = rays[column] & concave;
    rays[column] = (rays[column] & ~(changed | (changed >>> 1))) | (concave & source[patch + DOWN]);
    tops[--index] = found;
    count += countBits(found);
  }
  verticalCount = count;
  return tops;
}

/** Lists the horizontal chords that meet a vertical one. Notes each vertical's top patch, bottom patch and bit. */
function findCrossings(tops: Words, ends: Ints): void {
  const source = patches;
  const walls = newZeroWords(columnCount);
  const passing = newZeroWords(columnCount);
  const chordAt = newInts(columnCount << WORD_SHIFT);
  firstCrossing = newInts((cornerCount >> 1) + 2);
  firstCrossing[0] = 0;
  horizontalCount = 0;
  crossingCount = 0;
  crossingCapacity = cornerCount * 2 + columnCount * SPAN;
  crossings = newInts(crossingCapacity);
  let chordCount = 0;
  // A ray that left its word to the right: where from, and the vertical chords that it met there.
  let rayPlace = -1;
  let rayMet: Word = 0;

  for (let patch = 0, index = 0; patch < patchesEnd; patch += PATCH_SIZE, index++) {
    const place = placeOf(source, patch);
    const column = columnOf(place);
    const slots = column << WORD_SHIFT;
    const concave = concaveVertices(source, patch);
    const stops = source[patch + UP] | source[patch + DOWN];
    const vertical = passing[column] | tops[index];
    const bottoms = passing[column] & concave;
    walls[column] = source[patch + DOWN];
    passing[column] = vertical & ~bottoms;
    if (concave === 0) {
      rayPlace = -1;
      continue;
    }

    for (let bits = tops[index]; bits !== 0; bits = withoutLowestBit(bits)) {
      const bit = lowestBit(bits);
      ends[chordCount * 3] = patch;
      ends[chordCount * 3 + 2] = bit;
      chordAt[slots + bit] = chordCount++;
    }
    for (let bits = bottoms; bits !== 0; bits = withoutLowestBit(bits)) {
      ends[chordAt[slots + lowestBit(bits)] * 3 + 1] = patch;
    }

    reserveCrossings();
    const lefts = concave & source[patch + CHANGED];
    const rights = concave & ~lefts;
    const firstStop = lowestBit(stops);
    if (lineOf(rayPlace) === lineOf(place) && hasBit(rights, firstStop)) {
      const from = columnOf(rayPlace);
      let between = from + 1;
      while (between < column && walls[between] === 0) between++;
      if (between === column) {
        addCrossings(chordAt, from, rayMet);
        for (between = from + 1; between < column; between++) addCrossings(chordAt, between, passing[between]);
        addCrossings(chordAt, column, vertical & bitsBelow(firstStop + 1));
        endHorizontal();
      }
    }
    const reached = slide(lefts << 1, stops);
    for (let bits = reached & rights; bits !== 0; bits = withoutLowestBit(bits)) {
      const right = lowestBit(bits);
      const left = highestBit(stops & bitsBelow(right));
      addCrossings(chordAt, column, vertical & bitsBelow(right + 1) & (-ONE << left));
      endHorizontal();
    }
    rayPlace = reached < 0 ? place : -1;
    rayMet = vertical & (-ONE << highestBit(stops));
  }
}

function addCrossings(chordAt: Ints, column: Int, met: Word): void {
  for (; met !== 0; met = withoutLowestBit(met)) {
    crossings[crossingCount++] = chordAt[(column << WORD_SHIFT) + lowestBit(met)];
  }
}

/** A horizontal chord that meets nothing is left out: the sweep draws it anyway. */
function endHorizontal(): void {
  if (crossingCount > firstCrossing[horizontalCount]) firstCrossing[++horizontalCount] = crossingCount;
}

/** Makes room for a whole line of crossings. */
function reserveCrossings(): void {
  if (crossingCount + columnCount * SPAN <= crossingCapacity) return;
  crossingCapacity *= 2;
  const larger = newInts(crossingCapacity);
  for (let index = 0; index < crossingCount; index++) larger[index] = crossings[index];
  crossings = larger;
}
