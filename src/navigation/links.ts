// The ways to leave a floor.

import { type Gate, gatesBelow, gatesTo, takeOffsFor } from "./corridor.ts";
import { type Floor, LEVEL } from "./floor.ts";
import { clamp, clampInside, EPSILON, growArea, type Range, touches } from "./range.ts";
import { SECTOR, type Space } from "./space.ts";
import { floorsOfSpan } from "./span.ts";
import { CLEARANCE, type Landing, type Launch, sweep, thicknessOf } from "./sweep.ts";

/** In tiles: how far from the ends of their ranges a take-off and a landing are put, where there is room. */
const END_MARGIN = 0.5;
/** In tiles: links between two floors are at least this far apart. */
const LINK_SPACING = 3;
/** In tiles: the distance between take-offs on a slope. */
const SLOPE_SPACING = 2;
/** In tiles: how far the lowest jump rises above its ends, and how much higher each next try is. */
const HOP = 0.6;
/** The share of its speed that a flight may count on, if it could jump higher instead and if it could not. */
const EASY_SPEED = 0.8;
const FULL_SPEED = 0.98;
/** In seconds: what lining up and landing add to a flight. */
const FLIGHT_DELAY = 0.05;

export type MoveType = "walk" | "fall" | "jump" | "drop" | "climb";

export interface Link {
  readonly type: MoveType;
  readonly from: Floor;
  readonly fromX: number;
  readonly to: Floor;
  readonly toX: number;
  readonly seconds: number;
  /** How far from `fromX` it may start. */
  readonly leeway: number;
  /** For a flight. */
  readonly apex: number;
  readonly gates: readonly Gate[];
}

const NO_GATES: readonly Gate[] = [];

export function findLinks(space: Space, floor: Floor): Link[] {
  const links = [...walksFrom(space, floor), ...climbsFrom(space, floor)];
  const flights = new Flights(space, floor, links);
  const { speed, jumpHeight } = space.body;
  const descend = (type: MoveType, { left, right }: Range, through?: Floor): void => {
    const y = floor.heightAt(left);
    flights.add(type, { left, right, y, apex: y, rises: false, speed: speed * FULL_SPEED, through });
  };
  const takeOffs = takeOffsOn(space, floor);

  if (floor.kind === "rung") descend("fall", floor);
  else {
    for (const direction of [-1, 1]) {
      const x = floor.endAt(direction);
      if (space.beyond(floor, direction) === "ledge") descend("fall", { left: x, right: x });
    }
    if (floor.kind !== "solid") for (const range of takeOffs) descend("drop", range, floor);
  }
  if (jumpHeight > CLEARANCE) for (const range of takeOffs) flights.addJumps(range);
  return links;
}

/** A flight that comes down as nearly straight as it can, for a body that finds itself in the air. */
export function findRescue(space: Space, x: number, y: number, velocityY: number): Link | undefined {
  const { skin, gravity, speed } = space.body;
  const apex = y + velocityY ** 2 / (2 * gravity) + CLEARANCE + skin;
  const launch = { left: x - 2 * skin, right: x + 2 * skin, y, apex, rises: velocityY > 0, speed: speed * EASY_SPEED };
  let best: Landing | undefined;
  const distanceTo = ({ left, right }: Range): number => Math.abs(clamp(x, left, right) - x);
  for (const landing of sweep(space, launch)) {
    if (landing.floor.kind !== "rung" && (!best || distanceTo(landing) < distanceTo(best))) best = landing;
  }
  if (!best) return undefined;
  const toX = clampInside(x, best.left, best.right, distanceTo(best) > 0 ? END_MARGIN : 0);
  return flightOf(space, "fall", best.floor, launch, best, toX);
}

function walksFrom(space: Space, from: Floor): Link[] {
  return [-1, 1].flatMap((direction) => {
    const to = space.beyond(from, direction);
    if (typeof to === "string") return [];
    const x = from.endAt(direction);
    const step = Math.abs(to.heightAt(x) - from.heightAt(x));
    return straightLink("walk", from, to, x, step > 2 * LEVEL ? space.body.fallTime(step) : 0);
  });
}

