import * as planck from "planck";
import { buildBodies } from "tileweld/planck";
import { terrain, typed } from "./no-engine.js";

const world = new planck.World();
const bodies = buildBodies(planck, world, terrain);
world.on("begin-contact", (contact) => bodies.shapeOf(contact.getFixtureA())?.material.length);

// @ts-expect-error A world is no fixture.
bodies.shapeOf(world);

const sounding = buildBodies(planck, world, typed);
world.on("begin-contact", (contact) => {
  sounding.materialOf(contact.getFixtureA())?.userData?.sound satisfies "thud" | "splash" | undefined;
  sounding.shapeOf(contact.getFixtureA())?.object?.id satisfies number | string | undefined;
});
