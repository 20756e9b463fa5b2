// The kernel's primitives for JavaScript. assembly/simd/#target.ts has the same names for WASM.

/** A signed 32-bit integer. */
export type Int = number;
/** A signed bit mask: 32 bits here and 64 in WASM. Results do not depend on its size. */
export type Word = number;
/** What an Int is cast to when it is stored in Shorts. */
export type Short = number;
export type Shorts = Uint16Array;
export type Ints = Int32Array;
export type Words = Int32Array;

/** A word has `1 << WORD_SHIFT` bits. */
export const WORD_SHIFT: Int = 5;
export const ONE: Word = 1;

export function toInt(word: Word): Int {
  return word;
}

export function lowestBit(word: Word): Int {
  return 31 - Math.clz32(word & -word);
}

/** -1 for an empty word. */
export function highestBit(word: Word): Int {
  return 31 - Math.clz32(word);
}

export function countBits(word: Word): Int {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** `condition ? yes : no`, for conditions that the processor cannot predict. WASM does it without a branch. */
export function pick(condition: boolean, yes: Int, no: Int): Int {
  return condition ? yes : no;
}

// An allocation takes as long as merging a small map, so the nth array of a call reuses the nth of the call before.
const buffers: ArrayBuffer[] = [];
const shortViews: Shorts[] = [];
const intViews: Ints[] = [];
let bufferCount = 0;
let heldBytes = 0;

/** Ends the life of every array. */
export function freeAll(): void {
  bufferCount = 0;
}

/** Lets go of the arrays if they hold more than `limit` bytes. */
export function trimHeap(limit: number): boolean {
  if (heldBytes <= limit) return false;
  buffers.length = shortViews.length = intViews.length = heldBytes = 0;
  return true;
}

function allocate(length: Int): Int {
  const held = bufferCount < buffers.length ? intViews[bufferCount].length : -1;
  if (held < length) {
    const buffer = new ArrayBuffer(length * 4);
    heldBytes += (length - held) * 4;
    buffers[bufferCount] = buffer;
    shortViews[bufferCount] = new Uint16Array(buffer);
    intViews[bufferCount] = new Int32Array(buffer);
  }
  return bufferCount++;
}

/** A new array has at least the length asked for, and holds leftovers. */
export function newShorts(length: Int): Shorts {
  return shortViews[allocate((length + 1) >> 1)];
}

export function newInts(length: Int): Ints {
  return intViews[allocate(length)];
}

export function newWords(length: Int): Words {
  return newInts(length);
}

/** The cells being scanned; assembly/kernel/band.ts draws the layout. */
export const band = /* @__PURE__ */ new Uint16Array(7 << 15);
const bandPairs = /* @__PURE__ */ viewOf(band);

function viewOf(cells: Uint16Array): DataView {
  return new DataView(cells.buffer);
}

/** A shortcut that may answer true only if a word's worth of band cells at `first` equal those at `second`. */
export function surelySame(_first: Int, _second: Int): boolean {
  return false;
}

/** Bit i is set if band cells `first + i` and `second + i` differ. Bits from `count` up are arbitrary. */
export function differences(first: Int, second: Int, count: Int): Word {
  let word = 0;
  for (let bit = 0; bit < count; bit += 2) {
    const pair = bandPairs.getInt32((first + bit) << 1, true) ^ bandPairs.getInt32((second + bit) << 1, true);
    if (pair !== 0) word |= ((((pair & 0xffff) + 0xffff) >>> 16) | ((((pair >>> 16) + 0xffff) >>> 16) << 1)) << bit;
  }
  return word;
}
