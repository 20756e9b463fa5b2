import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, linkSync, lstatSync, symlinkSync, watch } from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, LEVEL, tiledMap, tileLayer, workspace } from "./command.js";

const collision = [tileLayer("Collision", [1, 1])];
/** Bakes to a few megabytes. */
const CHECKERS = `${"1,0,".repeat(100)}\n${"0,1,".repeat(100)}\n`.repeat(100);

test("it goes on past bad maps, and names each with its cause", () => {
  const files = { "cut.tmx": "<map><layer", "art.tmj": tiledMap([tileLayer("Art", [1, 1])]), "good.csv": "1\n" };
  const { exec, list } = workspace(files);
  const { status, stdout, stderr } = exec("cut.tmx", "gone.tmx", "art.tmj", "good.csv", "--json", "out");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^good.csv\n/);
  expect(stderr.trimEnd().split("\n")).toEqual([
    expect.stringMatching(/^tileweld: cut.tmx: .*XML/),
    "tileweld: cannot read gone.tmx: no such file",
    expect.stringMatching(/^tileweld: art.tmj: nothing is marked as collision.* --rule layer=Art,is=solid$/),
    "tileweld: 3 of 4 maps failed",
  ]);
  expect(list().filter((name) => name.startsWith("out"))).toEqual(["out/good.json"]);
});

test("several maps keep their folders, and their extensions only where names clash", async () => {
  const maps = ["maps/a/main.csv", "maps/b/main.csv", "maps/b/Main.tmj"];
  const { run, list } = workspace({ [maps[0]]: "1\n", [maps[1]]: "1\n", [maps[2]]: tiledMap(collision) });
  expect((await run(...maps, `./${maps[0]}`, "--svg", "out")).status).toBe(0);
  expect(list().slice(3)).toEqual(["out/a/main.svg", "out/b/Main.tmj.svg", "out/b/main.csv.svg"]);
});

test("one map goes to a file, or into a folder", async () => {
  const { run, list } = workspace();
  await run(LEVEL, "--svg", "new/picture", "--json", "baked/");
  await run(LEVEL, "--svg", "baked");
  expect(list()).toEqual(["baked/level.json", "baked/level.svg", "new/picture"]);
});

test("standard output holds only data: with several maps, a line each", async () => {
  const { run } = workspace({ "a.csv": "1\n", "b.csv": "2\n" });
  const { stdout, stderr } = await run("a.csv", "b.csv", "--json", "-");
  const lines = stdout.trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line).source)).toEqual(["a.csv", "b.csv"]);
  expect(stderr).toContain("1 shape");
  expect((await run("a.csv", "--svg", "-")).stdout).toMatch(/^<svg.*<\/svg>\n$/s);
});

test("its picture shows what does not collide", async () => {
  expect((await workspace({}).run(LEVEL, "--svg", "-")).stdout).toMatch(/Plants<tspan[^>]*>no collision ×15</);
});

describe("it never overwrites an input", () => {
  const files = {
    "a.json": tiledMap(collision, { source: "tiles.dat" }),
    "b.json": tiledMap(collision),
    "tiles.dat": { name: "tiles", tilewidth: 16, tileheight: 16, tilecount: 1 },
    "c.csv": "1\n",
    "m.json": {},
  };

  test.each([
    ["the map", "a.json --json ./a.json"],
    ["the map, through a hard link", "a.json --svg link"],
    ["its tileset", "a.json --json tiles.dat"],
    ["the materials", "a.json --materials m.json --json m.json"],
    ["maps in the output folder", "a.json b.json --json ."],
    ["a map that a wildcard put after the flag", "--json a.json b.json"],
    ["a map of another kind", "--svg c.csv b.json"],
  ])("%s", async (_, line) => {
    const { run, read, path } = workspace(files);
    linkSync(path("a.json"), path("link"));
    const before = Object.keys(files).map(read);
    const { status, stderr } = await run(...line.split(" "));
    expect([status, Object.keys(files).map(read)]).toEqual([1, before]);
    expect(stderr).toContain("will not overwrite");
  });
});

