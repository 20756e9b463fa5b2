import { Int } from "#target";

// The band is the only place where the kernel sees cells. The host copies a few rows at a time into it, so the
// cells stay in cache and WASM memory never holds the map.
//
//   | margin | a row of zeros, 65,535 cells | margin | at least two rows of the grid | margin |
//            ^ EMPTY_ROW                             ^ FIRST_ROW
//
// A word reads one cell before its row and up to 64 after it. The scan masks those bits off.

export const EMPTY_ROW: Int = 32;
export const FIRST_ROW: Int = 65536 + 128;
/** The most cells of the grid that the band holds. */
export const BAND_CELLS: Int = 1 << 17;
