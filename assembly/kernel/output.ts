import { growShorts, Int, newShorts, Shorts, unset } from "#target";

// Each `write…` function fills the output and returns the length that it used.

let output: Shorts = unset<Shorts>();

export function newOutput(capacity: Int): Shorts {
  output = newShorts(capacity);
  return output;
}

/** The output must be the array that was made last. */
export function growOutput(capacity: Int): Shorts {
  output = growShorts(output, capacity);
  return output;
}

export function getOutput(): Shorts {
  return output;
}
