import { execSync, spawn } from "node:child_process";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMAND, tiledMap, tileLayer, workspace } from "./command.js";

const materialsOf = (baked) =>
  Object.entries(baked.materials).map(([name, { oneWay }]) => (oneWay ? `${name}-` : name));
const twoLayers = tiledMap([tileLayer("A", [1, 0]), tileLayer("B, C", [0, 2])]);

test("rules come from a file, as JSON and as keys, in that order", async () => {
  const { bake } = workspace({ "a.tmj": twoLayers, "rules.json": { rules: [{ layer: "A", is: "solid" }] } });
  const flags = ["--rule", '{"layer":"B, C","is":"solid"}', "--rule", "tiles=1,5-7,is=oneWay,material=ledge"];
  expect(materialsOf(await bake("a.tmj", ...flags, "--rules", "rules.json"))).toEqual(["solid", "ledge-"]);
});

test.each([
  [["--rule", "Ground"], /--rule must be like layer=Ground,is=solid/],
  [["--rule", "layer=A,is=wall"], /--rule layer=A,is=wall: rule.is must be "solid"/],
  [["--rule", "{layer}"], /--rule \{layer\}: .*JSON/],
  [["--rules", "a.tmj"], /must hold an array of rules/],
])("%j is a wrong command line", async (flags, message) => {
  const { status, stderr } = await workspace({ "a.tmj": twoLayers }).run("a.tmj", ...flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.skipIf(process.platform === "win32").each(["Layer 1", "it's, $HOME=1", "a\u202eb", "a\u2028b"])(
  "a shell takes the suggestion for %j as printed",
  async (name) => {
    const { run, folder } = workspace({ "a.tmj": tiledMap([tileLayer(name, [1, 1])]) });
    const flags = (await run("a.tmj")).stderr.split("to the command, ")[1].trim();
    const output = execSync(`"${process.execPath}" "${COMMAND}" a.tmj ${flags}`, { cwd: folder, encoding: "utf8" });
    expect(output).toContain(`${name.replace(/[\u202e\u2028]/, "\ufffd")}: 2 tiles, rules[0]`);
  },
);

test("it prints what it inferred, and warns of a rule only if no map has a use for it", async () => {
  const { run } = workspace({
    "a.tmj": tiledMap([tileLayer("Ground", [1, 1])]),
    "b.tmj": tiledMap([tileLayer("Walls", [1, 2])]),
  });
  const { stdout, stderr } = await run("a.tmj", "b.tmj", "--rule", "tiles=1,is=oneWay", "--rule", "tiles=7,is=nothing");
  expect(stdout).toMatch(/inferred +--rule layer=Ground,is=solid/);
  expect(stderr).toBe('tileweld: warning: the rule { tiles: "7", is: "nothing" } matches nothing\n');
});

test("in a map that marks nothing, --material-of chooses in place of inference", async () => {
  const { bake } = workspace({ "a.tmj": tiledMap([tileLayer("Ground", [1, 2])]) });
  expect(materialsOf(await bake("a.tmj", "--material-of", "0=rock"))).toEqual(["rock"]);
  expect(materialsOf(await bake("a.tmj", "--material-of", "0=", "--material-of", "*=rock"))).toEqual(["rock"]);
});

test("a name cannot reorder the terminal's text", async () => {
  const { stderr } = await workspace({ "a.tmj": tiledMap([tileLayer("a\u202eb", [1, 1])]) }).run("a.tmj");
  expect(stderr).toContain("a\\u202eb");
  expect(stderr).not.toContain("\u202e");
});

test("--watch follows the tileset and the rules, and outlives broken and missing files", async () => {
  const tileset = (friction) =>
    JSON.stringify({
      name: "set",
      tilewidth: 16,
      tileheight: 16,
      tiles: [{ id: 0, properties: [{ name: "friction", type: "float", value: friction }] }],
    });
  const map = JSON.stringify(tiledMap([tileLayer("Collision", [1, 1])], { source: "set.tsj" }));
  const { folder, path, read } = workspace({ "a.tmj": map, "set.tsj": tileset(0.1), "rules.json": [] });
  const child = spawn(process.execPath, [COMMAND, "a.tmj", "--json", "out.json", "--rules", "rules.json", "--watch"], {
    cwd: folder,
  });
  onTestFinished(() => child.kill());
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  /** Makes a change, and gives what the run after it said. */
  const after = async (change) => {
    log = "";
    change();
    await vi.waitFor(() => expect(log).toContain("Watching"), { timeout: 20_000, interval: 20 });
    return log;
  };
  const baked = () => materialsOf(JSON.parse(read("out.json")));

  expect(await after(() => {})).toContain("Watching 3 files");
  expect(await after(() => writeFileSync(path("set.tsj"), tileset(0.5)))).toContain("set.tsj changed");
  expect(baked()).toEqual(["friction=0.5"]);

  expect(await after(() => writeFileSync(path("a.tmj"), map.slice(0, 40)))).toContain("tileweld: a.tmj");
  expect(await after(() => writeFileSync(path("rules.json"), "[{"))).toContain("--rules rules.json");
  await after(() => writeFileSync(path("rules.json"), '[{ "tiles": 0, "material": "rock" }]'));
  await after(() => {
    rmSync(path("set.tsj"));
    writeFileSync(path("draft"), map);
    renameSync(path("draft"), path("a.tmj"));
  });
  expect(baked()).toEqual(["friction=0.5"]);
  await after(() => writeFileSync(path("set.tsj"), tileset(0.1)));
  expect(baked()).toEqual(["rock"]);
});
