import { writePlatforms } from "../../assembly/kernel/platforms.ts";
import type { Job } from "./backend.ts";
import { checkGrid } from "./check-grid.ts";
import { type BackendOptions, chooseBackend } from "./choose-backend.ts";
import type { GridLike } from "./grid.ts";
import { checkKeys } from "./options.ts";
import { viewResult } from "./result-buffer.ts";
import { runKernel } from "./run-kernel.ts";

/** `"wall"` if the cell beyond the end and one row above the platform's cells is solid. */
export type PlatformEnd = "wall" | "ledge";

/** In cells; `y` is the top edge. */
export interface Platform {
  x: number;
  y: number;
  width: number;
  leftEnd: PlatformEnd;
  rightEnd: PlatformEnd;
}

const STRIDE = 5;
const OPTIONS = ["backend"];
const ENDS = ["ledge", "wall"] as const;
const JOB: Job = { name: "writePlatforms", js: writePlatforms, streams: false };

/** Finds each longest run of solid cells, of any values, with empty cells above, in reading order. */
export function findPlatforms(grid: GridLike, options?: BackendOptions): Platforms {
  checkKeys(options, OPTIONS, "findPlatforms options");
  return new Platforms(runKernel(chooseBackend(options), JOB, checkGrid(grid)));
}

/** A list of platforms that owns its memory. */
export class Platforms implements Iterable<Platform> {
  readonly count: number;
  /** x, y, width, left end and right end of each platform. An end is 1 for a wall and 0 for a ledge. */
  readonly data: Uint16Array<ArrayBuffer>;

  /** Wraps the `buffer` of a result, without copying it. */
  static from(buffer: ArrayBuffer): Platforms {
    return new Platforms(viewResult(buffer, STRIDE, "Platforms"));
  }

  constructor(data: Uint16Array<ArrayBuffer>) {
    this.count = data.length / STRIDE;
    this.data = data;
  }

  /** The whole result, to transfer to another thread or to store. */
  get buffer(): ArrayBuffer {
    return this.data.buffer;
  }

  *[Symbol.iterator](): IterableIterator<Platform> {
    const { data } = this;
    for (let at = 0; at < data.length; at += STRIDE) {
      yield {
        x: data[at],
        y: data[at + 1],
        width: data[at + 2],
        leftEnd: ENDS[data[at + 3]],
        rightEnd: ENDS[data[at + 4]],
      };
    }
  }
}
