// Where a body can rest: the tops of the obstacles and one-way edges, less the parts that other obstacles cover.
import type { Body } from "./body.ts";
import { type Area, clamp, EPSILON, type Range, solve, touches } from "./range.ts";
import type { Scene, Surface } from "./scene.ts";

/** In tiles. A one-way floor picks up a body that walks no more than this below it. */
export const LEVEL = 0.08;

/** Where floors of two kinds coincide, the earlier kind is kept. */
const KINDS = ["slot", "solid", "oneWay", "ladderTop", "rung"] as const;
type FloorKind = (typeof KINDS)[number];

export type SpanEnd = "wall" | "ledge" | "hazard";

/** A straight stretch of the places of the body's feet. A ladder is a stack of rungs, one tile apart. */
export class Floor implements Area {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
  readonly slope: number;
  readonly kind: FloorKind;
  /** For a rung: its ladder. */
  readonly ladder: Area | undefined;
  /** Set when an edit has replaced it. */
  isStale = false;
  /** What a body that walks off each end comes to, once that has been asked. */
  toLeft: Floor | SpanEnd | undefined;
  toRight: Floor | SpanEnd | undefined;
  /** The part of it with a sure footing, once that has been asked. */
  footing: Range | undefined;
  readonly #y: number;

  /** `y` is the height at `left`. */
  constructor(left: number, right: number, y: number, slope: number, kind: FloorKind, ladder?: Area) {
    this.left = left;
    this.right = right;
    this.#y = y;
    this.slope = slope;
    this.bottom = Math.min(y, this.heightAt(right));
    this.top = Math.max(y, this.heightAt(right));
    this.kind = kind;
    this.ladder = ladder;
  }

  /** Whether it is the agent that holds a body up here. */
  get isHeld(): boolean {
    return this.kind !== "solid" && this.kind !== "oneWay";
  }

  heightAt(x: number): number {
    return this.#y + (x - this.left) * this.slope;
  }

  /** The x of its right end for a direction of 1, and of its left end for −1. */
  endAt(direction: number): number {
    return direction > 0 ? this.right : this.left;
  }

