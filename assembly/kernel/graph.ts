import { Int, Ints, newInts, pick } from "#target";

// The chords that meet are kept as lists, back to back: chord c's is from `first[c]` up to `first[c + 1]`.

/** No chord. */
export const NONE: Int = -1;

/** Turns the horizontal chords' lists into the vertical chords', with a counting sort. `starts` needs two spare places. */
export function transpose(horizontalCount: Int, verticalCount: Int, first: Ints, crossings: Ints, starts: Ints): Ints {
  const crossingCount = first[horizontalCount];
  const neighbours = newInts(crossingCount);
  for (let index = 0; index < verticalCount + 2; index++) starts[index] = 0;
  for (let at = 0; at < crossingCount; at++) starts[crossings[at] + 2]++;
  for (let index = 2; index < verticalCount + 2; index++) starts[index] += starts[index - 1];
  // Chord v's start is one place late, at v + 1. Filling its list moves that on to the start of v + 1.
  for (let at = 0, horizontal = 0; at < crossingCount; at++) {
    neighbours[starts[crossings[at] + 1]++] = horizontal;
    horizontal += pick(at + 1 === first[horizontal + 1], 1, 0);
  }
  return neighbours;
}