/** A climb joins a rung to the rungs and other floors within a tile of it, those level with it included. */
function climbsFrom(space: Space, from: Floor): Link[] {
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
  return { type, from, fromX: x, to, toX: x, seconds, leeway: 0.04, apex: 0, gates: NO_GATES };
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

/** Picks, from all the landings of the sweeps from one floor, the few that are worth a link. */
class Flights {
  readonly #space: Space;
  readonly #from: Floor;
  readonly #links: Link[];
  /** The floors nearby that the body reaches without a flight. */
  readonly #walkable: Set<Floor>;

  constructor(space: Space, from: Floor, links: Link[]) {
    const { body } = space;
    this.#space = space;
    this.#from = from;
    this.#links = links;
    const reach = 3 * body.speed * body.fallTime(body.jumpHeight + 1);
    this.#walkable = new Set(floorsOfSpan(space, from, reach));
    const ladder = new Set(links.filter(({ type }) => type === "climb").map(({ to }) => to));
    for (const floor of ladder) {
      if (floor.kind === "rung" || from.kind === "rung") {
        for (const each of floorsOfSpan(space, floor, reach)) this.#walkable.add(each);
      }
      if (floor.kind !== "rung" || Math.abs(floor.top - from.top) > body.jumpHeight + SECTOR) continue;
      for (const { to } of climbsFrom(space, floor)) ladder.add(to);
    }
    // A floor can change what lies beyond it only by being replaced, so its sector must be watched.
    for (const floor of this.#walkable) space.sectorsIn(floor);
  }

  add(type: MoveType, launch: Launch): Landing[] {
    const landings = sweep(this.#space, launch).filter(({ floor }) => !this.#walkable.has(floor));
    for (const landing of landings) {
      const { floor } = landing;
      const side = floor.left >= launch.right ? -1 : floor.right <= launch.left ? 1 : 0;
      const nearer = side === 0 ? undefined : this.#space.beyond(floor, side);
      const isReached = typeof nearer === "object" && landings.some((other) => other.floor === nearer);
      if (isReached && this.#space.beyond(nearer, -side) === floor) continue;
      for (const x of landingSpots(launch, landing)) {
        // A fall from each ledge is kept, and each drop that goes straight down. The rest must add something.
        const isStraight = x >= launch.left && x <= launch.right;
        const isRival = (link: Link): boolean =>
          type === "fall"
            ? link.type === type && link.fromX === launch.left
            : type === "jump" || !isStraight || link.type === type;
        const isServed = this.#links.some(
          (link) => link.to === floor && Math.abs(link.toX - x) < LINK_SPACING && isRival(link),
        );
        if (!isServed) this.#links.push(flightOf(this.#space, type, this.#from, launch, landing, x));
      }
    }
    return landings;
  }

  /** The highest jump reaches the most. Lower ones pass under the ceilings and one-way floors that it meets. */
  addJumps({ left, right }: Range): void {
    const space = this.#space;
    const { body } = space;
    const y = this.#from.heightAt(left);
    const speed = body.speed * FULL_SPEED;
    const highest = y + body.jumpHeight;
    const reach = 1.5 * speed * body.fallTime(body.jumpHeight);
    const area = { left: left - reach, right: right + reach, bottom: y, top: highest };
    const apexes = [highest];
    const addApex = (apex: number): void => {
      const isNew = apexes.every((other) => other > apex + EPSILON || other < apex - HOP / 2);
      if (isNew && apex > y + CLEARANCE && apex < highest) apexes.push(apex);
    };
    for (const { obstacles } of space.sectorsIn(area)) {
      for (const each of obstacles) if (each.isOverhead && touches(each, area)) addApex(each.bottom - body.skin);
    }
    for (const apex of apexes) {
      for (const { floor } of this.add("jump", { left, right, y, apex, rises: true, speed })) {
        const thickness = thicknessOf(floor, floor.top, space);
        if (thickness > 0) addApex(floor.bottom - thickness - body.skin);
      }
    }
  }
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
