// tileweld/pool in Node. Its types are those of web.ts.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { openPool, type Pool, type PoolOptions } from "./pool.ts";

export function createPool(options?: PoolOptions): Pool {
  return openPool(options, availableParallelism(), startWorker);
}

function startWorker(): Worker {
  // A worker inherits the process's arguments by default, and some, such as --input-type, stop it from loading.
  return new Worker(new URL("./tileweld-worker.js", import.meta.url), { execArgv: [] });
}
