// Finds the game's sleeping and moving bodies in a Rapier world.
import { type Box, boxesOverlap, centreOfBox, EMPTY_BOX, growBox, joinBoxes } from "../../geometry/box.ts";
import type { Point } from "../../geometry/point.ts";
import type { Occupant, Part, Sleeper } from "../engine.ts";
import { boxAroundPoints } from "../points.ts";
import { collidersOf, groupsAccept, parentOf, readPose, toOutlines } from "./colliders.ts";
import type { RapierGate } from "./gate.ts";
import type { Collider, Mover, RigidBody, World } from "./module.ts";

/** In tiles: how far a new body's colliders are taken to reach from its place. */
const BODY_REACH = 8;

export function findSleepers({ rapier, world }: RapierGate, bounds: Box): Sleeper[] {
  return collidersIn(world, bounds).flatMap((collider) => {
    const body = parentOf(collider);
    if (!body?.isDynamic() || !body.isSleeping()) return [];
    return { ...boxAroundPoints(toOutlines(readPose(rapier, collider)).flat()), wake: () => body.wakeUp() };
  });
}

export function findOccupants(gate: RapierGate, bounds: Box, tile: number): Occupant<Mover>[] {
  const { world } = gate;
  world.propagateModifiedBodyPositionsToColliders();
  const characters = gate.characters();
  // Kinematic bodies are mostly platforms, which pass through walls. Without a list of characters, any may be one.
  const anyIsCharacter = characters.length === 0 && world.characterControllers.size > 0;
  const mayBeCharacter = (body: RigidBody): boolean =>
    anyIsCharacter &&
    body.isKinematic() &&
    !(body.numColliders() > 0 && gate.placed.has(body.collider(body.numColliders() - 1)));
  // A query misses what was made or moved since the last step, so bodies are also found by their place.
  const reported = new Set(collidersIn(world, bounds).map(parentOf));
  const around = growBox(bounds, BODY_REACH * tile);
  const isNear = (body: RigidBody): boolean =>
    reported.has(body) || boxesOverlap(boxAroundPoints([body.translation()]), around);
  const bodies = world.bodies.getAll().filter((body) => (body.isDynamic() || mayBeCharacter(body)) && isNear(body));
  return [...new Set([...bodies, ...characters])]
    .map((mover) => toOccupant(gate, mover))
    .filter(({ parts }) => boxesOverlap(parts.reduce(joinBoxes, EMPTY_BOX), bounds));
}

function collidersIn(world: World, bounds: Box): Collider[] {
  const center = centreOfBox(bounds);
  const halfSize = { x: bounds.maxX - center.x, y: bounds.maxY - center.y };
  const found: Collider[] = [];
  world.collidersWithAabbIntersectingAabb(center, halfSize, (collider) => found.push(collider) > 0);
  return found.filter(Boolean);
}

function toOccupant(gate: RapierGate, mover: Mover): Occupant<Mover> {
  const { rapier, world } = gate;
  // A controller needs its offset from the ground.
  const skin = mover instanceof rapier.RigidBody && mover.isDynamic() ? 0 : gate.characterOffset();
  const toParts = (collider: Collider): Part[] => {
    const pose = readPose(rapier, collider);
    return toOutlines(pose).map((outline) => ({
      ...growBox(boxAroundPoints(outline), skin),
      contains: (point) => collider.containsPoint(point),
      collidesWith: (material) => groupsAccept(pose.groups, material),
    }));
  };
  const moveBy = (shift: Point): void => {
    const { x, y } = mover.translation();
    mover.setTranslation({ x: x + shift.x, y: y + shift.y }, true);
    world.propagateModifiedBodyPositionsToColliders();
  };
  return { body: mover, parts: collidersOf(rapier, mover).flatMap(toParts), moveBy };
}
