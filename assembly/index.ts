// The WASM module's exports. src/grid/wasm-backend.ts is their only caller.
export { bandAddress } from "#target";
export { writeOutlines } from "./kernel/outlines";
export { getOutput } from "./kernel/output";
export { writePlatforms } from "./kernel/platforms";
export { writeFastRects, writeFewestRects } from "./kernel/rects";
export { beginScan, scanBand } from "./kernel/scan";
