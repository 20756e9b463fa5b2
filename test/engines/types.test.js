// A strict TypeScript consumer that has installed the built package and just one engine.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runs } from "./levels.js";

/** Each program leaves `engine`, `world`, a `fixture` and a `body`. */
const programs = [
  [
    "planck",
    "planck",
    `import * as engine from "planck";
    const world = new engine.World();
    const body = world.createBody();
    const fixture = body.createFixture(new engine.Circle(1));`,
  ],
  [
    "box2d-core",
    "@box2d/core",
    `import * as engine from "@box2d/core";
    const world = engine.b2World.Create({ x: 0, y: 0 });
    const body = world.CreateBody();
    const fixture = body.CreateFixture({ shape: new engine.b2CircleShape(1) });`,
  ],
  [
    "box2d-wasm",
    "box2d-wasm",
    `import start from "box2d-wasm";
    const engine = await start();
    const world = new engine.b2World(new engine.b2Vec2(0, 0));
    const body = world.GetBodyList();
    const fixture = body.GetFixtureList();`,
  ],
  [
    "rapier",
    "@dimforge/rapier2d-compat",
    `import * as engine from "@dimforge/rapier2d-compat";
    const world = new engine.World({ x: 0, y: 0 });
    const body = world.createRigidBody(engine.RigidBodyDesc.dynamic());
    const fixture = world.createCollider(engine.ColliderDesc.ball(1), body);`,
  ],
  [
    "matter",
    "@types/matter-js",
    `import engine from "matter-js";
    const world = engine.Engine.create();
    const body = engine.Bodies.circle(0, 0, 1);
    const fixture = body;`,
  ],
  [
    "box2d3",
    "box2d3-wasm",
    `import start from "box2d3-wasm";
    const engine = await start();
    const world = engine.b2CreateWorld(engine.b2DefaultWorldDef());
    const body = engine.b2CreateBody(world, engine.b2DefaultBodyDef());
    const fixture = engine.b2CreateCircleShape(body, engine.b2DefaultShapeDef(), new engine.b2Circle());`,
  ],
];

test.each(runs(programs.slice(0, 1), programs))(
  "tileweld/%s compiles with only %s installed",
  (entry, engine, program) => {
    const folder = mkdtempSync(join(tmpdir(), "tileweld-types-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const path of ["package.json", "dist/types"])
      cpSync(path, join(folder, "node_modules/tileweld", path), { recursive: true });
    const link = join(folder, "node_modules", engine);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve("node_modules", engine), link, "junction");
    writeFileSync(
      join(folder, "game.mts"),
      `import { createTerrain } from "tileweld";
    import { buildBodies } from "tileweld/${entry}";
    ${program}
    const terrain = createTerrain({ width: 1, height: 1, cells: new Uint16Array(1) }, { materials: { 1: { userData: { damage: 3 } } } });
    const bodies = buildBodies(engine, world, terrain, { regions: [] });
    export const material: string | undefined = bodies.shapeOf(fixture)?.material;
    export const damage: number | undefined = bodies.materialOf(fixture)?.userData?.damage;
    bodies.dropThrough(body);
    // @ts-expect-error
    bodies.shapeOf("a fixture");
    // @ts-expect-error
    buildBodies(world, world, terrain);`,
    );
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--pretty", "false"];
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [resolve("node_modules/typescript/bin/tsc"), ...flags, "game.mts"],
      {
        cwd: folder,
        encoding: "utf8",
      },
    );
    // Some engines' own declarations have errors, which a user hides with skipLibCheck.
    const errors = stdout
      .split("\n")
      .filter((line) => /error TS/.test(line) && !line.includes(`node_modules/${engine}/`));
    expect([errors, stderr]).toEqual([[], ""]);
  },
);
