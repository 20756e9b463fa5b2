import { Int, Short, Shorts } from "#target";
import { ceilingCount, EDGE_STEP, ENTRY, FIRST_FLOOR, floorCount, linkEdges, NEXT } from "./edges.ts";
import { getOutput, newOutput } from "./output.ts";
import { forgetValues } from "./patch.ts";
import { patches, patchesEnd } from "./scan.ts";

const TRACED: Int = -1;

/** Writes all loops' points, then a value for each loop, a hole flag for each, and `count + 1` 32-bit starts. */
export function writeOutlines(): Int {
  const edges = linkEdges();
  const floorsEnd = floorCount * EDGE_STEP;
  // An edge takes four numbers, and so does a loop, which has at least one floor. The last start and a flag follow.
  const output = newOutput((floorCount * 2 + ceilingCount) * 4 + 3);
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

/** Writes the outlines of solid against empty, then 1 if two values share an edge anywhere, or else 0. */
export function writeSolidOutlines(): Int {
  const valuesMeet = forgetValues(patches, patchesEnd);
  const length = writeOutlines();
  getOutput()[length] = valuesMeet ? 1 : 0;
  return length + 1;
}

function writeInt(output: Shorts, index: Int, value: Int): void {
  output[index] = value as Short;
  output[index + 1] = (value >>> 16) as Short;
}
