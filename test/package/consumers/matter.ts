import Matter from "matter-js";
import { buildBodies } from "tileweld/matter";
import { terrain } from "./no-engine.js";

const engine = Matter.Engine.create();
const bodies = buildBodies(Matter, engine, terrain, {
  onBuried: (body) => Matter.Composite.remove(engine.world, body),
});
Matter.Events.on(engine, "collisionStart", ({ pairs }) =>
  pairs.map(({ bodyA }) => bodies.shapeOf(bodyA)?.material.length),
);

// @ts-expect-error An engine is no body.
bodies.shapeOf(engine);
