import { FIRST_ROW } from "../../assembly/kernel/band.ts";
import { getOutput } from "../../assembly/kernel/output.ts";
import { beginScan, scanBand } from "../../assembly/kernel/scan.ts";
import { beginSweep } from "../../assembly/kernel/sweep.ts";
import { type Backend, KEPT_BYTES } from "./backend.ts";
import { BAND, trimHeap } from "./js-target.ts";

export const jsBackend: Backend = {
  beginScan,
  scanRows(cells, top, bottom) {
    BAND.set(cells, FIRST_ROW);
    scanBand(top, bottom);
  },
  run: (job) => job.js(),
  viewOutput: (length) => new Uint16Array(getOutput().buffer as ArrayBuffer, 0, length),
  trim() {
    if (!trimHeap(KEPT_BYTES)) return;
    // The kernel's own variables still hold some of the arrays, until these replace them.
    beginScan(0, 0);
    beginSweep();
  },
};