test("it replaces an earlier output, and keeps it if the map is bad", async () => {
  const { run, read } = workspace({ "a.csv": "1\n", "bad.csv": "1,2\n3\n", "out.json": "old" });
  expect([(await run("bad.csv", "--json", "out.json")).status, read("out.json")]).toEqual([1, "old"]);
  for (const _ of [1, 2]) expect((await run("a.csv", "--json", "out.json")).status).toBe(0);
  expect(JSON.parse(read("out.json")).source).toBe("a.csv");
});

test("a target that cannot be written is one line of error", async () => {
  const { status, stderr } = await workspace({ "a.csv": "1\n" }).run("a.csv", "--json", "a.csv/out.json");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^tileweld: a.csv: cannot write a.csv.out.json: .*\n$/);
});

test("a bitmap's name is refused, and the tileset's image stays", () => {
  const { exec, read } = workspace({ "a.csv": "1\n", "tiles.png": "pixels" });
  const { status, stderr } = exec("a.csv", "--svg", "tiles.png");
  expect([status, read("tiles.png")]).toEqual([2, "pixels"]);
  expect(stderr).toContain("it writes SVG, not a bitmap");
});

// Root may write to any file.
test.skipIf(process.getuid?.() === 0)("a read-only file is not replaced", async () => {
  const { run, read, path } = workspace({ "a.csv": "1\n", "out.json": "old" });
  chmodSync(path("out.json"), 0o444);
  const { status, stderr } = await run("a.csv", "--json", "out.json");
  expect([status, read("out.json")]).toEqual([1, "old"]);
  expect(stderr).toContain("cannot write out.json");
});

describe.skipIf(process.platform === "win32")("on Unix", () => {
  test("/dev/stdout holds only data", () => {
    const { stdout } = workspace({ "a.csv": "1\n" }).exec("a.csv", "--json", "/dev/stdout");
    expect(JSON.parse(stdout).source).toBe("a.csv");
  });

  test.each([{ "real.json": "old" }, {}])("it writes through a symbolic link (%j)", async (files) => {
    const { run, read, path } = workspace({ "a.csv": "1\n", ...files });
    symlinkSync("real.json", path("link.json"));
    await run("a.csv", "--json", "link.json");
    expect([lstatSync(path("link.json")).isSymbolicLink(), JSON.parse(read("real.json")).format]).toEqual([true, 1]);
  });

  test("a write that fails part way leaves the old file and no other", () => {
    const { folder, read, list } = workspace({ "a.csv": CHECKERS, "out.json": "old" });
    const args = ["-c", 'ulimit -f 64; exec "$@"', "sh", process.execPath, COMMAND, "a.csv", "--json", "out.json"];
    const { status, stderr } = spawnSync("sh", args, { cwd: folder, encoding: "utf8" });
    expect([status, stderr]).toEqual([1, "tileweld: a.csv: cannot write out.json: file too large\n"]);
    expect([list(), read("out.json")]).toEqual([["a.csv", "out.json"], "old"]);
  });

  test("so does Ctrl-C", async () => {
    const { folder, read, list } = workspace({ "a.csv": CHECKERS, "out.json": "old" });
    const child = spawn(process.execPath, [COMMAND, "a.csv", "--json", "out.json"], { cwd: folder });
    const watcher = watch(folder, () => {
      watcher.close();
      child.kill("SIGINT");
    });
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect([list(), read("out.json")]).toEqual([["a.csv", "out.json"], "old"]);
  });

  test("a reader that stops early causes no error", async () => {
    const { folder } = workspace({ "a.csv": CHECKERS });
    const child = spawn(process.execPath, [COMMAND, "a.csv", "-q", "--json", "-"], { cwd: folder });
    child.stdout.once("data", () => child.stdout.destroy());
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
    expect([status, errors.join("")]).toEqual([0, ""]);
  });
});
