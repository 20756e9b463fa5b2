import { Int } from "#target";
import { cutAlongChords } from "./chords.ts";
import { sweep } from "./sweep.ts";

export function writeFastRects(): Int {
  return sweep();
}

/** Given the right vertical cuts, the sweep draws every other cut of a minimum partition by itself. */
export function writeFewestRects(): Int {
  cutAlongChords();
  return sweep();
}
