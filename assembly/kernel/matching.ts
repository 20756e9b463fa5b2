import { Int, Ints, newInts } from "#target";

const NONE: Int = -1;

/** Gives 1 for each vertical chord in a largest set of chords that do not meet, and 0 for the others. */
export function findIndependent(horizontalCount: Int, verticalCount: Int, first: Ints, crossings: Ints): Ints {
  const mate = newInts(verticalCount);
  const seen = newInts(verticalCount);
  const free = newInts(horizontalCount);
  const path = newInts(horizontalCount);
  const cursor = newInts(horizontalCount);
  for (let vertical = 0; vertical < verticalCount; vertical++) {
    mate[vertical] = NONE;
    seen[vertical] = 0;
  }
  for (let horizontal = 0; horizontal < horizontalCount; horizontal++) free[horizontal] = horizontal;
  let freeCount = horizontalCount;
  let phase = 0;
  for (let before = -1; before !== freeCount; ) {
    before = freeCount;
    freeCount = 0;
    phase++;
    for (let index = 0; index < before; index++) {
      let depth = 0;
      path[0] = free[index];
      cursor[0] = first[path[0]];
      while (depth >= 0) {
        const horizontal = path[depth];
        const end = first[horizontal + 1];
        let at = cursor[depth];
        if (at === first[horizontal]) {
          while (at < end && mate[crossings[at]] !== NONE) at++;
          if (at < end) {
            cursor[depth] = at + 1;
            break;
          }
          at = cursor[depth];
        }
        while (at < end && seen[crossings[at]] === phase) at++;
        if (at === end) {
          depth--;
          continue;
        }
        seen[crossings[at]] = phase;
        cursor[depth++] = at + 1;
        path[depth] = mate[crossings[at]];
        cursor[depth] = first[path[depth]];
      }
      if (depth < 0) free[freeCount++] = free[index];
      for (; depth >= 0; depth--) mate[crossings[cursor[depth] - 1]] = path[depth];
    }
  }
  for (let vertical = 0; vertical < verticalCount; vertical++) seen[vertical] = seen[vertical] === phase ? 0 : 1;
  return seen;
}
