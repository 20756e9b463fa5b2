import { Int, newWords, ONE, WORD_SHIFT, Word, Words } from "#target";

// A word covers one more cell than vertices, so it holds the cells on both sides of each of its vertices and needs
// nothing from its neighbours. With 8-bit words:
//
//   cell bit     0   1   2   3   4   5   6   7      cell 7 is the next word's cell 0
//   vertex bit     0   1   2   3   4   5   6        left cells: mask; right cells: mask >>> 1

/** Vertices in a word. Vertex `bit` of word `column` is at x = column * SPAN + bit. */
export const SPAN: Int = (1 << WORD_SHIFT) - 1;
export const VERTEX_BITS: Word = ~(-ONE << SPAN);

export function bitsBelow(bit: Int): Word {
  return ~(-ONE << bit);
}

export function hasBit(word: Word, bit: Int): boolean {
  return ((word >>> bit) & 1) !== 0;
}

export function withoutLowestBit(word: Word): Word {
  return word & (word - 1);
}

/**
 * Slides each seed to the right along the row, up to the first stop, by letting a carry ripple through the gap.
 * A seed that finds no stop arrives at the word's spare top bit. Only the stops and that bit have meaning.
 *
 *   stops   . . | . . . | . . |
 *   seeds   . . . s . . . . . .
 *   result      0       1     0
 */
export function slide(seeds: Word, stops: Word): Word {
  return ((~stops & VERTEX_BITS) + seeds) | 0;
}

export function newZeroWords(length: Int): Words {
  const words = newWords(length);
  for (let index = 0; index < length; index++) words[index] = 0;
  return words;
}
