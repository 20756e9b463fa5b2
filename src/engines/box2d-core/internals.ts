// All that the adapter uses of @box2d/core's private parts. Without them, every edit costs as much as the level is large.
import type { b2World } from "@box2d/core";
import { checkBuild } from "../checks.ts";

function movedShapes(world: b2World): unknown[] {
  return (world.GetContactManager().m_broadPhase as unknown as { m_moveBuffer: unknown[] })?.m_moveBuffer;
}

export function checkInternals(world: b2World): void {
  checkBuild(Array.isArray(movedShapes(world)), "@box2d/core", "its broad phase");
}

/**
 * Each removal scans the list of moved shapes, which never shrinks after a build, not even in a step. Finding the new
 * contacts, as a step begins by doing, leaves nothing in it that is needed.
 */
export function prepareRemoval(world: b2World): void {
  world.GetContactManager().FindNewContacts();
  movedShapes(world).length = 0;
}
