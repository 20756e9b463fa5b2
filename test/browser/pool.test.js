// What is particular to Web Workers. The rest of the pool is tested in Node.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newFolder } from "../package/project.js";
import { launchChromium, openPage, serveFolder } from "./chromium.js";

const READY = `postMessage({ tileweld: "ready" });`;
const FILES = {
  "index.html": `<script type="module" src="page.js"></script>`,
  "throws.js": `throw new Error("broken script");`,
  "crashes.js": `onmessage = () => { throw new Error("crash"); }; ${READY}`,
  "stuck.js": `onmessage = () => { postMessage("working"); for (;;); }; ${READY}`,
  "late.js": `await new Promise((resolve) => setTimeout(resolve, 50)); await import("./tileweld-worker.js");`,
};
/** `start` runs two jobs on a pool whose first worker has the given script, and whose next is real. */
const PAGE = `
  import { createPool } from "tileweld/pool";
  const grid = { width: 3, height: 1, cells: [1, 0, 1] };
  const outcomeOf = (job) => job.then(({ count }) => count, ({ code, message }) => code + ": " + message);
  function start(script, options) {
    const workers = [];
    const createWorker = () => workers[workers.push(new Worker(workers[0] ? "tileweld-worker.js" : script, { type: "module" })) - 1];
    const pool = createPool({ size: 1, createWorker });
    const outcomes = Promise.all([pool.mergeRects(grid, options), pool.mergeRects(grid)].map(outcomeOf));
    const working = new Promise((resolve) => workers[0]?.addEventListener("message", ({ data }) => data === "working" && resolve()));
    return { pool, workers, outcomes, working };
  }
  Object.assign(globalThis, { createPool, start });`;

let browser;
let site;
beforeAll(async () => {
  site = newFolder();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(site, name), text);
  cpSync("dist/tileweld-worker.js", join(site, "tileweld-worker.js"));
  await build({
    stdin: { contents: PAGE, resolveDir: "." },
    bundle: true,
    format: "esm",
    outfile: join(site, "page.js"),
  });
  browser = await launchChromium();
});
afterAll(() => browser?.close());

async function open(headers) {
  const server = await serveFolder(site, headers);
  const { page } = await openPage(browser, server.url);
  onTestFinished(() => page.close().then(server.close));
  return page;
}

test.each([
  ["missing.js", /^worker-failed: a worker could not start: its script is missing/],
  ["index.html", /^worker-failed: a worker could not start/],
  ["throws.js", /^worker-failed: a worker could not start: .*broken script/],
  ["crashes.js", /^worker-failed: a worker died during mergeRects: .*crash/],
])("a worker that runs %s fails its own job only", async (script, message) => {
  const outcomes = await (await open()).evaluate((script) => start(script).outcomes, script);
  expect(outcomes).toEqual([expect.stringMatching(message), 2]);
});

test("a worker that listens late loses no job", async () => {
  expect(await (await open()).evaluate(() => start("late.js").outcomes)).toEqual([2, 2]);
});

test.each([
  ["terminate", [expect.stringMatching(/^worker-failed: .*it was terminated/), 2]],
  ["abort", [expect.stringMatching(/^aborted/), 2]],
  ["close", [expect.stringMatching(/^disposed/), expect.stringMatching(/^disposed/)]],
])("%s settles a running job", async (action, expected) => {
  const outcomes = await (await open()).evaluate(async (action) => {
    const controller = new AbortController();
    const { pool, workers, outcomes, working } = start("stuck.js", { signal: controller.signal });
    await working;
    ({ terminate: workers[0], abort: controller, close: pool })[action][action]();
    return outcomes;
  }, action);
  expect(outcomes).toEqual(expected);
});

test("a CSP that forbids workers fails each job", async () => {
  const page = await open({ "content-security-policy": "worker-src 'none'" });
  const failure = expect.stringMatching(/^worker-failed: a worker could not start/);
  expect(await page.evaluate(() => start("tileweld-worker.js").outcomes)).toEqual([failure, failure]);
});

test("cells are copied, transferred or shared", async () => {
  const page = await open({
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  });
  const outcomes = await page.evaluate(() => {
    const pool = createPool();
    const send = async (buffer, options) => {
      const cells = new Uint16Array(buffer).fill(1);
      const job = pool.mergeRects({ width: 3, height: 1, cells }, options);
      // No worker has started yet, so only shared cells can show this.
      if (cells.length > 0) cells.fill(2);
      return [cells.length, [...(await job)][0].value];
    };
    const moved = send(new ArrayBuffer(6), { transfer: true });
    return Promise.all([send(new ArrayBuffer(6)), send(new SharedArrayBuffer(6)), moved]);
  });
  expect(outcomes).toEqual([
    [3, 1],
    [3, 2],
    [0, 1],
  ]);
});
