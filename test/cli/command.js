// Runs the command in a folder of its own.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";
import { command } from "../../src/cli/command.ts";

export const manifest = JSON.parse(readFileSync("package.json", "utf8"));
export const COMMAND = resolve(manifest.bin.tileweld);
export const LEVEL = resolve("examples/level.tmx");

/** A temporary folder that holds `{ path: content }` until the test ends. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tileweld-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return {
    folder,
    path,
    /** The built command in a process of its own, as a user runs it. */
    exec: (...args) =>
      spawnSync(process.execPath, [COMMAND, ...args], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 }),
    run: (...args) => runHere(folder, args),
    bake: async (...args) => JSON.parse((await runHere(folder, [...args, "--json", "-"])).stdout),
    read: (name) => readFileSync(path(name), "utf8"),
    list: () =>
      readdirSync(folder, { recursive: true })
        .filter((name) => statSync(path(name)).isFile())
        .map((name) => name.replaceAll("\\", "/"))
        .sort(),
  };
}

/** In this process, which spares a tenth of a second for each run. */
async function runHere(folder, args) {
  const [home, printed] = [process.cwd(), { stdout: "", stderr: "" }];
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text, done) => {
      printed[name] += text;
      done?.();
    }),
  );
  process.chdir(folder);
  try {
    return { status: await command(args), ...printed };
  } finally {
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}

export function tiledMap(layers, tileset = {}) {
  const tilesets = [{ firstgid: 1, ...tileset }];
  return { orientation: "orthogonal", width: 2, height: 1, tilewidth: 16, tileheight: 16, tilesets, layers };
}

export const tileLayer = (name, data) => ({ type: "tilelayer", name, width: 2, height: 1, data });
