import { Int, Ints, newInts, pick, Shorts } from "#target";

// Push-relabel completes a matching whose augmenting paths are long, as in dense speckle. A horizontal chord's label
// is at most its distance from an unmatched one. Each free vertical chord takes the neighbour with the lowest label,
// and frees that one's mate in turn. Now and then a search makes the labels exact again.

export const NONE: Int = -1;
const FAR: Int = 1 << 30;

// For each horizontal chord.
const LABEL: Int = 0;
const MATE: Int = 1;

/** Makes `mates` a maximum matching, and sets `unreached` as `chooseVerticals` returns it. */
export function pushRelabel(
  horizontalCount: Int,
  verticalCount: Int,
  first: Ints,
  crossings: Ints,
  mates: Ints,
  unreached: Shorts,
): void {
  const firstNeighbour = newInts(verticalCount + 2);
  const neighbours = transpose(horizontalCount, verticalCount, first, crossings, firstNeighbour);
  const horizontals = newInts(horizontalCount * 2);
  const free = newInts(verticalCount);
  const level = newInts(verticalCount + 1);
  const spans = newInts((horizontalCount > verticalCount ? horizontalCount : verticalCount) * 3);
  for (let horizontal = 0; horizontal < horizontalCount; horizontal++) horizontals[horizontal * 2 + MATE] = NONE;
  for (let vertical = 0; vertical < verticalCount; vertical++) {
    if (mates[vertical] !== NONE) horizontals[mates[vertical] * 2 + MATE] = vertical;
  }

  while (true) {
    let spansEnd = 0;
    for (let vertical = 0; vertical < verticalCount; vertical++) unreached[vertical] = 1;
    for (let horizontal = 0; horizontal < horizontalCount; horizontal++) {
      const isMatched = horizontals[horizontal * 2 + MATE] !== NONE;
      horizontals[horizontal * 2 + LABEL] = isMatched ? FAR : 0;
      if (!isMatched) spansEnd = addSpan(spans, spansEnd, first, crossings, horizontal);
    }
    let freeCount = 0;
    let reachedCount = 0;
    for (let label = 1; spansEnd > 0; label++) {
      const length = reach(spans, spansEnd, crossings, unreached, level);
      reachedCount += length;
      spansEnd = 0;
      for (let index = 0; index < length; index++) {
        const horizontal = mates[level[index]];
        if (horizontal === NONE) {
          free[freeCount++] = level[index];
        } else {
          horizontals[horizontal * 2 + LABEL] = label;
          spansEnd = addSpan(spans, spansEnd, first, crossings, horizontal);
        }
      }
    }
    if (freeCount === 0) return;

    // Stale labels send pushes astray, so they get about as much time as the search took.
    for (let pushes = (reachedCount >> 1) + 1; pushes > 0 && freeCount > 0; pushes -= freeCount) {
      spansEnd = 0;
      for (let index = 0; index < freeCount; index++)
        spansEnd = addSpan(spans, spansEnd, firstNeighbour, neighbours, free[index]);
      freeCount = push(free, freeCount, spans, neighbours, horizontals, mates);
    }
  }
}

/**
 * Notes a chord's first neighbour, and where the others start and end. The lists lie far apart in memory, and a
 * loop that only does this lets the processor fetch many of them at once.
 */
function addSpan(spans: Ints, spansEnd: Int, first: Ints, lists: Ints, chord: Int): Int {
  spans[spansEnd] = lists[first[chord]];
  spans[spansEnd + 1] = first[chord] + 1;
  spans[spansEnd + 2] = first[chord + 1];
  return spansEnd + 3;
}

/** Lists the vertical chords in the spans that were not yet reached, and returns how many they are. */
function reach(spans: Ints, spansEnd: Int, crossings: Ints, unreached: Shorts, level: Ints): Int {
  let length = 0;
  for (let span = 0; span < spansEnd; span += 3) {
    const end = spans[span + 2];
    let at = spans[span + 1];
    for (let vertical = spans[span]; ; vertical = crossings[at++]) {
      level[length] = vertical;
      length += unreached[vertical];
      unreached[vertical] = 0;
      if (at === end) break;
    }
  }
  return length;
}

/** Gives each free vertical chord one turn, lists those that this frees, and returns how many they are. */
function push(free: Ints, count: Int, spans: Ints, neighbours: Ints, horizontals: Ints, mates: Ints): Int {
  let freed = 0;
  for (let index = 0; index < count; index++) {
    let best = spans[index * 3];
    let lowest = horizontals[best * 2 + LABEL];
    let second = FAR;
    for (let at = spans[index * 3 + 1], end = spans[index * 3 + 2]; at < end; at++) {
      const horizontal = neighbours[at];
      const label = horizontals[horizontal * 2 + LABEL];
      const higher = pick(label > lowest, label, lowest);
      second = pick(higher < second, higher, second);
      best = pick(higher !== label, horizontal, best);
      lowest += label - higher;
    }
    if (lowest >= FAR) continue;
    const displaced = horizontals[best * 2 + MATE];
    horizontals[best * 2 + MATE] = free[index];
    horizontals[best * 2 + LABEL] = second + 1;
    mates[free[index]] = best;
    if (displaced === NONE) continue;
    mates[displaced] = NONE;
    free[freed++] = displaced;
  }
  return freed;
}

/** Lists the crossings by vertical chord, with a counting sort. */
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
