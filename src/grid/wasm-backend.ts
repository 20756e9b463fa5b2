import { instantiateSync } from "@assemblyscript/loader";
import { FIRST_ROW } from "../../assembly/kernel/band.ts";
import { type Backend, type JobName, KEPT_BYTES } from "./backend.ts";
import { WASM_HEX } from "./wasm.generated.ts";

type KernelExports = Record<JobName, () => number> & {
  memory: WebAssembly.Memory;
  beginScan(width: number, height: number): void;
  scanBand(top: number, bottom: number): void;
  getOutput(): number;
};

/** An array in WASM starts with its header. */
const HEADER_BYTES = 16;

/** Throws where WASM or its SIMD is missing or forbidden. */
export function createWasmBackend(): Backend {
  const module = new WebAssembly.Module(fromHex(WASM_HEX));

  // The raw exports: the loader's wrappers for optional arguments would only add to the cost of a call.
  const instantiate = (): KernelExports =>
    instantiateSync(module, { host: { outOfMemory } }).instance.exports as KernelExports;
  let kernel = instantiate();
  let buffer = kernel.memory.buffer;
  let heap = new Uint16Array(buffer);

  function renewViews(): void {
    buffer = kernel.memory.buffer;
    heap = new Uint16Array(buffer);
  }

  // Growing the memory empties every view of it.
  return {
    beginScan: (width, height) => kernel.beginScan(width, height),
    scanRows(cells: Uint16Array, top: number, bottom: number): void {
      if (heap.length === 0) renewViews();
      heap.set(cells, FIRST_ROW);
      kernel.scanBand(top, bottom);
    },
    run: (job) => kernel[job.name](),
    viewOutput(length: number): Uint16Array<ArrayBuffer> {
      if (heap.length === 0) renewViews();
      return new Uint16Array(buffer, (kernel.getOutput() >>> 0) + HEADER_BYTES, length);
    },
    trim(): void {
      if (heap.length === 0) renewViews();
      if (heap.length <= KEPT_BYTES / 2) return;
      // WASM memory cannot shrink, so the instance is replaced.
      kernel = instantiate();
      renewViews();
    },
  };
}

function outOfMemory(): never {
  throw new RangeError("out of memory");
}

/** Four bytes a step, since this runs once, in the interpreter. It goes backwards, and its last step overlaps. */
function fromHex(hex: string): ArrayBuffer {
  const bytes = new DataView(new ArrayBuffer(hex.length / 2));
  for (let at = hex.length; at > 0; ) {
    at = Math.max(at - 8, 0);
    bytes.setUint32(at / 2, Number.parseInt(hex.slice(at, at + 8), 16));
  }
  return bytes.buffer;
}
