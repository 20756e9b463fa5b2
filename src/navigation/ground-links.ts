// The links on which a body does not fly: walks and climbs.
import { type Floor, LEVEL } from "./floor.ts";
import type { Link, MoveType } from "./link.ts";
import { clampInside, EPSILON, growArea } from "./range.ts";
import type { Space } from "./space.ts";

export function groundLinksFrom(space: Space, from: Floor): Link[] {
  const links: Link[] = [];
  for (const direction of [-1, 1]) {
    const to = space.beyond(from, direction);
    if (typeof to === "string") continue;
    space.sectorsIn(to); // The link depends on that floor.
    const x = from.endAt(direction);
    const step = Math.abs(to.heightAt(x) - from.heightAt(x));
    links.push(straightLink("walk", from, to, x, step > 2 * LEVEL ? space.body.fallTime(step) : 0));
  }
  if (space.body.climbSpeed === 0) return links;
  for (const to of space.floorsIn(growArea(from, 0, 1 + EPSILON))) {
    const climb = to !== from && climbBetween(space, from, to);
    if (climb) links.push(climb);
  }
  return links;
}

/** A climb joins a rung to the rungs and other floors within a tile of it, those level with it included. */
function climbBetween(space: Space, from: Floor, to: Floor): Link | undefined {
  const { climbSpeed, headroom } = space.body;
  const ladder = from.ladder ?? to.ladder;
  if (!ladder) return undefined;
  const here = space.footingOn(from);
  const there = space.footingOn(to);
  const left = Math.max(here.left, there.left);
  const right = Math.min(here.right, there.right);
  const x = clampInside((ladder.left + ladder.right) / 2, left, right, 0.1);
  const low = Math.min(from.heightAt(x), to.heightAt(x));
  const high = Math.max(from.heightAt(x), to.heightAt(x));
  const isInReach = right - left > EPSILON && high - low < 1 + EPSILON && low + headroom > ladder.bottom;
  if (!isInReach || space.obstacleAt(x, low, high)) return undefined;
  return straightLink("climb", from, to, x, (high - low) / climbSpeed + EPSILON);
}

export function straightLink(type: MoveType, from: Floor, to: Floor, x: number, seconds: number): Link {
  return { type, from, fromX: x, to, toX: x, seconds, leeway: 0.04, apex: 0, gates: [] };
}
