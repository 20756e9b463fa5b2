// Picks, from all the landings of the sweeps from one floor, the few falls, drops and jumps that are worth a link.
import { gatesBelow, gatesTo, takeOffsFor } from "./corridor.ts";
import type { Floor } from "./floor.ts";
import type { Link, MoveType } from "./link.ts";
import { clamp, clampInside, EPSILON, type Range, touches } from "./range.ts";
import { SECTOR, type Space } from "./space.ts";
import { floorsOfSpan } from "./span.ts";
import { CLEARANCE, type Landing, type Launch, sweep, thicknessOf } from "./sweep.ts";

/** In tiles: how far from the ends of their ranges a take-off and a landing are put, where there is room. */
const END_MARGIN = 0.5;
/** In tiles: links between two floors are at least this far apart. */
const LINK_SPACING = 3;
/** In tiles: how far a body may slide when it lands on a slope of 45°. */
const SLIDE = 0.25;
/** In tiles: the distance between take-offs on a slope. */
const SLOPE_SPACING = 2;
/** In tiles: how far the lowest jump rises above its ends, and how much higher each next try is. */
const HOP = 0.6;
/** The share of its speed that a flight may count on, if it could jump higher instead and if it could not. */
const EASY_SPEED = 0.8;
const FULL_SPEED = 0.98;
/** In seconds: what lining up and landing add to a flight. */
export const FLIGHT_DELAY = 0.05;

export function flightsFrom(space: Space, from: Floor, groundLinksOf: (floor: Floor) => Link[]): Link[] {
  const { jumpHeight } = space.body;
  const speed = space.body.speed * FULL_SPEED;
  const near = floorsWithoutFlight(space, from, groundLinksOf);
  const links: Link[] = [];
  const fly = (type: MoveType, launch: Launch): Landing[] => {
    const landings = withoutSlips(space, sweep(space, launch, near));
    for (const landing of landings) {
      for (const x of isBeyondAnother(space, launch, landing.floor, landings) ? [] : landingSpots(launch, landing)) {
        const isServed = links.some((link) => link.to === landing.floor && serves(link, type, launch, x));
        if (!isServed) links.push(flightOf(space, type, from, launch, landing, x));
      }
    }
    return landings;
  };
  const descend = (type: MoveType, { left, right }: Range, through?: Floor): void => {
    const y = from.heightAt(left);
    fly(type, { left, right, y, apex: y, rises: false, speed, through });
  };

  const takeOffs = takeOffsOn(space, from);
  if (from.kind === "rung") descend("fall", from);
  for (const direction of from.kind === "rung" ? [] : [-1, 1]) {
    const x = from.endAt(direction);
    if (space.beyond(from, direction) === "ledge") descend("fall", { left: x, right: x });
  }
  if (from.kind === "oneWay" || from.kind === "ladderTop") for (const range of takeOffs) descend("drop", range, from);
  for (const { left, right } of jumpHeight > CLEARANCE ? takeOffs : []) {
    const y = from.heightAt(left);
    tryApexes(space, { left, right }, y, (apex) =>
      fly("jump", { left, right, y, apex, rises: true, speed, through: undefined }),
    );
  }
  return links;
}

/** A flight that comes down as nearly straight as it can, for a body that finds itself in the air. */
export function findRescue(space: Space, x: number, y: number, velocityY: number): Link | undefined {
  const { skin, gravity, speed } = space.body;
  const apex = y + velocityY ** 2 / (2 * gravity) + CLEARANCE + skin;
  const launch = {
    left: x - 2 * skin,
    right: x + 2 * skin,
    y,
    apex,
    rises: velocityY > 0,
    through: undefined,
    speed: speed * EASY_SPEED,
  };
  let best: Landing | undefined;
  const distanceTo = ({ left, right }: Range): number => Math.abs(clamp(x, left, right) - x);
  for (const landing of sweep(space, launch, new Set())) {
    if (landing.floor.kind !== "rung" && (!best || distanceTo(landing) < distanceTo(best))) best = landing;
  }
  if (!best) return undefined;
  const toX = clampInside(x, best.left, best.right, distanceTo(best) > 0 ? END_MARGIN : 0);
  return flightOf(space, "fall", best.floor, launch, best, toX);
}

/** One sweep serves the whole of a flat floor. A slope has a take-off at each end of its span, and some between. */
function takeOffsOn(space: Space, floor: Floor): Range[] {
  // A jump can start with the very corner of the body on a ledge.
  const [left, right] = [-1, 1].map((side) =>
    space.limitTowards(floor, floor.endAt(side), side, 1.5 * space.body.skin),
  );
  if (left > right) return [];
  if (floor.slope === 0) return [{ left, right }];
  const places: number[] = [];
  if (left > floor.left || typeof space.beyond(floor, -1) === "string") places.push(left);
  if (right < floor.right || typeof space.beyond(floor, 1) === "string") places.push(right);
  for (let at = Math.ceil(left / SLOPE_SPACING); at * SLOPE_SPACING < right; at++) places.push(at * SLOPE_SPACING);
  return places.map((x) => ({ left: x, right: x }));
}

