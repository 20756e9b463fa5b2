// tileweld/pool in a browser.

import { openPool, type Pool, type PoolOptions } from "./pool.ts";

export type { GridJobOptions, JobOptions } from "./job-options.ts";
export type { NodeWorker, PoolWorker, WebWorker } from "./link.ts";
export type { Pool, PoolOptions };

/** Workers start when jobs need them. An idle pool does not keep a Node process alive. */
export function createPool(options?: PoolOptions): Pool {
  return openPool(options, globalThis.navigator?.hardwareConcurrency ?? 1, startWorker);
}

function startWorker(): Worker {
  // Bundlers look for this very expression.
  return new Worker(new URL("./tileweld-worker.js", import.meta.url), { type: "module" });
}
