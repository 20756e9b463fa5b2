import type { Backend, Job } from "./backend.ts";
import { TileweldError } from "./error.ts";
import type { Grid } from "./grid.ts";

/** Cells copied into the kernel at a time: few enough to stay in cache. */
const BAND_CELLS = 1 << 16;

/** Feeds a checked grid to the kernel and returns a copy of the job's output. */
export function runKernel(backend: Backend, job: Job, { width, height, cells }: Grid): Uint16Array<ArrayBuffer> {
  try {
    backend.beginScan(width, height);
    if (cells.length <= BAND_CELLS) {
      backend.scanRows(cells, 0, height);
    } else {
      // Each band repeats the last row of the one before, to compare against.
      const step = Math.floor(BAND_CELLS / width);
      for (let top = 0; top < height - 1; top += step) {
        const bottom = Math.min(top + step + 1, height);
        backend.scanRows(cells.subarray(top * width, bottom * width), top, bottom);
      }
    }
    return backend.finish(job);
  } catch (cause) {
    // A failed allocation is a RangeError in JavaScript, and an abort in WASM.
    if (!(cause instanceof RangeError) && !String(cause).includes("out of memory")) throw cause;
    throw new TileweldError("out-of-memory", `out of memory on a ${width}×${height} grid; split it into parts`, {
      cause,
    });
  } finally {
    backend.trim();
  }
}
