// The WASM module's exports. src/grid/wasm-backend.ts is their only caller.
export { writeOutlines, writeSolidOutlines } from "./kernel/outlines";
export { getOutput } from "./kernel/output";
export { writePlatforms } from "./kernel/platforms";
// Never called from outside: being exported keeps them from being inlined. An engine swaps in its optimised code
// only between calls, so inside their long-running caller they would stay slow for the whole of a first map.
export { nextLevel, push } from "./kernel/push-relabel";
export { writeFastRects, writeFewestRects } from "./kernel/rects";
export { beginScan, scanBand } from "./kernel/scan";