  /** The part of it between two heights, both of which must be level with it. */
  rangeBetween(low: number, high: number): Range {
    if (this.slope === 0) return this;
    const a = clamp(this.left + (low - this.#y) / this.slope, this.left, this.right);
    const b = clamp(this.left + (high - this.#y) / this.slope, this.left, this.right);
    return { left: Math.min(a, b), right: Math.max(a, b) };
  }

  part(left: number, right: number): Floor {
    return new Floor(left, right, this.heightAt(left), this.slope, this.kind, this.ladder);
  }
}

/** The floors in an area, cut at its borders. None overlaps another, except that rungs may lie on other kinds. */
export function findFloors(scene: Scene, area: Area, body: Body): Floor[] {
  const tops: Floor[] = [];
  for (const surface of scene.surfaces) addTops(tops, surface, scene.surfaces, body);
  for (const ladder of scene.ladders) addLadder(tops, ladder, scene.ladders, body);
  tops.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.left - b.left);

  const free: Floor[] = [];
  for (const top of tops) {
    if (!touches(top, area)) continue;
    const covers: Range[] = [];
    for (const floor of free) if (isInLine(floor, top)) covers.push(floor);
    for (const obstacle of scene.obstacles) {
      const range = touches(obstacle, top) && obstacle.rangeAlong(top.left, top.heightAt(top.left), top.slope);
      if (range) covers.push(range);
    }
    const { left, right } = top.rangeBetween(area.bottom, area.top);
    addUncovered(free, top, Math.max(left, area.left), Math.min(right, area.right), covers);
  }
  const oneWays = free.filter(({ kind }) => kind === "oneWay");
  if (oneWays.length === 0) return free;
  const floors: Floor[] = [];
  for (const floor of free) {
    const covers =
      floor.kind === "rung" ? [] : oneWays.map((cover) => rangeUnder(cover, floor)).filter((range) => !!range);
    addUncovered(floors, floor, floor.left, floor.right, covers);
  }
  return floors;
}

/** Adds what is left of a top between `start` and `end` when the ranges that cover it are taken away. */
function addUncovered(floors: Floor[], top: Floor, start: number, end: number, covers: Range[]): void {
  let from = start;
  if (covers.length > 1) covers.sort((a, b) => a.left - b.left);
  for (const { left, right } of covers) {
    addPart(floors, top, from, Math.min(left, end));
    from = Math.max(from, right);
  }
  addPart(floors, top, from, end);
}

/** A box rests on a slope by its uphill corner, and on a flat top or a peak by any part of its base. */
function addTops(tops: Floor[], surface: Surface, all: readonly Surface[], body: Body): void {
  const { left, right, y0, y1, top, kind } = surface;
  if (kind !== "solid" && kind !== "oneWay") return;
  const { radius } = body;
  const slope = Math.abs(y1 - y0) < EPSILON ? 0 : (y1 - y0) / (right - left);
  const shift = slope > 0 ? -radius : radius;
  if (slope !== 0 && Math.abs(slope) <= body.steepest)
    tops.push(new Floor(left + shift, right + shift, y0, slope, kind));

  // Solid ground that goes on upwards covers the overhang by itself. One-way ground does not, so it is left out here.
  const risesFrom = (gap: number, y: number, other: Surface, near: number, far: number): boolean =>
    other.kind === "oneWay" &&
    Math.abs(gap) < EPSILON &&
    near - y <= Math.max(body.stepHeight, LEVEL) &&
    (near > y + EPSILON || (near > y - EPSILON && far > y + EPSILON));
  const isOneWay = kind === "oneWay";
  const risesLeft = isOneWay && all.some((other) => risesFrom(other.right - left, y0, other, other.y1, other.y0));
  const risesRight = isOneWay && all.some((other) => risesFrom(other.left - right, y1, other, other.y0, other.y1));
  const from = slope > 0 ? right - radius : left + (risesLeft ? radius : -radius);
  const to = slope < 0 ? left + radius : right + (risesRight ? -radius : radius);
  if (from < to) tops.push(new Floor(from, to, top, 0, kind));

  // A slot is a gap of just the body's width. The body does not fit in it, but nothing surely holds it up there.
  const isAcrossSlot = (other: Surface): boolean =>
    Math.abs(other.left - right - 2 * (radius - body.skin)) < 2 * body.skin &&
    other.kind !== "ceiling" &&
    Math.abs(other.y0 - y1) < EPSILON;
  const fills = (other: Surface): boolean =>
    Math.abs(other.left - right) < EPSILON && other.kind !== "ceiling" && Math.abs(other.y0 - y1) < LEVEL;
  if (slope >= 0 && all.some(isAcrossSlot) && !all.some(fills)) {
    tops.push(new Floor(right + radius / 2, right + 1.5 * radius, top, 0, "slot"));
  }
}

/** A body climbs while its centre is on the ladder. */
function addLadder(tops: Floor[], ladder: Area, ladders: readonly Area[], body: Body): void {
  const { left, right, bottom, top } = ladder;
  const middle = (left + right) / 2;
  const isLadderAt = (y: number): boolean =>
    ladders.some((other) => other.left < middle && other.right > middle && other.bottom < y && other.top > y);
  const goesOn = isLadderAt(top + LEVEL);
  if (!goesOn) tops.push(new Floor(left - body.radius, right + body.radius, top, 0, "ladderTop"));
  if (body.climbSpeed === 0) return;
  const lowest = isLadderAt(bottom - LEVEL) ? bottom + 0.75 : bottom - body.halfHeight;
  for (let y = goesOn ? top : top - 1; y > lowest - 0.75 + EPSILON; y--) {
    tops.push(new Floor(left, right, Math.max(y, Math.min(lowest, bottom)), 0, "rung", ladder));
  }
}

function isInLine(a: Floor, b: Floor): boolean {
  return (
    Math.abs(a.heightAt(b.left) - b.heightAt(b.left)) < EPSILON &&
    Math.abs(a.slope - b.slope) < EPSILON &&
    (a.kind === "rung") === (b.kind === "rung")
  );
}

/** Adds a part of `top`, as a longer floor if it continues one. */
function addPart(floors: Floor[], top: Floor, left: number, right: number): void {
  if (right - left < 10 * EPSILON) return;
  const at = floors.findIndex(
    (floor) => Math.abs(floor.right - left) < EPSILON && floor.kind === top.kind && isInLine(floor, top),
  );
  if (at < 0) floors.push(top.part(left, right));
  else floors[at] = floors[at].part(floors[at].left, right);
}

/** The part of a floor that lies just under a one-way floor. The engine would lift a body from there on to that. */
function rangeUnder(cover: Floor, floor: Floor): Range | undefined {
  if (cover.top <= floor.bottom || cover.bottom > floor.top + LEVEL) return undefined;
  const x = floor.left;
  const under = solve(cover.heightAt(x) - floor.heightAt(x), cover.slope - floor.slope, 0, LEVEL);
  if (!under) return undefined;
  const [left, right] = [Math.max(x + under.left, cover.left), Math.min(x + under.right, cover.right)];
  return right - left > EPSILON ? { left, right } : undefined;
}
