import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { expectedPlay, expectedReport } from "./expected.js";
import { createGame, newFolder, pinned, run } from "./project.js";

const report = async (game, ...args) => JSON.parse(await run(game, process.execPath, ...args));

/** A repository of the working tree, so that uncommitted changes are tested too. */
async function gitUrl() {
  const folder = newFolder();
  const files = await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(folder, file));
  await run(folder, "git", "init");
  await run(folder, "git", "add", ".");
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(folder, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--no-verify", "-m", "Test");
  return `git+${pathToFileURL(folder)}`;
}

describe.each([
  ["npm pack", () => inject("tarball")],
  ["a git URL", gitUrl],
])("installed from %s", (_, locate) => {
  let game;
  beforeAll(async () => {
    game = await createGame(await locate(), pinned("planck"));
  });

  test("it runs the main job and the pool, on the main thread and in a worker", async () => {
    expect(await report(game, "node-main.js")).toEqual(expectedReport(true));
  });

  test("it gives the same without WASM", async () => {
    expect(await report(game, "--no-expose-wasm", "node-main.js")).toEqual(expectedReport(false));
  });

  test("it gives the same through require", async () => {
    expect(await report(game, "node-require.cjs")).toEqual([expectedPlay(true), expectedPlay(true)]);
  });

  test("its command draws a map", async () => {
    expect(await run(game, "node_modules/.bin/tileweld", "public/level.tmx", "--svg", "-", "--quiet")).toContain(
      "<svg",
    );
  });

  test("it brings no engine along", () => {
    const engines = ["@box2d", "box2d-wasm", "box2d3-wasm", "@dimforge", "matter-js"];
    expect(engines.filter((name) => existsSync(join(game, "node_modules", name)))).toEqual([]);
  });
});

test.each(["1.4", "1.5"])("it runs the main job on planck %s", async (version) => {
  const game = await createGame(inject("tarball"), `planck@${version}`);
  const installed = JSON.parse(readFileSync(join(game, "node_modules/planck/package.json"), "utf8"));
  expect(installed.version.slice(0, 3)).toBe(version);
  expect(await report(game, "node-main.js")).toEqual(expectedReport(true));
});
