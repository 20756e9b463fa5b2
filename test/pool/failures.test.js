import { execFile } from "node:child_process";
import { getEventListeners, once } from "node:events";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BLOCK_RECTS, block, failureOf, openPool, poolOf, STUCK, WORKER_URL, whenWorking } from "./support.js";

const rectsOf = async (job) => [...(await job)];
const codesOf = async (jobs) => (await Promise.all(jobs.map(failureOf))).map((error) => error.code);

function useFakeTimeouts() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
}

describe("a worker", () => {
  test("that is killed fails its own job only", async () => {
    const { pool, workers } = poolOf([STUCK]);
    const killed = failureOf(pool.mergeRects(block()));
    const waiting = pool.mergeRects(block());
    await whenWorking(workers[0]);
    workers[0].terminate();
    expect(await killed).toMatchObject({
      code: "worker-failed",
      message: expect.stringMatching(/died during mergeRects/),
    });
    expect(await rectsOf(waiting)).toEqual(BLOCK_RECTS);
  });

  test("that is killed while idle is replaced", async () => {
    const { pool, workers } = poolOf([]);
    await pool.backendInfo();
    await workers[0].terminate();
    expect(await rectsOf(pool.mergeRects(block()))).toEqual(BLOCK_RECTS);
  });

  test.each([
    ["throws", `throw new Error("broken script")`, /could not start: Error: broken script/],
    ["is empty", "", /could not start: it exited with code 0.*tileweld\/worker/],
    ["is missing", `require("./no-such-file.js")`, /could not start: .*no-such-file/],
    ["crashes in a job", STUCK.replace("for (;;);", `throw new Error("crash")`), /died during .*crash/],
  ])("whose script %s fails its own job only", async (_, script, message) => {
    const { pool } = poolOf([script]);
    const [first, second] = [failureOf(pool.mergeRects(block())), pool.mergeRects(block())];
    expect(await first).toMatchObject({ code: "worker-failed", message: expect.stringMatching(message) });
    expect(await rectsOf(second)).toEqual(BLOCK_RECTS);
  });

  test("that never answers is given up", async () => {
    useFakeTimeouts();
    const { pool } = poolOf(["setInterval(() => {}, 1000)"]);
    const failure = failureOf(pool.mergeRects(block()));
    vi.advanceTimersByTime(30_000);
    expect((await failure).message).toMatch(/could not start: no answer in 30 s/);
    expect(await rectsOf(pool.mergeRects(block()))).toEqual(BLOCK_RECTS);
  });

  test("that can never start fails a long queue after a few tries, and a later job tries again", async () => {
    const { pool, workers } = poolOf(["", "", ""]);
    const codes = await codesOf(Array.from({ length: 1000 }, () => pool.mergeRects(block())));
    expect(new Set(codes)).toEqual(new Set(["worker-failed"]));
    expect(workers).toHaveLength(3);
    expect(await rectsOf(pool.mergeRects(block()))).toEqual(BLOCK_RECTS);
  });

  test("that did start takes the queue when no others will", async () => {
    const { pool, workers } = poolOf([undefined, ...Array(100).fill("")], 2);
    await pool.backendInfo();
    const outcomes = await Promise.allSettled(Array.from({ length: 2000 }, () => pool.mergeRects(block())));
    expect(outcomes.filter(({ status }) => status === "rejected").length).toBe(workers.length - 1);
    expect(workers.length).toBeLessThanOrEqual(4);
  });

  test.each([
    ["throws", () => new Worker("not a path"), "worker-failed"],
    ["returns no worker", async () => {}, "invalid-option"],
  ])("factory that %s fails the job", async (_, createWorker, code) => {
    expect(await codesOf([openPool({ createWorker }).mergeRects(block())])).toEqual([code]);
  });

  test("script refuses to be imported outside a worker", async () => {
    await expect(runNode(`import "tileweld/worker"`)).rejects.toThrow(/start it with new Worker/);
  });
});

