import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { findPlatforms, mergeRects, TileweldError, traceOutlines } from "tileweld";
import { createPool } from "tileweld/pool";
import { describe, expect, test, vi } from "vitest";
import { caves, noise } from "../../bench/lib/generators.js";
import { BLOCK_RECTS, block, failureOf, openPool, poolOf, sharedPool, WORKER_URL } from "./support.js";

const DIRECT = { mergeRects, traceOutlines, findPlatforms };
const bytesOf = ({ buffer }) => Buffer.from(buffer).toString("base64");

describe("results", () => {
  test.each([
    ["mergeRects", undefined],
    ["mergeRects", { strategy: "fast" }],
    ["mergeRects", { backend: "js" }],
    ["traceOutlines", { backend: "wasm" }],
    ["findPlatforms", {}],
  ])("%s with %j gives the direct call's class and bytes", async (name, options) => {
    const grids = [caves(300, 170), noise(40), block(), { width: 0, height: 0, cells: [] }];
    const results = await Promise.all(grids.map((grid) => sharedPool[name](grid, options)));
    for (const [index, grid] of grids.entries()) {
      const direct = DIRECT[name](grid, options);
      expect(results[index]).toBeInstanceOf(direct.constructor);
      expect(results[index].count).toBe(direct.count);
      expect(bytesOf(results[index])).toBe(bytesOf(direct));
    }
  });

  test("a worker reports its backend", async () => {
    expect(await sharedPool.backendInfo()).toEqual({ wasm: true });
  });

  test("workers start as jobs need them, up to the size, and jobs start in order", async () => {
    const { pool, workers } = poolOf([], 2);
    expect(workers).toHaveLength(0);
    await pool.mergeRects(block());
    await pool.mergeRects(block());
    expect(workers).toHaveLength(1);
    await Promise.all(Array.from({ length: 9 }, () => pool.mergeRects(block())));
    expect(workers).toHaveLength(2);

    const single = openPool({ size: 1 });
    const order = [];
    await Promise.all([0, 1, 2, 3].map((index) => single.mergeRects(block()).then(() => order.push(index))));
    expect(order).toEqual([0, 1, 2, 3]);
  });

  test("a worker may carry the game's own messages too", async () => {
    const { pool, workers } = poolOf([
      `const { parentPort } = require("node:worker_threads");
       parentPort.postMessage(null);
       parentPort.on("message", () => parentPort.postMessage({ score: 1 }));
       import(${JSON.stringify(WORKER_URL)});`,
    ]);
    await pool.backendInfo();
    workers[0].postMessage(null);
    expect([...(await pool.mergeRects(block()))]).toEqual(BLOCK_RECTS);
  });
});

