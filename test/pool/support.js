// A worker cannot load TypeScript, so these tests run the built package.
import { Worker } from "node:worker_threads";
import { createPool } from "tileweld/pool";
import { afterAll, onTestFinished } from "vitest";

export const WORKER_URL = new URL("../../dist/tileweld-worker.js", import.meta.url);

/** The script of a worker that says it is ready, and then never finishes a job. */
export const STUCK = `
  const { parentPort } = require("node:worker_threads");
  parentPort.on("message", () => { parentPort.postMessage("working"); for (;;); });
  parentPort.postMessage({ tileweld: "ready" });`;

/** For the tests that leave a pool as it was, since a worker takes longer to start than most of them to run. */
export const sharedPool = createPool({ size: 2 });
afterAll(sharedPool.close);

export function openPool(options) {
  const pool = createPool(options);
  onTestFinished(pool.close);
  return pool;
}

/** A pool whose first workers run the given scripts, and whose later ones are real. */
export function poolOf(scripts, size = 1) {
  const workers = [];
  const createWorker = () => {
    const script = scripts[workers.length];
    workers.push(script === undefined ? new Worker(WORKER_URL) : new Worker(script, { eval: true }));
    return workers.at(-1);
  };
  return { pool: openPool({ size, createWorker }), workers };
}

export function whenWorking(worker) {
  return new Promise((resolve) => worker.on("message", (message) => message === "working" && resolve()));
}

export function block() {
  return { width: 3, height: 2, cells: new Uint16Array(6).fill(7) };
}

export const BLOCK_RECTS = [{ x: 0, y: 0, width: 3, height: 2, value: 7 }];

/** Resolves to the error that a promise rejects with. */
export function failureOf(promise) {
  return promise.then(
    () => Promise.reject(new Error("the job did not fail")),
    (error) => error,
  );
}