describe("an abort", () => {
  test("before the call starts nothing, and carries its reason", async () => {
    const { pool, workers } = poolOf([]);
    const error = await failureOf(pool.mergeRects(block(), { signal: AbortSignal.abort("left the level") }));
    expect(error).toMatchObject({ code: "aborted", cause: "left the level" });
    expect(workers).toHaveLength(0);
  });

  test("drops its waiting jobs, and spares the others and the worker", async () => {
    const { pool, workers } = poolOf([]);
    const controller = new AbortController();
    const dropped = [0, 1, 2].map(() => pool.mergeRects(block(), { signal: controller.signal }));
    const spared = pool.mergeRects(block());
    controller.abort();
    expect(await codesOf(dropped)).toEqual(["aborted", "aborted", "aborted"]);
    expect(await rectsOf(spared)).toEqual(BLOCK_RECTS);
    expect(workers).toHaveLength(1);
  });

  test("ends a worker that is still at its job", async () => {
    const { pool, workers } = poolOf([STUCK]);
    const controller = new AbortController();
    const running = pool.mergeRects(block(), { signal: controller.signal });
    const waiting = pool.mergeRects(block());
    await whenWorking(workers[0]);
    const exit = once(workers[0], "exit");
    controller.abort();
    expect(await codesOf([running])).toEqual(["aborted"]);
    expect(await rectsOf(waiting)).toEqual(BLOCK_RECTS);
    await exit;
  });

  test("keeps a worker that finishes soon, and gives its answer to no other job", async () => {
    useFakeTimeouts();
    const { pool, workers } = poolOf([]);
    await pool.backendInfo();
    const controller = new AbortController();
    const running = pool.mergeRects({ width: 1, height: 1, cells: [1] }, { signal: controller.signal });
    controller.abort();
    expect(await codesOf([running])).toEqual(["aborted"]);
    expect(await rectsOf(pool.mergeRects(block()))).toEqual(BLOCK_RECTS);
    expect([workers.length, vi.getTimerCount()]).toEqual([1, 0]);
  });

  test("signal has one listener for all its jobs, and none after them", async () => {
    const pool = openPool();
    const { signal } = new AbortController();
    const jobs = Array.from({ length: 50 }, () => pool.mergeRects(block(), { signal }));
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    await Promise.all(jobs);
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
  });
});

test("close settles running, waiting and later jobs, and ends the workers", async () => {
  const { pool, workers } = poolOf([STUCK]);
  const jobs = [pool.mergeRects(block()), pool.traceOutlines(block()), pool.createTerrain(block())];
  const codes = codesOf(jobs);
  await whenWorking(workers[0]);
  await pool.close();
  expect(workers[0].threadId).toBe(-1);
  expect(await codes).toEqual(["disposed", "disposed", "disposed"]);
  const later = [pool.findPlatforms(block()), pool.createTerrain(block()), pool.backendInfo()];
  expect(await codesOf(later)).toEqual(["disposed", "disposed", "disposed"]);
  await pool.close();
  expect(workers).toHaveLength(1);
});

async function runNode(script, ...flags) {
  const options = { cwd: new URL(".", WORKER_URL), timeout: 50_000 };
  return (await promisify(execFile)(process.execPath, [...flags, "--input-type=module", "-e", script], options)).stdout;
}

describe("a Node process", () => {
  test("lives while a job runs, and ends with an idle pool left open", async () => {
    const printed = await runNode(`
      import { createPool } from "tileweld/pool";
      const grid = { width: 1, height: 1, cells: [1] };
      createPool();
      createPool().mergeRects(grid, { signal: AbortSignal.timeout(0) }).catch(() => {});
      const pool = createPool({ size: 2 });
      await Promise.all([pool.mergeRects(grid), pool.mergeRects(grid)]);
      await new Promise((resolve) => setTimeout(resolve, 20));
      console.log((await pool.createTerrain(grid)).shapes().length);`);
    expect(printed).toBe("1\n");
  });

  test.runIf(process.env.TILEWELD_LONG)("has flat memory over rounds of 10,000 queued jobs", async () => {
    const printed = await runNode(
      `import { createPool } from "tileweld/pool";
       const pool = createPool({ size: 2 });
       const { signal } = new AbortController();
       const cells = new Uint16Array(32 * 32);
       async function round() {
         const jobs = Array.from({ length: 10_000 }, (_, index) =>
           pool.mergeRects({ width: 32, height: 32, cells: cells.fill(index + 1) }, { signal }));
         return (await Promise.all(jobs)).filter(([rect], index) => rect.value === index + 1).length;
       }
       const rounds = [];
       while (rounds.length < 4) {
         const right = await round();
         for (let pass = 0; pass < 3; pass++) await new Promise((resolve) => setImmediate(resolve, gc()));
         const { heapUsed, arrayBuffers } = process.memoryUsage();
         rounds.push({ right, heapUsed, arrayBuffers });
       }
       console.log(JSON.stringify(rounds));`,
      "--expose-gc",
    );
    const rounds = JSON.parse(printed);
    expect(rounds.map(({ right }) => right)).toEqual([10_000, 10_000, 10_000, 10_000]);
    // A leak of 40 bytes a job would exceed this.
    expect(rounds[3].heapUsed - rounds[0].heapUsed).toBeLessThan(2 ** 20);
    // This counts the workers' uncollected garbage too. The cells of three rounds are 60 MB.
    expect(rounds[3].arrayBuffers - rounds[0].arrayBuffers).toBeLessThan(40e6);
  });
});
