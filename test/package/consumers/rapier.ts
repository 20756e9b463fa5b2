import RAPIER from "rapier";
import { buildBodies } from "tileweld/rapier";
import { terrain } from "./no-engine.js";

const world = new RAPIER.World({ x: 0, y: 10 });
const events = new RAPIER.EventQueue(true);
const bodies = buildBodies(RAPIER, world, terrain, { onBuried: (body, free) => body.isValid() && free() });
const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased());
const collider = world.createCollider(RAPIER.ColliderDesc.ball(1), body);

world.step(events, bodies.hooks({ filterContactPair: () => RAPIER.SolverFlags.COMPUTE_IMPULSE }));
events.drainCollisionEvents((handle) => bodies.shapeOf(handle)?.material.length);
world
  .createCharacterController(0.01)
  .computeColliderMovement(collider, { x: 1, y: 0 }, undefined, undefined, bodies.characterFilter(collider));
bodies.dropThrough(body);

// @ts-expect-error A body is no collider.
bodies.shapeOf(body);
// @ts-expect-error A hook returns flags.
bodies.hooks({ filterContactPair: () => "yes" });
