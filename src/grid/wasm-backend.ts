import { instantiateSync } from "@assemblyscript/loader";
import { FIRST_ROW } from "../../assembly/kernel/band.ts";
import { type Backend, type Job, type JobName, KEPT_BYTES } from "./backend.ts";
import { WASM_BASE64 } from "./wasm.generated.ts";

type KernelExports = Record<JobName, () => number> & {
  memory: WebAssembly.Memory;
  bandAddress(): number;
  beginScan(width: number, height: number): void;
  scanBand(top: number, bottom: number): void;
  getOutput(): number;
};

/** Throws where WASM or its SIMD is missing or forbidden. */
export function createWasmBackend(): Backend {
  const text = atob(WASM_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
  const module = new WebAssembly.Module(bytes);

  // The raw exports: the loader's wrappers for optional arguments would only add to the cost of a call.
  const instantiate = (): KernelExports => instantiateSync(module, {}).instance.exports as KernelExports;
  let kernel = instantiate();
  let heap = new Uint16Array(kernel.memory.buffer);
  const firstRow = kernel.bandAddress() / 2 + FIRST_ROW;

  /** Growing the memory empties every view of it. */
  function currentHeap(): Uint16Array<ArrayBuffer> {
    if (heap.length === 0) heap = new Uint16Array(kernel.memory.buffer);
    return heap;
  }

  return {
    beginScan(width: number, height: number): void {
      kernel.beginScan(width, height);
    },
    scanRows(cells: Uint16Array, top: number, bottom: number): void {
      currentHeap().set(cells, firstRow);
      kernel.scanBand(top, bottom);
    },
    finish(job: Job): Uint16Array<ArrayBuffer> {
      const length = kernel[job.name]();
      const start = kernel.getOutput() >>> 1;
      return currentHeap().slice(start, start + length);
    },
    trim(): void {
      if (currentHeap().length <= KEPT_BYTES / 2) return;
      // WASM memory cannot shrink, so the instance is replaced.
      kernel = instantiate();
      heap = new Uint16Array(kernel.memory.buffer);
    },
  };
}