describe("cells", () => {
  /** Resolves to the cells of the request that a job posts, and to how many bytes it transfers. */
  async function sentFor(grid, options) {
    const sent = {};
    const createWorker = () => {
      const worker = new Worker(WORKER_URL);
      const post = worker.postMessage.bind(worker);
      worker.postMessage = (request, transfer) => {
        sent.buffer = request.grid.cells.buffer;
        sent.bytes = sent.buffer.byteLength;
        sent.isTransferred = transfer.includes(sent.buffer);
        post(request, transfer);
      };
      return worker;
    };
    expect([...(await openPool({ createWorker }).mergeRects(grid, options))]).toEqual(BLOCK_RECTS);
    return sent;
  }

  test("stay the caller's, who may reuse the array while the job waits", async () => {
    const pool = openPool({ size: 1 });
    const grid = block();
    const jobs = [1, 2, 3].map((value) => pool.mergeRects({ ...grid, cells: grid.cells.fill(value) }));
    expect((await Promise.all(jobs)).map(([rect]) => rect.value)).toEqual([1, 2, 3]);
    expect([...grid.cells]).toEqual([3, 3, 3, 3, 3, 3]);
  });

  test("are taken at the call when a transfer is asked for", async () => {
    const grid = block();
    const sending = sentFor(grid, { transfer: true });
    expect(grid.cells).toHaveLength(0);
    expect(await sending).toMatchObject({ bytes: 12, isTransferred: true });
  });

  test("of another realm are taken too", async () => {
    const cells = runInNewContext("new Uint16Array(6).fill(7)");
    const job = sharedPool.mergeRects({ ...block(), cells }, { transfer: true });
    expect(cells.length).toBe(0);
    expect([...(await job)]).toEqual(BLOCK_RECTS);
  });

  test.each([false, true])("that are part of a buffer are sent alone (transfer: %s)", async (transfer) => {
    const whole = new Uint16Array(100_000).fill(7, 50, 56);
    const sent = await sentFor({ ...block(), cells: whole.subarray(50, 56) }, { transfer });
    expect(sent).toMatchObject({ bytes: 12, isTransferred: true });
    expect(whole).toHaveLength(100_000);
  });

  test.each([false, true])("that are shared are not copied (transfer: %s)", async (transfer) => {
    const cells = new Uint16Array(new SharedArrayBuffer(100), 20, 6).fill(7);
    const sent = await sentFor({ ...block(), cells }, { transfer });
    expect(sent.buffer).toBe(cells.buffer);
  });

  test("may be any array of integers", async () => {
    for (const cells of [Array(6).fill(7), Buffer.alloc(6, 7), new Int32Array(6).fill(7)]) {
      await sentFor({ ...block(), cells }, { transfer: true });
      expect(cells).toHaveLength(6);
    }
  });

  test("come back as a transferred result", async () => {
    const { pool, workers } = poolOf([
      `const { parentPort } = require("node:worker_threads");
       const post = parentPort.postMessage.bind(parentPort);
       parentPort.postMessage = (reply, transfer) => {
         post(reply, transfer);
         if (reply.result) post({ bytesLeft: reply.result.byteLength });
       };
       import(${JSON.stringify(WORKER_URL)});`,
    ]);
    const job = pool.mergeRects(block());
    const heard = vi.fn();
    workers[0].on("message", heard);
    await job;
    await vi.waitFor(() => expect(heard).toHaveBeenCalledWith({ bytesLeft: 0 }), 30_000);
  });
});

describe("a bad job", () => {
  test.each([
    ["no grid", null, undefined],
    ["a wrong length", { width: 2, height: 2, cells: new Uint16Array(3) }, undefined],
    ["a value out of range", { width: 1, height: 1, cells: [65_536] }, undefined],
    ["a size past the limit", { width: 65_535, height: 65_535, cells: [] }, undefined],
    ["an unknown strategy", block(), { strategy: "best" }],
    ["a function for a backend", block(), { backend() {} }],
    ["an unknown option", block(), { stratgy: "fast" }],
    ["options that are no object", block(), "fast"],
  ])("with %s rejects as the direct call throws, and the next one works", async (_, grid, options) => {
    const direct = await failureOf((async () => mergeRects(grid, options))());
    const error = await failureOf(sharedPool.mergeRects(grid, options));
    expect(error).toBeInstanceOf(TileweldError);
    expect([error.code, error.message]).toEqual([direct.code, direct.message]);
    expect([...(await sharedPool.mergeRects(block()))]).toEqual(BLOCK_RECTS);
  });

  test.each([
    { strategy: "best" },
    { signal: new AbortController() },
    { signal: AbortSignal.abort() },
    { transfer: 1 },
  ])("does not take the cells: %j", async (options) => {
    const grid = block();
    await expect(sharedPool.mergeRects(grid, { transfer: true, ...options })).rejects.toBeInstanceOf(TileweldError);
    expect(grid.cells).toHaveLength(6);
  });

  test("that fails in the worker keeps its code, and the worker goes on", async () => {
    const { pool, workers } = poolOf([`delete globalThis.WebAssembly; import(${JSON.stringify(WORKER_URL)});`]);
    const error = await failureOf(pool.mergeRects(block(), { backend: "wasm" }));
    expect(error).toBeInstanceOf(TileweldError);
    expect(error.code).toBe("wasm-unavailable");
    expect([...(await pool.mergeRects(block()))]).toEqual(BLOCK_RECTS);
    expect(workers).toHaveLength(1);
  });
});

test.each([{ size: 0 }, { size: 1.5 }, { size: 65 }, { size: "2" }, { workers: 2 }, { createWorker: "worker.js" }, 2])(
  "createPool refuses %j",
  (options) => {
    expect(() => createPool(options)).toThrow(expect.objectContaining({ code: "invalid-option" }));
  },
);