/** The floors nearby that a body gets to by walking or climbing, and so need not fly to. */
function floorsWithoutFlight(space: Space, from: Floor, groundLinksOf: (floor: Floor) => Link[]): Set<Floor> {
  const { body } = space;
  const reach = 3 * body.speed * body.fallTime(body.jumpHeight + 1);
  const floors = new Set(floorsOfSpan(space, from, reach));
  const ladder = new Set<Floor>();
  const climbFrom = (floor: Floor): void => {
    for (const { type, to } of groundLinksOf(floor)) if (type === "climb") ladder.add(to);
  };
  climbFrom(from);
  for (const floor of ladder) {
    // A jump from the foot of a short ladder to its top is kept, since it may be the quicker way.
    if (floor.kind === "rung" || from.kind === "rung") {
      for (const each of floorsOfSpan(space, floor, reach)) floors.add(each);
    }
    if (floor.kind === "rung" && Math.abs(floor.top - from.top) <= body.jumpHeight + SECTOR) climbFrom(floor);
  }
  // The links depend on these floors, so the space's witness must see their sectors.
  for (const floor of floors) space.sectorsIn(floor);
  return floors;
}

/** The highest jump reaches the most. Lower ones pass under the ceilings and one-way floors that it meets. */
function tryApexes(space: Space, { left, right }: Range, y: number, jump: (apex: number) => Landing[]): void {
  const { body } = space;
  const highest = y + body.jumpHeight;
  const reach = 1.5 * body.speed * body.fallTime(body.jumpHeight);
  const area = { left: left - reach, right: right + reach, bottom: y, top: highest };
  const apexes = [highest];
  const add = (apex: number): void => {
    const isNew = apexes.every((other) => other > apex + EPSILON || other < apex - HOP / 2);
    if (isNew && apex > y + CLEARANCE && apex < highest) apexes.push(apex);
  };
  for (const { obstacles } of space.sectorsIn(area)) {
    for (const each of obstacles) if (each.isOverhead && touches(each, area)) add(each.bottom - body.skin);
  }
  for (const apex of apexes) {
    for (const { floor } of jump(apex)) {
      const thickness = thicknessOf(floor, floor.top, space);
      if (thickness > 0) add(floor.bottom - thickness - body.skin);
    }
  }
}

/** A body that comes down on a slope slides a little. It lands well above a ledge at the slope's foot, if it can. */
function withoutSlips(space: Space, landings: Landing[]): Landing[] {
  if (landings.every(({ floor }) => floor.slope === 0)) return landings;
  const firmParts = landings.map((landing) => {
    const { floor, left, right } = landing;
    if (floor.slope === 0) return landing;
    const downhill = -Math.sign(floor.slope);
    const inset = space.body.toe + SLIDE * Math.min(Math.abs(floor.slope), 2);
    const limit = space.limitTowards(floor, downhill > 0 ? right : left, downhill, inset);
    const part = downhill > 0 ? { ...landing, right: limit } : { ...landing, left: limit };
    return part.left < part.right ? part : undefined;
  });
  const hasFirmNeighbour = ({ floor }: Landing): boolean =>
    floorsOfSpan(space, floor, 2 * SLIDE).some((near) => firmParts.some((part) => part?.floor === near));
  return landings.flatMap((landing, at) => firmParts[at] ?? (hasFirmNeighbour(landing) ? [] : landing));
}

/** Whether the body can land on the floor before this one, and walk on from there. */
function isBeyondAnother(space: Space, launch: Range, floor: Floor, landings: readonly Landing[]): boolean {
  const side = floor.left >= launch.right ? -1 : floor.right <= launch.left ? 1 : 0;
  const nearer = side !== 0 && space.beyond(floor, side);
  return landings.some((other) => other.floor === nearer && space.beyond(other.floor, -side) === floor);
}

/** Whether a link makes another to `x` needless. A fall from each ledge is kept, and a drop that goes straight down. */
function serves(link: Link, type: MoveType, launch: Range, x: number): boolean {
  if (Math.abs(link.toX - x) >= LINK_SPACING) return false;
  if (type === "fall") return link.type === type && link.fromX === launch.left;
  return type === "jump" || link.type === type || x < launch.left || x > launch.right;
}

/** The near end of a landing that lies to one side. Above or below the take-offs, both ends and places between. */
function landingSpots(launch: Range, { left, right }: Range): number[] {
  const first = clampInside(launch.left, left, right, END_MARGIN);
  const last = clampInside(launch.right, left, right, END_MARGIN);
  const count = Math.floor((last - first) / (LINK_SPACING + EPSILON));
  if (count === 0) return [(first + last) / 2];
  return Array.from({ length: count + 1 }, (_, index) => first + ((last - first) * index) / count);
}

function flightOf(space: Space, type: MoveType, from: Floor, swept: Launch, landing: Landing, toX: number): Link {
  const { body } = space;
  const to = landing.floor;
  const toY = to.heightAt(toX);
  // The body steers on past a landing at the very lip, in case it has the time.
  const footing = space.footingOn(to);
  const aim = to.slope === 0 ? clampInside(toX, footing.left, footing.right, END_MARGIN) : toX;
  let gates = gatesTo(landing, toX, aim);
  let takeOffs = takeOffsFor(body, swept, gates, toX) ?? swept;
  let { apex } = swept;

  // A jump goes no higher than it must to land with ease.
  for (let lower = Math.max(swept.y, landing.slice.y) + HOP; type === "jump" && lower < apex; lower += HOP) {
    const below = gatesBelow(gates, lower);
    const easy = takeOffsFor(body, { ...swept, apex: lower, speed: body.speed * EASY_SPEED }, below, toX);
    if (easy) [gates, takeOffs, apex] = [below, easy, lower];
  }
  const fromX = clampInside(toX, takeOffs.left, takeOffs.right, END_MARGIN);
  const leeway = Math.max(Math.min(fromX - takeOffs.left, takeOffs.right - fromX) / 2, body.skin / 2);
  const seconds = (swept.rises ? body.fallTime(apex - swept.y) : 0) + body.fallTime(apex - toY) + FLIGHT_DELAY;
  return { type, from, fromX, to, toX, seconds, leeway, apex, gates };
}
