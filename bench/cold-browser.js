// From the script's first byte to a map's shapes, in a fresh Chromium page. The npm peers need Node, so it has none.
// With TILEWELD_CORPUS it takes the real maps, and `npm run bench -- cold-browser 3` every third of them.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { launchChromium, openPage, serveFolder } from "../test/browser/chromium.js";
import { geometricMean } from "./lib/measure.js";
import { realMaps } from "./lib/real-maps.js";
import { formatTime, printTable } from "./lib/table.js";

const ROUNDS = 3;
const root = resolve(process.env.TILEWELD_CORPUS ?? "examples");
const real = realMaps().filter(({ collisionLayer }) => collisionLayer);
const maps =
  real.length > 0
    ? real.filter((_, at) => at % Number(process.argv[2] ?? 1) === 0)
    : [{ path: join(root, "level.tmx") }];

const outdir = mkdtempSync(join(tmpdir(), "tileweld-"));
const contents = `export { createTerrain } from "tileweld"; export { loadMap } from "tileweld/maps";`;
await build({
  stdin: { contents, resolveDir: "." },
  outfile: join(outdir, "game.js"),
  bundle: true,
  minify: true,
  format: "esm",
});
writeFileSync(join(outdir, "index.html"), "<title>cold</title>");
symlinkSync(root, join(outdir, "maps"));
const [browser, server] = await Promise.all([launchChromium(), serveFolder(outdir)]);

/** Runs in the page. */
async function firstLevel([url, layers]) {
  const start = performance.now();
  const { createTerrain, loadMap } = await import("/game.js");
  const imported = performance.now();
  const map = await loadMap(url);
  const loaded = performance.now();
  createTerrain(map, { layers }).shapes();
  const end = performance.now();
  return { import: imported - start, load: loaded - imported, terrain: end - loaded, "in all": end - start };
}

try {
  const results = [];
  for (const { path, collisionLayer } of maps) {
    const best = {};
    for (let round = 0; round < ROUNDS; round++) {
      // Each page has a context of its own, and so no cache.
      const { page } = await openPage(browser, server.url);
      const times = await page.evaluate(firstLevel, [`/maps/${relative(root, resolve(path))}`, collisionLayer]);
      for (const [stage, time] of Object.entries(times)) best[stage] = Math.min(best[stage] ?? Infinity, time);
      await page.close();
    }
    results.push([basename(path), best]);
  }
  const means = Object.keys(results[0][1]).map((stage) => [
    stage,
    geometricMean(results.map(([, times]) => times[stage])),
  ]);
  const rows = [...results, ["geometric mean", Object.fromEntries(means)]].map(([map, times]) => ({
    map,
    ...Object.fromEntries(Object.entries(times).map(([stage, time]) => [stage, formatTime(time)])),
  }));
  printTable(`Chromium ${browser.version()}: a first level, fetched over loopback`, rows);
} finally {
  await browser.close();
  server.close();
  rmSync(outdir, { recursive: true });
}
