// The packed package in Chromium, through each way that a game gets it there.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { expectedPlay, expectedReport } from "../package/expected.js";
import { createGame, pinned } from "../package/project.js";
import { launchChromium, openPage, serveFolder } from "./chromium.js";

let browser;
let game;
beforeAll(async () => {
  [browser, game] = await Promise.all([launchChromium(), createGame(inject("tarball"), pinned("planck"))]);
});
afterAll(() => browser?.close());

const viteSettings = () => ({ root: game, configFile: false, logLevel: "error" });

async function buildWithVite() {
  await vite.build(viteSettings());
  return join(game, "dist");
}

async function buildWithEsbuild() {
  const outdir = join(game, "out");
  const entryPoints = [
    "page.js",
    "page-worker.js",
    "pool-worker.js",
    { in: "tileweld/worker", out: "tileweld-worker" },
  ];
  await esbuild.build({ absWorkingDir: game, entryPoints, outdir, bundle: true, minify: true, format: "esm" });
  cpSync(join(game, "public"), outdir, { recursive: true });
  cpSync(join(game, "index.html"), join(outdir, "index.html"));
  return outdir;
}

async function serve(folder, headers) {
  const server = await serveFolder(folder, headers);
  onTestFinished(server.close);
  return server.url;
}

async function expectToPlay(url, wasm) {
  const { page, errors } = await openPage(browser, url);
  const report = await page.evaluate(() => globalThis.playAll());
  expect(report).toEqual({ ...expectedReport(wasm), withFactory: expectedPlay(wasm) });
  expect(errors).toEqual([]);
}

describe.each([
  ["a Vite build", buildWithVite],
  ["an esbuild bundle", buildWithEsbuild],
])("%s", (_, build) => {
  let site;
  beforeAll(async () => {
    site = await build();
  });

  test("runs the main job and the pool, in the page and in a worker", async () => {
    await expectToPlay(await serve(site), true);
  });

  test("gives the same on the fallback under a CSP without wasm-unsafe-eval", async () => {
    await expectToPlay(await serve(site, { "content-security-policy": "default-src 'self'" }), false);
  });

  test("runs WASM under a CSP with it", async () => {
    const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
    await expectToPlay(await serve(site, { "content-security-policy": policy }), true);
  });
});

describe("Vite's dev server", () => {
  async function startVite(optimizeDeps) {
    const server = await vite.createServer({ ...viteSettings(), optimizeDeps, server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await server.listen();
    return server.resolvedUrls.local[0];
  }

  test("runs the main job and the pool with no settings", async () => {
    const { page, errors } = await openPage(browser, await startVite());
    expect(await page.evaluate(() => globalThis.play("level.tmx"))).toEqual(expectedPlay(true));
    expect(errors).toEqual([]);
  });

  test("runs them in a game's own workers", async () => {
    // Vite does not scan a worker for imports, and would reload the page on meeting a new one.
    await expectToPlay(await startVite({ entries: ["page.js", "*-worker.js"], force: true }), true);
  });
});

test("a page with an import map and no bundler runs the pool", async () => {
  const imports = {
    tileweld: "/node_modules/tileweld/dist/index.js",
    "tileweld/pool": "/node_modules/tileweld/dist/pool-web.js",
  };
  writeFileSync(join(game, "bare.html"), `<script type="importmap">${JSON.stringify({ imports })}</script>`);
  const { page } = await openPage(browser, `${await serve(game)}bare.html`);
  // As text, since vitest rewrites a dynamic import.
  const counts = await page.evaluate(`(async () => {
    const [{ mergeRects }, { createPool }] = [await import("tileweld"), await import("tileweld/pool")];
    const grid = { width: 3, height: 1, cells: [1, 0, 1] };
    return [mergeRects(grid).count, (await createPool().mergeRects(grid)).count];
  })()`);
  expect(counts).toEqual([2, 2]);
});
