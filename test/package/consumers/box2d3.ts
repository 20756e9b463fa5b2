import Box2DFactory from "box2d3-wasm";
import { buildBodies } from "tileweld/box2d3";
import { terrain } from "./no-engine.js";

const box2d = await Box2DFactory();
const world = box2d.b2CreateWorld(box2d.b2DefaultWorldDef());
const bodies = buildBodies(box2d, world, terrain);
const [from, along] = [new box2d.b2Vec2(1, 5), new box2d.b2Vec2(0, -9)];
bodies.shapeOf(box2d.b2World_CastRayClosest(world, from, along, box2d.b2DefaultQueryFilter()).shapeId);

// @ts-expect-error A number is no shape id.
bodies.shapeOf(1);
