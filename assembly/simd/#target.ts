// The kernel's primitives for WASM. src/grid/js-target.ts has the same names for JavaScript, with their contracts.

export type Int = i32;
export type Word = i64;
export type Short = u16;
export type Shorts = StaticArray<u16>;
export type Ints = StaticArray<i32>;
export type Words = StaticArray<i64>;

export const WORD_SHIFT: Int = 6;
export const ONE: Word = 1;

@inline export function toInt(word: Word): Int { return <i32>word; }
@inline export function lowestBit(word: Word): Int { return <i32>ctz(word); }
@inline export function highestBit(word: Word): Int { return 63 - <i32>clz(word); }
@inline export function countBits(word: Word): Int { return <i32>popcnt(word); }
@inline export function pick(condition: bool, yes: Int, no: Int): Int { return select<i32>(yes, no, condition); }

/** The band is the first thing on the heap, so that its address is a constant and it takes no room in the binary. */
const BAND_BYTES: usize = 7 << 16;
@inline export function bandAddress(): usize { return (__heap_base + 63) & ~63; }

let heapTop: u64 = 0;

export function freeAll(): void {
  heapTop = bandAddress() + BAND_BYTES;
}

/** A bump allocator. The size goes where a StaticArray keeps it, so the debug build checks every index. */
function allocate(bytes: u64): usize {
  const start = (heapTop + 4 + 15) & ~15;
  heapTop = start + bytes;
  const missingPages = <i32>(heapTop >> 16) + 1 - memory.size();
  if (missingPages > 0 && memory.grow(missingPages) < 0) abort("out of memory");
  store<u32>(<usize>start - 4, <u32>bytes);
  return <usize>start;
}

export function newShorts(length: Int): Shorts { return changetype<Shorts>(allocate(<u64>length << 1)); }
export function newInts(length: Int): Ints { return changetype<Ints>(allocate(<u64>length << 2)); }
export function newWords(length: Int): Words { return changetype<Words>(allocate(<u64>length << 3)); }

@inline function cellAddress(cell: Int): usize {
  if (!ASC_NO_ASSERT) assert(cell >= 0 && <usize>(cell + 64) << 1 <= BAND_BYTES);
  return bandAddress() + (<usize>cell << 1);
}

@inline function xor16(a: usize, b: usize, offset: usize): v128 {
  return v128.or(
    v128.xor(v128.load(a + offset), v128.load(b + offset)),
    v128.xor(v128.load(a + offset, 16), v128.load(b + offset, 16)),
  );
}

@inline export function surelySame(first: Int, second: Int): bool {
  const a = cellAddress(first);
  const b = cellAddress(second);
  return !v128.any_true(v128.or(v128.or(xor16(a, b, 0), xor16(a, b, 32)), v128.or(xor16(a, b, 64), xor16(a, b, 96))));
}

/** Two compares of eight cells, narrowed to sixteen bytes, whose sign bits are the answer. */
@inline function equal16(a: usize, b: usize, offset: usize): Word {
  const low = i16x8.eq(v128.load(a + offset), v128.load(b + offset));
  const high = i16x8.eq(v128.load(a + offset, 16), v128.load(b + offset, 16));
  return <i64><u32>i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

@inline export function differences(first: Int, second: Int, _count: Int): Word {
  const a = cellAddress(first);
  const b = cellAddress(second);
  return ~(equal16(a, b, 0) | (equal16(a, b, 32) << 16) | (equal16(a, b, 64) << 32) | (equal16(a, b, 96) << 48));
}
