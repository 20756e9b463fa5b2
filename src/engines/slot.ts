// The WASM engines can set a world's one callback slot but not read it, so it is read from their memory.

/**
 * Finds the first heap word, from `start` on, that holds a slot of a scratch world. `fill` sets that slot and returns
 * the address that it stored there, a new one each time: only the slot's word follows from one to the next.
 * Gives −1 if there is none.
 */
export function findSlot(heap: () => Uint32Array, start: number, fill: () => number): number {
  let stored = fill();
  for (let word = heap().indexOf(stored, start); word >= 0; word = heap().indexOf(stored, word + 1)) {
    stored = fill();
    if (heap()[word] === stored) return word;
  }
  return -1;
}
