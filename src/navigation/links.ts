// The ways to leave a floor.
import type { Floor } from "./floor.ts";
import { clamp, clampInside, EPSILON, growArea, type Range } from "./range.ts";
import { SECTOR, type Space } from "./space.ts";
import { floorsOfSpan } from "./span.ts";
import { CLEARANCE, type Gate, type Landing, type Launch, sweep, trace } from "./sweep.ts";

/** In tiles: how far from the ends of their ranges a take-off and a landing are put, where there is room. */
const END_MARGIN = 0.5;
/** In tiles: links between two floors are at least this far apart. */
const LINK_SPACING = 3;
/** In tiles: the distance between take-offs on a slope. */
const SLOPE_SPACING = 1.5;
/** In tiles: how far the lowest jump rises. The next ones rise by whole tiles more. */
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
  for (const landing of sweep(space, launch).landings) {
    if (landing.floor.kind !== "rung" && (!best || distanceTo(landing) < distanceTo(best))) best = landing;
  }
  if (!best) return undefined;
  const toX = clampInside(x, best.left, best.right, distanceTo(best) > 0 ? END_MARGIN : 0);
  return flightOf(space, "fall", best.floor, launch, best, toX);
}

function walksFrom(space: Space, from: Floor): Link[] {
  return [-1, 1].flatMap((direction) => {
    const to = space.beyond(from, direction);
    return typeof to === "string" ? [] : straightLink("walk", from, to, from.endAt(direction), 0);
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
  const { left, right } = space.footingOn(floor);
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
    this.#walkable = new Set(floorsOfSpan(space, from, 3 * body.speed * body.fallTime(body.jumpHeight + 1)));
    const ladder = new Set(links.filter(({ type }) => type === "climb").map(({ to }) => to));
    for (const floor of ladder) {
      if (floor.kind === "rung" || from.kind === "rung") this.#walkable.add(floor);
      if (floor.kind !== "rung" || Math.abs(floor.top - from.top) > body.jumpHeight + SECTOR) continue;
      for (const { to } of climbsFrom(space, floor)) ladder.add(to);
    }
    // A floor can change what lies beyond it only by being replaced, so its sector must be watched.
    for (const floor of this.#walkable) space.sectorsIn(floor);
  }

  add(type: MoveType, launch: Launch, landings = sweep(this.#space, launch).landings): void {
    const landed = new Set(landings.map(({ floor }) => floor));
    for (const landing of landings) {
      const { floor } = landing;
      if (this.#walkable.has(floor)) continue;
      const side = floor.left >= launch.right ? -1 : floor.right <= launch.left ? 1 : 0;
      const nearer = side === 0 ? undefined : this.#space.beyond(floor, side);
      if (typeof nearer === "object" && landed.has(nearer) && this.#space.beyond(nearer, -side) === floor) continue;
      for (const x of landingSpots(launch, landing)) {
        const isServed = this.#links.some(
          (link) =>
            link.to === floor &&
            Math.abs(link.toX - x) < LINK_SPACING &&
            (type !== "fall" || (link.type === "fall" && Math.abs(link.fromX - launch.left) < END_MARGIN)),
        );
        if (!isServed) this.#links.push(flightOf(this.#space, type, this.#from, launch, landing, x));
      }
    }
  }

  /** The lowest jump that reaches a place is kept. Lower jumps also pass under what stops the highest. */
  addJumps({ left, right }: Range): void {
    const { jumpHeight, speed, skin } = this.#space.body;
    const y = this.#from.heightAt(left);
    const jump = (apex: number, share: number): Launch => ({ left, right, y, apex, rises: true, speed: speed * share });
    const highest = jump(y + jumpHeight, FULL_SPEED);
    const { landings, ceilings } = sweep(this.#space, highest);
    if (ceilings.length === 0 && landings.every(({ floor }) => this.#walkable.has(floor))) return;
    const rise = Math.ceil(jumpHeight / 6);
    for (let height = HOP; height < jumpHeight - 0.2; height += rise) this.add("jump", jump(y + height, EASY_SPEED));
    this.add("jump", highest, landings);
    for (const ceiling of new Set(ceilings)) {
      if (ceiling - skin > y + CLEARANCE) this.add("jump", jump(ceiling - skin, FULL_SPEED));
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

function flightOf(space: Space, type: MoveType, from: Floor, launch: Launch, landing: Landing, toX: number): Link {
  const { body } = space;
  const { apex, y, rises } = launch;
  const to = landing.floor;
  // The body steers on past a landing at the very lip, in case it has the time.
  const footing = space.footingOn(to);
  const aim = to.slope === 0 ? clampInside(toX, footing.left, footing.right, END_MARGIN) : toX;
  const { gates, takeOffs } = trace(landing, toX, aim);
  const fromX = clampInside(toX, takeOffs.left, takeOffs.right, END_MARGIN);
  const leeway = Math.max(Math.min(fromX - takeOffs.left, takeOffs.right - fromX) / 2, body.skin);
  const seconds = (rises ? body.fallTime(apex - y) : 0) + body.fallTime(apex - to.heightAt(toX)) + FLIGHT_DELAY;
  return { type, from, fromX, to, toX, seconds, leeway, apex, gates };
}
