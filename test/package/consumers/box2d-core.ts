import * as box2d from "@box2d/core";
import { buildBodies } from "tileweld/box2d-core";
import { terrain } from "./no-engine.js";

const world = box2d.b2World.Create({ x: 0, y: 10 });
const bodies = buildBodies(box2d, world, terrain);
const fixture = world.GetBodyList()?.GetFixtureList();
if (fixture) bodies.shapeOf(fixture);

// @ts-expect-error A world is no fixture.
bodies.shapeOf(world);
