import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { createProject, pinned, run, tool } from "./project.js";

const STRICT = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  verbatimModuleSyntax: true,
  skipLibCheck: false,
  noEmit: true,
  target: "ES2022",
};
const IN_BROWSER = { module: "Preserve", lib: ["ES2022", "DOM"], types: [] };
const IN_NODE = { module: "NodeNext", lib: ["ES2022"], types: ["node"] };

async function compile(project, consumers, options) {
  const files = consumers.map((name) => `${name}.ts`);
  cpSync("test/package/consumers", project, { recursive: true });
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions: { ...STRICT, ...options }, files }));
  expect(await run(project, tool("tsc"), "-p", ".")).toBe("");
}

describe("a strict TypeScript consumer compiles", () => {
  test("with no engine, for a browser and for Node", async () => {
    await compile(await createProject(inject("tarball")), ["no-engine", "browser"], IN_BROWSER);
    await compile(await createProject(inject("tarball"), pinned("@types/node")), ["no-engine", "node"], IN_NODE);
  });

  test.each([
    ["planck@1.4", "planck"],
    ["planck@1.5", "planck"],
    [pinned("@box2d/core"), "box2d-core"],
    [pinned("box2d-wasm"), "box2d-wasm"],
    [pinned("box2d3-wasm"), "box2d3"],
  ])("with only %s", async (engine, consumer) => {
    const project = await createProject(inject("tarball"), engine);
    await compile(project, ["no-engine", consumer], IN_BROWSER);
    await compile(project, ["no-engine", consumer], { ...IN_BROWSER, module: "NodeNext" });
  });

  test("with only matter-js and its types", async () => {
    const project = await createProject(inject("tarball"), pinned("matter-js"), pinned("@types/matter-js"));
    await compile(project, ["no-engine", "matter"], IN_BROWSER);
    await compile(project, ["no-engine", "matter"], { ...IN_BROWSER, module: "NodeNext" });
  });

  // Their own declarations have errors, which a user hides.
  test.each([
    ["rapier@npm:@dimforge/rapier2d@0.21", "rapier"],
    [`rapier@npm:${pinned("@dimforge/rapier2d-compat")}`, "rapier"],
    [pinned("phaser"), "phaser"],
  ])("with only %s", async (engine, consumer) => {
    const project = await createProject(inject("tarball"), engine);
    await compile(project, ["no-engine", consumer], { ...IN_BROWSER, skipLibCheck: true });
  });
});

test("publint has nothing to say", async () => {
  expect(await run(".", tool("publint"), "run", inject("tarball"), "--strict")).toContain("All good");
});

test("arethetypeswrong has nothing to say", async () => {
  const printed = await run(".", tool("attw"), inject("tarball"), "--profile", "esm-only", "--no-definitely-typed");
  expect(printed).toContain("tileweld/pool");
});
