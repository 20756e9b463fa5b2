import { FIRST_ROW } from "../../assembly/kernel/band.ts";
import { getOutput } from "../../assembly/kernel/output.ts";
import { beginScan, scanBand } from "../../assembly/kernel/scan.ts";
import { type Backend, KEPT_BYTES } from "./backend.ts";
import { band, trimHeap } from "./js-target.ts";

export const jsBackend: Backend = {
  beginScan,
  scanRows(cells, top, bottom) {
    band.set(cells, FIRST_ROW);
    scanBand(top, bottom);
  },
  finish(job) {
    const length = job.js();
    return getOutput().slice(0, length);
  },
  trim() {
    trimHeap(KEPT_BYTES);
  },
};
