// Users' projects, outside the checkout.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inject } from "vitest";

/** Without what `npm run` and vitest pass down. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_PATH|VITEST)/.test(name),
  ),
);

/** Resolves to what a command prints, and rejects with all of it if the command fails. */
export function run(cwd, command, ...args) {
  return new Promise((done, fail) => {
    execFile(command, args, { cwd, env, timeout: 280_000 }, (error, stdout) => {
      if (error) fail(new Error(`${error.message}\n${stdout}`));
      else done(stdout);
    });
  });
}

/** The path of one of the checkout's own tools. */
export function tool(name) {
  return resolve("node_modules/.bin", name);
}

/** `name@version`, at the version that the checkout is tested with. */
export function pinned(name) {
  return `${name}@${JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8")).version}`;
}

export function newFolder() {
  return mkdtempSync(join(inject("scratch"), "project-"));
}

export async function createProject(...packages) {
  const folder = newFolder();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages);
  return folder;
}

/** A project that holds the game in app/ and the example level. */
export async function createGame(...packages) {
  const folder = await createProject(...packages);
  cpSync("test/package/app", folder, { recursive: true });
  cpSync("examples/level.tmx", join(folder, "public/level.tmx"));
  return folder;
}
