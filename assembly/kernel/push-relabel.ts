import { Int, Ints, newInts, pick, Shorts } from "#target";
import { NONE, transpose } from "./graph.ts";

// Push-relabel completes a matching whose augmenting paths are long, as in dense speckle. A horizontal chord's label
// is at most its distance from an unmatched one. Each free vertical chord takes the neighbour with the lowest label,
// and frees that one's mate in turn. Now and then a breadth-first search makes the labels exact again.

const FAR: Int = 1 << 30;

enum Horizontal {
  Label,
  Mate,
  Size,
}

/** A chord's first neighbour, and where the rest of its list starts and ends. */
enum Span {
  Head,
  Rest,
  End,
  Size,
}

/** How many free vertical chords are listed. */
let freeCount: Int = 0;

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
  const mostChords = pick(horizontalCount > verticalCount, horizontalCount, verticalCount);
  const horizontals = newInts(horizontalCount * Horizontal.Size);
  const free = newInts(verticalCount);
  const level = newInts(mostChords + 1);
  const spans = newInts(mostChords * Span.Size);
  for (let horizontal = 0; horizontal < horizontalCount; horizontal++)
    horizontals[horizontal * Horizontal.Size + Horizontal.Mate] = NONE;
  for (let vertical = 0; vertical < verticalCount; vertical++) {
    if (mates[vertical] !== NONE) horizontals[mates[vertical] * Horizontal.Size + Horizontal.Mate] = vertical;
  }

  while (true) {
    let length = 0;
    for (let vertical = 0; vertical < verticalCount; vertical++) unreached[vertical] = 1;
    for (let horizontal = 0; horizontal < horizontalCount; horizontal++) {
      const isMatched = horizontals[horizontal * Horizontal.Size + Horizontal.Mate] !== NONE;
      horizontals[horizontal * Horizontal.Size + Horizontal.Label] = isMatched ? FAR : 0;
      if (!isMatched) level[length++] = horizontal;
    }
    freeCount = 0;
    let searched = 0;
    for (let label = 1; length > 0; label++) {
      searched += length;
      gatherSpans(spans, level, length, first, crossings);
      length = nextLevel(level, length, label, spans, crossings, unreached, mates, horizontals, free);
    }
    if (freeCount === 0) return;

    // Stale labels send pushes astray, so they get about as much time as the search took.
    for (let pushes = 0; pushes * 2 < searched && freeCount > 0; pushes += freeCount) {
      gatherSpans(spans, free, freeCount, firstNeighbour, neighbours);
      push(free, spans, neighbours, horizontals, mates);
    }
  }
}

/** The chords' lists lie far apart in memory. A loop that does nothing else lets the processor fetch many at once. */
function gatherSpans(spans: Ints, chords: Ints, count: Int, first: Ints, lists: Ints): void {
  for (let index = 0; index < count; index++) {
    const start = first[chords[index]];
    spans[index * Span.Size + Span.Head] = lists[start];
    spans[index * Span.Size + Span.Rest] = start + 1;
    spans[index * Span.Size + Span.End] = first[chords[index] + 1];
  }
}

/** Replaces a level of horizontal chords with the mates of the vertical chords that it newly reaches. */
export function nextLevel(
  level: Ints,
  length: Int,
  label: Int,
  spans: Ints,
  crossings: Ints,
  unreached: Shorts,
  mates: Ints,
  horizontals: Ints,
  free: Ints,
): Int {
  let reached = 0;
  for (let span = 0; span < length * Span.Size; span += Span.Size) {
    const end = spans[span + Span.End];
    for (let at = spans[span + Span.Rest], vertical = spans[span + Span.Head]; ; vertical = crossings[at++]) {
      level[reached] = vertical;
      reached += unreached[vertical];
      unreached[vertical] = 0;
      if (at === end) break;
    }
  }
  let nextLength = 0;
  for (let index = 0; index < reached; index++) {
    const horizontal = mates[level[index]];
    if (horizontal === NONE) {
      free[freeCount++] = level[index];
    } else {
      horizontals[horizontal * Horizontal.Size + Horizontal.Label] = label;
      level[nextLength++] = horizontal;
    }
  }
  return nextLength;
}

/** Gives each free vertical chord one turn, and lists in their place those that this frees. */
export function push(free: Ints, spans: Ints, neighbours: Ints, horizontals: Ints, mates: Ints): void {
  let freed = 0;
  for (let index = 0; index < freeCount; index++) {
    const span = index * Span.Size;
    let best = spans[span + Span.Head];
    let lowest = horizontals[best * Horizontal.Size + Horizontal.Label];
    let secondLowest = FAR;
    for (let at = spans[span + Span.Rest], end = spans[span + Span.End]; at < end; at++) {
      const horizontal = neighbours[at];
      const label = horizontals[horizontal * Horizontal.Size + Horizontal.Label];
      const higher = pick(label > lowest, label, lowest);
      secondLowest = pick(higher < secondLowest, higher, secondLowest);
      best = pick(higher !== label, horizontal, best);
      lowest += label - higher;
    }
    if (lowest >= FAR) continue;
    const displaced = horizontals[best * Horizontal.Size + Horizontal.Mate];
    horizontals[best * Horizontal.Size + Horizontal.Mate] = free[index];
    horizontals[best * Horizontal.Size + Horizontal.Label] = secondLowest + 1;
    mates[free[index]] = best;
    if (displaced === NONE) continue;
    mates[displaced] = NONE;
    free[freed++] = displaced;
  }
  freeCount = freed;
}
