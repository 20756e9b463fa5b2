// Plays examples/phaser in Chromium, built by Vite from the packed tarball.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { createProject, pinned } from "../package/project.js";
import { launchChromium, openPage, serveFolder } from "./chromium.js";

const TILE = 32;
let browser;
let server;

beforeAll(async () => {
  const project = await createProject(inject("tarball"), pinned("phaser"), pinned("planck"));
  for (const name of ["phaser", "level.tmx", "tiles.png"])
    cpSync(join("examples", name), join(project, name), { recursive: true });
  const root = join(project, "phaser");
  await build({ root, configFile: false, logLevel: "error", build: { minify: false, assetsInlineLimit: 0 } });
  [browser, server] = await Promise.all([launchChromium(), serveFolder(join(root, "dist"))]);
});

afterAll(() => Promise.all([browser?.close(), server?.close()]));

async function play(physics) {
  const { page, errors } = await openPage(browser, `${server.url}?${physics}`);
  onTestFinished(() => page.close());
  await page.waitForFunction(() => {
    globalThis.scene = globalThis.game?.scene.scenes[0];
    return globalThis.scene?.player;
  });
  /** Waits until an actor's feet have stayed on top of a row for ten frames. */
  const standsOn = (row, actor = "player") =>
    page.waitForFunction(
      ([name, floor]) => {
        const { y, height } = scene[name];
        globalThis.restFrames = Math.abs(y + height / 2 - floor) < 1.5 ? (globalThis.restFrames ?? 0) + 1 : 0;
        return restFrames > 10;
      },
      [actor, row * TILE],
      { timeout: 60_000 },
    );
  const click = (column, row) =>
    page.click("canvas", { position: { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE } });
  const hasArt = (column, row) =>
    page.evaluate((cell) => scene.children.list.some((layer) => layer.hasTileAt?.(...cell)), [column, row]);
  /** Holds a key until the player's feet have passed the middle of a row. */
  const holdUntilRow = async (key, row) => {
    await page.keyboard.down(key);
    const sign = key === "ArrowUp" ? -1 : 1;
    await page.waitForFunction(([y, way]) => way * (scene.player.y + 14 - y) > 0, [(row + 0.5) * TILE, sign]);
    await page.keyboard.up(key);
  };
  return { page, errors, standsOn, click, hasArt, holdUntilRow };
}

test.each(["matter", "planck"])(
  "on %s, the player jumps through a ledge, drops, digs, builds and runs",
  async (physics) => {
    const { page, errors, standsOn, click, hasArt, holdUntilRow } = await play(physics);
    await standsOn(12);
    await holdUntilRow("ArrowUp", 11);
    await standsOn(9);
    await holdUntilRow("ArrowDown", 9);
    await standsOn(12);

    await click(13, 12);
    await standsOn(13);
    expect([await hasArt(13, 12), await hasArt(14, 12)]).toEqual([false, true]);
    await click(13, 12);
    await standsOn(12);
    expect(await hasArt(13, 12)).toBe(true);

    await page.keyboard.down("ArrowLeft");
    await page.waitForFunction(() => scene.player.x < 64);
    await standsOn(14);
    expect(errors).toEqual([]);
  },
);

test("on Arcade, the enemy jumps its way up to the player, and follows it down a hole", async () => {
  const { page, errors, standsOn, click } = await play("arcade");
  await standsOn(9, "enemy");
  await page.waitForFunction(() => Math.abs(scene.enemy.x - scene.player.x) < 8);
  await click(26, 9);
  await standsOn(15);
  await standsOn(15, "enemy");
  expect(errors).toEqual([]);
});

test.each(["matter", "planck"])("the game on %s has at most ten lines of tileweld code", (physics) => {
  const source = ["stage", physics].map((name) => readFileSync(`examples/phaser/${name}.js`, "utf8")).join("");
  const usesTileweld = /"tileweld|loadMap\(|createTerrain\(|buildBodies\(|\b(map|terrain|bodies)\.\w/;
  const lines = source.split("\n").filter((line) => usesTileweld.test(line));
  expect(lines.length).toBeGreaterThan(5);
  expect(lines.length).toBeLessThanOrEqual(10);
});
