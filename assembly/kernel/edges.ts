import { growInts, Int, Ints, lowestBit, newInts, pick } from "#target";
import { hasBit, SPAN, withoutLowestBit } from "./bits.ts";
import { columnOf, concaveVertices, lineOf, Patch, placeOf } from "./patch.ts";
import { columnCount, patches, patchesEnd } from "./scan.ts";

// A loop keeps its solid on the right hand: floors run right, right walls down, ceilings left and left walls up.
// Only floors and ceilings are stored, since the wall between two of them follows from their ends. They take turns
// in one array, each kind in reading order.

/** `y << 16 | x` of the end at which the loop enters the edge. */
export const ENTRY: Int = 0;
export const NEXT: Int = 1;
export const FIRST_FLOOR: Int = 0;
const FIRST_CEILING: Int = 2;
export const EDGE_STEP: Int = 4;

/** As `linkEdges` last counted. */
export let floorCount: Int = 0;
export let ceilingCount: Int = 0;

/**
 * Finds every floor and ceiling, links each to the next in its loop.
 * Edges of one kind do not overlap, so the nth right end belongs to the nth left end.
 */
export function linkEdges(): Ints {
  const source = patches;
  // For each x, the edge at the top of the wall that is passing: a right wall comes from it, a left wall goes to it.
  const rightWallTop = newInts(columnCount * SPAN);
  const leftWallTop = newInts(columnCount * SPAN);
  let capacity = 0;
  let edges = newInts(capacity);
  let floorBegun = FIRST_FLOOR;
  let floorEnded = FIRST_FLOOR;
  let ceilingBegun = FIRST_CEILING;
  let ceilingEnded = FIRST_CEILING;

  for (let patch = 0; patch < patchesEnd; patch += Patch.Size) {
    const needed = pick(floorBegun > ceilingBegun, floorBegun, ceilingBegun) + SPAN * EDGE_STEP;
    if (needed > capacity) {
      capacity = needed + (needed >> 3) + 4096;
      edges = growInts(edges, capacity);
    }
    const place = placeOf(source, patch);
    const x = columnOf(place) * SPAN;
    const y = lineOf(place) << 16;
    const up = source[patch + Patch.Up];
    const down = source[patch + Patch.Down];
    const changed = source[patch + Patch.Changed];
    const ceilings = changed & source[patch + Patch.SolidAbove];
    const floors = changed & source[patch + Patch.SolidBelow];
    const concave = concaveVertices(source, patch);
    // An edge ends at a wall on its own side, or at a concave vertex. Ceilings go first: where one wall ends and
    // another starts, the ceiling reads the old wall's top before the floor replaces it.
    const ceilingStops = up | concave;
    const floorStops = down | concave;

    for (let ends = (ceilings >>> 1) & ceilingStops; ends !== 0; ends = withoutLowestBit(ends)) {
      const bit = lowestBit(ends);
      if (hasBit(up, bit)) edges[ceilingBegun + NEXT] = leftWallTop[x + bit];
      else rightWallTop[x + bit] = ceilingBegun;
      ceilingBegun += EDGE_STEP;
    }
    for (let ends = ceilings & ceilingStops; ends !== 0; ends = withoutLowestBit(ends)) {
      const bit = lowestBit(ends);
      edges[ceilingEnded + ENTRY] = y | (x + bit);
      if (hasBit(up, bit)) edges[rightWallTop[x + bit] + NEXT] = ceilingEnded;
      else leftWallTop[x + bit] = ceilingEnded;
      ceilingEnded += EDGE_STEP;
    }
    for (let ends = (floors >>> 1) & floorStops; ends !== 0; ends = withoutLowestBit(ends)) {
      const bit = lowestBit(ends);
      edges[floorBegun + ENTRY] = y | (x + bit);
      if (hasBit(down, bit)) leftWallTop[x + bit] = floorBegun;
      else edges[rightWallTop[x + bit] + NEXT] = floorBegun;
      floorBegun += EDGE_STEP;
    }
    for (let ends = floors & floorStops; ends !== 0; ends = withoutLowestBit(ends)) {
      const bit = lowestBit(ends);
      if (hasBit(down, bit)) rightWallTop[x + bit] = floorEnded;
      else edges[floorEnded + NEXT] = leftWallTop[x + bit];
      floorEnded += EDGE_STEP;
    }
  }
  floorCount = floorEnded >> 2;
  ceilingCount = ceilingEnded >> 2;
  return edges;
}
