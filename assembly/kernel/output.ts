import { Int, newShorts, Shorts } from "#target";

// Each `write…` function fills the output and returns the length that it used. It leaves the cells' values out:
// the band has moved on by then, and the host, which has the grid, fills them in.

let output!: Shorts;

export function newOutput(capacity: Int): Shorts {
  output = newShorts(capacity);
  return output;
}

export function getOutput(): Shorts {
  return output;
}
