// The links on which a body does not fly: walks and climbs.
import { type Floor, LEVEL } from "./floor.ts";
import type { Link, MoveType } from "./link.ts";
import { clampInside, EPSILON, growArea } from "./range.ts";
import type { Space } from "./space.ts";

export function walksFrom(space: Space, from: Floor): Link[] {
  return [-1, 1].flatMap((direction) => {
    const to = space.beyond(from, direction);
    if (typeof to === "string") return [];
    const x = from.endAt(direction);
    const step = Math.abs(to.heightAt(x) - from.heightAt(x));
    return straightLink("walk", from, to, x, step > 2 * LEVEL ? space.body.fallTime(step) : 0);
  });
}

/** A climb joins a rung to the rungs and other floors within a tile of it, those level with it included. */
export function climbsFrom(space: Space, from: Floor): Link[] {
  const { climbSpeed, headroom } = space.body;
  if (climbSpeed === 0) return [];
  return space.floorsIn(growArea(from, 0, 1 + EPSILON)).flatMap((to) => {
    const ladder = from.ladder ?? to.ladder;
    if (!ladder || to === from) return [];
    const [here, there] = [space.footingOn(from), space.footingOn(to)];
    const [left, right] = [Math.max(here.left, there.left), Math.min(here.right, there.right)];
    const x = clampInside((ladder.left + ladder.right) / 2, left, right, 0.1);
    const [low, high] = [from.heightAt(x), to.heightAt(x)].sort((a, b) => a - b);
    const isInReach = right - left > EPSILON && high - low < 1 + EPSILON && low + headroom > ladder.bottom;
    if (!isInReach || space.obstacleAt(x, low, high)) return [];
    return straightLink("climb", from, to, x, (high - low) / climbSpeed + EPSILON);
  });
}

function straightLink(type: MoveType, from: Floor, to: Floor, x: number, seconds: number): Link {
  return { type, from, fromX: x, to, toX: x, seconds, leeway: 0.04, apex: 0, gates: [] };
}
