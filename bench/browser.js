// Inside Chromium: WASM against pure TS, the cold first call, and the pool. The page is lib/browser-page.js.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { launchChromium, openPage, serveFolder } from "../test/browser/chromium.js";
import { generators } from "./lib/generators.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

// These give the page a fine clock and SharedArrayBuffer.
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

const outdir = mkdtempSync(join(tmpdir(), "tileweld-"));
const entryPoints = { page: "bench/lib/browser-page.js", "tileweld-worker": "tileweld/worker" };
await build({ entryPoints, outdir, bundle: true, minify: true, format: "esm" });
writeFileSync(join(outdir, "index.html"), `<script type="module" src="page.js"></script>`);
const [browser, server] = await Promise.all([launchChromium(), serveFolder(outdir, ISOLATED)]);

try {
  const { page } = await openPage(browser, server.url);
  const call = (name, ...args) => page.evaluate(([name, args]) => globalThis.bench[name](...args), [name, args]);
  const print = (title, rows) => printTable(`Chromium ${browser.version()}: ${title}`, rows);

  const calls = Object.entries(await call("tiny"));
  print(
    "a 32² map",
    calls.map(([call, time]) => ({ call, time: formatTime(time) })),
  );

  const rows = [];
  for (const size of [64, 1024]) {
    for (const kind of Object.keys(generators)) {
      const row = { input: `${kind} ${size}²` };
      for (const [job, { wasm, js }] of Object.entries(await call("backends", kind, size))) {
        row[job] = `${formatTime(wasm)}, ${formatRatio(js / wasm)}`;
      }
      rows.push(row);
    }
  }
  print("time on WASM, and its speed over pure TS", rows);

  const stalls = Object.entries(await call("stalls"));
  print(
    "the longest main-thread stall for rooms 4096²",
    stalls.map(([call, { stall, total }]) => ({ call, stall: formatTime(stall), total: formatTime(total) })),
  );
} finally {
  await browser.close();
  server.close();
  rmSync(outdir, { recursive: true });
}
