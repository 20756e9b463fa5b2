import { Int, Ints, lowestBit, newInts, Short, Shorts, WORD_SHIFT } from "#target";
import { hasBit, SPAN, withoutLowestBit } from "./bits.ts";
import { newOutput } from "./output.ts";
import {
  CHANGED,
  columnOf,
  concaveVertices,
  DOWN,
  lineOf,
  PATCH_SIZE,
  placeOf,
  SOLID_ABOVE,
  SOLID_BELOW,
  UP,
} from "./patch.ts";
import { columnCount, cornerCount, patches, patchesEnd } from "./scan.ts";

// A loop keeps its solid on the right hand: floors run right, right walls down, ceilings left and left walls up.
// Only floors and ceilings are stored, since the wall between two of them follows from their ends. They take turns
// in one array, each kind in reading order.

/** `y << 16 | x` of the end at which the loop enters the edge. */
const ENTRY: Int = 0;
const NEXT: Int = 1;
const FIRST_FLOOR: Int = 0;
const FIRST_CEILING: Int = 2;
const EDGE_STEP: Int = 4;
const TRACED: Int = -1;

/** Writes all loops' points, then a value for each loop, a hole flag for each, and `count + 1` 32-bit starts. */
export function writeOutlines(): Int {
  const edges = newInts(cornerCount * EDGE_STEP);
  const floorsEnd = linkEdges(edges);
  // A corner starts at most one floor and one ceiling, of four numbers each; a loop has at least one floor.
  const output = newOutput(cornerCount * 8 + floorsEnd + 2);
  let length = 0;
  let loopCount = 0;

  for (let first = FIRST_FLOOR; first < floorsEnd; first += EDGE_STEP) {
    if (edges[first + NEXT] === TRACED) continue;
    const start = length;
    const firstY: Int = edges[first + ENTRY] >>> 16;
    // An outer loop is met at its highest edge. A hole has a ceiling above its first floor.
    let risesAbove = 0;
    let edge = first;
    do {
      const entry = edges[edge + ENTRY];
      const next = edges[edge + NEXT];
      const y: Int = entry >>> 16;
      output[length] = entry as Short;
      output[length + 1] = y as Short;
      output[length + 2] = edges[next + ENTRY] as Short;
      output[length + 3] = y as Short;
      length += 4;
      risesAbove |= y - firstY;
      edges[edge + NEXT] = TRACED;
      edge = next;
    } while (edge !== first);
    // Floors up to this one are done with, so their entries can hold the list of loops.
    edges[loopCount++ * EDGE_STEP] = (start << 1) | (risesAbove >>> 31);
  }

  const holes = length + loopCount;
  const starts = holes + loopCount;
  for (let loop = 0; loop < loopCount; loop++) {
    const note = edges[loop * EDGE_STEP];
    output[holes + loop] = (note & 1) as Short;
    writeInt(output, starts + loop * 2, note >>> 1);
  }
  writeInt(output, starts + loopCount * 2, length);
  return starts + loopCount * 2 + 2;
}

function writeInt(output: Shorts, index: Int, value: Int): void {
  output[index] = value as Short;
  output[index + 1] = (value >>> 16) as Short;
}

/**
 * Finds every floor and ceiling, links each to the next in its loop, and returns the end of the floors.
 * Edges of one kind do not overlap, so the nth right end belongs to the nth left end.
 */
function linkEdges(edges: Ints): Int {
  const source = patches;
  // For each x, the edge at the top of the wall that is passing: a right wall comes from it, a left wall goes to it.
  const rightWallTop = newInts(columnCount << WORD_SHIFT);
  const leftWallTop = newInts(columnCount << WORD_SHIFT);
  let floorBegun = FIRST_FLOOR;
  let floorEnded = FIRST_FLOOR;
  let ceilingBegun = FIRST_CEILING;
  let ceilingEnded = FIRST_CEILING;

  for (let patch = 0; patch < patchesEnd; patch += PATCH_SIZE) {
    const place = placeOf(source, patch);
    const x = columnOf(place) * SPAN;
    const y = lineOf(place) << 16;
    const up = source[patch + UP];
    const down = source[patch + DOWN];
    const changed = source[patch + CHANGED];
    const ceilings = changed & source[patch + SOLID_ABOVE];
    const floors = changed & source[patch + SOLID_BELOW];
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
  return floorEnded;
}
