// Follows docs/getting-started.md: its blocks become a strict TypeScript game that Vite builds and Chromium plays.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { expect, inject, onTestFinished, test } from "vitest";
import { createProject, pinned, run, tool } from "../package/project.js";
import { launchChromium, openPage, serveFolder } from "./chromium.js";

const guide = readFileSync("docs/getting-started.md", "utf8");
const blocks = (language) =>
  Array.from(guide.matchAll(new RegExp(`^\`\`\`${language}.*?\n(.*?)^\`\`\`$`, "gms")), ([, code]) => code).join("");

test("the guide's game compiles, runs, digs and draws", async () => {
  const root = await createProject(inject("tarball"), pinned("planck"));
  const main = blocks("js")
    .replace("examples/level.tmx", "level.tmx")
    .replace(/\/\/ A trial.*?\/\/ 15\n/s, "");
  writeFileSync(join(root, "main.ts"), `${main}Object.assign(globalThis, { player, ghosts, pen });`);
  writeFileSync(join(root, "index.html"), blocks("html"));
  cpSync("examples/level.tmx", join(root, "public/level.tmx"));
  await run(root, tool("tsc"), "--noEmit", "--strict", "--target", "es2022", "--module", "preserve", "main.ts");
  await build({ root, configFile: false, logLevel: "error" });

  const [browser, server] = await Promise.all([launchChromium(), serveFolder(join(root, "dist"))]);
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const { page, errors } = await openPage(browser, server.url);
  const standsAt = (floor) =>
    page.waitForFunction((y) => Math.abs(globalThis.player?.getPosition().y + 0.45 - y) < 0.02, floor);
  await standsAt(14);
  await page.click("canvas", { position: { x: 3.5 * 32, y: 14.5 * 32 } });
  await standsAt(15);
  // The first ghost turns at the ledge at x = 9, and stays on its platform.
  await page.waitForFunction(() => ghosts[0].body.getLinearVelocity().x < 0 && ghosts[0].body.getPosition().y < 6);
  await page.keyboard.down("ArrowUp");
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => player.getPosition().x > 6);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.up("ArrowRight");
  // The last ghost chases a player who comes near.
  await page.evaluate(() => player.setPosition({ x: ghosts[2].body.getPosition().x, y: 11.5 }));
  await page.waitForFunction(() => ghosts[2].agent.state !== "patrolling");
  expect(await page.evaluate(() => pen.getImageData(6 * 32, 14 * 32, 1, 1).data[3])).toBe(255);
  expect(errors).toEqual([]);
});
