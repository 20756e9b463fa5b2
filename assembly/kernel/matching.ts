import { Int, Ints, newInts, newShorts, pick, Shorts } from "#target";
import { NONE } from "./graph.ts";
import { pushRelabel } from "./push-relabel.ts";

/** The local searches may read this many crossings, and two more for each crossing that they have passed. */
const SEARCH_ALLOWANCE: Int = 20_000;

/**
 * Gives 1 for each vertical chord in a largest set of chords that do not meet, and 0 for the others.
 *
 * Chords that meet form a bipartite graph. By König's theorem, given a maximum matching, the vertical chords to take
 * are those that no alternating path from an unmatched horizontal chord reaches. Every maximum matching gives the
 * same set.
 */
export function chooseVerticals(horizontalCount: Int, verticalCount: Int, first: Ints, crossings: Ints): Shorts {
  const mates = newInts(verticalCount);
  const unreached = newShorts(verticalCount);
  for (let vertical = 0; vertical < verticalCount; vertical++) {
    mates[vertical] = NONE;
    unreached[vertical] = 1;
  }
  const unmatched = newInts(horizontalCount + 1);
  const unmatchedCount = matchGreedily(horizontalCount, first, crossings, mates, unmatched);

  // In most maps the graph falls into small pieces, which a search from each unmatched chord settles.
  const queue = newInts(verticalCount + 1);
  const parents = newInts(verticalCount + 1);
  let spent = 0;
  for (let index = 0; index < unmatchedCount; index++) {
    const root = unmatched[index];
    if (spent > SEARCH_ALLOWANCE + 2 * (first[horizontalCount] - first[root])) {
      pushRelabel(horizontalCount, verticalCount, first, crossings, mates, unreached);
      break;
    }
    spent += augmentFrom(root, first, crossings, mates, unreached, queue, parents);
  }
  return unreached;
}

/**
 * Goes up the map, and matches each horizontal chord to the free vertical one that will end soonest.
 * Lists the horizontal chords that get none, and returns how many they are.
 */
function matchGreedily(horizontalCount: Int, first: Ints, crossings: Ints, mates: Ints, unmatched: Ints): Int {
  let count = 0;
  for (let horizontal = horizontalCount - 1; horizontal >= 0; horizontal--) {
    let best = NONE;
    for (let at = first[horizontal], end = first[horizontal + 1]; at < end; at++) {
      const vertical = crossings[at];
      const candidate = vertical | ~(mates[vertical] >> 31);
      best = pick(candidate > best, candidate, best);
    }
    if (best === NONE) unmatched[count++] = horizontal;
    else mates[best] = horizontal;
  }
  return count;
}

/**
 * Searches breadth first for an alternating path to a free vertical chord, and flips it. If there is none, no later
 * path can pass through what the search reached, so that stays marked. Returns the number of crossings read.
 */
function augmentFrom(
  root: Int,
  first: Ints,
  crossings: Ints,
  mates: Ints,
  unreached: Shorts,
  queue: Ints,
  parents: Ints,
): Int {
  let spent = 0;
  let length = 0;
  let head = NONE;
  for (let horizontal = root; horizontal !== NONE; horizontal = mates[queue[head]]) {
    const end = first[horizontal + 1];
    spent += end - first[horizontal];
    for (let at = first[horizontal]; at < end; at++) {
      // Written every time and kept only if new, which needs no branch.
      const vertical = crossings[at];
      queue[length] = vertical;
      parents[length] = head;
      length += unreached[vertical];
      unreached[vertical] = 0;
    }
    if (++head === length) return spent;
  }
  for (; parents[head] !== NONE; head = parents[head]) mates[queue[head]] = mates[queue[parents[head]]];
  mates[queue[head]] = root;
  for (let index = 0; index < length; index++) unreached[queue[index]] = 1;
  return spent;
}
