import Box2DFactory from "box2d-wasm";
import { buildBodies } from "tileweld/box2d-wasm";
import { terrain } from "./no-engine.js";

const box2d = await Box2DFactory();
const world = new box2d.b2World(new box2d.b2Vec2(0, 10));
const bodies = buildBodies(box2d, world, terrain);
bodies.shapeOf(world.GetBodyList().GetFixtureList());

// @ts-expect-error A world is no fixture.
bodies.shapeOf(world);
