// The obstacles and floors of one body, made a sector at a time when first needed and forgotten near each edit.
import { TileweldError } from "../core/error.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { Body } from "./body.ts";
import { type Floor, findFloors, LEVEL, type SpanEnd } from "./floor.ts";
import type { Obstacle } from "./obstacle.ts";
import { type Area, EPSILON, type Range, touches } from "./range.ts";
import { readScene, type Surface, viewOf } from "./scene.ts";

/** In tiles. */
export const SECTOR = 16;
/** Sectors start this far above a row of tiles, so that no flat floor lies on a border. */
const SECTOR_LIFT = 0.3711;
const MAX_LISTED_TILES = 2 ** 25;
/** How far past the end of a floor the next one is looked for. */
const PROBE = 1e-4;

export interface Sector {
  readonly area: Area;
  readonly obstacles: readonly Obstacle[];
  readonly surfaces: readonly Surface[];
  readonly floors: readonly Floor[];
  isStale: boolean;
}

export class Space {
  readonly body: Body;
  /** Holds every floor, and all that the body can touch. */
  bounds: Area;
  /** Counts the edits. */
  version = 0;
  /** While set, it gains each sector that is looked at. */
  #witness: Sector[] | undefined;
  readonly #terrain: Terrain;
  readonly #sectors = new Map<number, Sector>();

  constructor(terrain: Terrain, body: Body) {
    this.body = body;
    this.#terrain = terrain;
    this.bounds = this.#influenceOf(body.toArea(terrain.bounds()));
    Space.#listen(terrain, new WeakRef(this));
  }

  /** The terrain does not keep a space alive, and drops the listener of one that has been collected. */
  static #listen(terrain: Terrain, reference: WeakRef<Space>): void {
    const stop = terrain.onChange(({ region }) => {
      const space = reference.deref();
      if (space) space.#forget(space.body.toArea(region));
      else stop();
    }, "inner");
  }

  /** Runs `find`, and adds to `sectors` those that it looks at. */
  watch<Result>(sectors: Sector[], find: () => Result): Result {
    const outer = this.#witness;
    this.#witness = sectors;
    try {
      return find();
    } finally {
      this.#witness = outer;
    }
  }

  /** Counts these sectors as looked at. */
  note(sectors: readonly Sector[]): void {
    const witness = this.#witness;
    if (witness) for (const sector of sectors) if (!witness.includes(sector)) witness.push(sector);
  }

  sectorsIn(area: Area): Sector[] {
    const sectors: Sector[] = [];
    const [firstColumn, lastColumn] = [columnAt(area.left), columnAt(area.right)];
    for (let row = rowAt(area.bottom), lastRow = rowAt(area.top); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        sectors.push(this.#sectors.get(keyOf(column, row)) ?? this.#build(column, row));
      }
    }
    this.note(sectors);
    return sectors;
  }

  floorsIn(area: Area): Floor[] {
    const found: Floor[] = [];
    for (const { floors } of this.sectorsIn(area))
      for (const floor of floors) if (touches(floor, area)) found.push(floor);
    return found;
  }

  allFloors(): Floor[] {
    const { left, right, bottom, top } = this.bounds;
    if ((right - left) * (top - bottom) > MAX_LISTED_TILES) {
      const size = `${Math.round(right - left)}×${Math.round(top - bottom)} tiles`;
      throw new TileweldError("limit-exceeded", `a terrain of about ${size} is too large to list; the limit is 2^25`);
    }
    return this.floorsIn(this.bounds);
  }

  /** An obstacle on an upright line, a hazard if there is one. */
  obstacleAt(x: number, bottom: number, top: number): Obstacle | undefined {
    let found: Obstacle | undefined;
    for (const { obstacles } of this.sectorsIn({ left: x, right: x, bottom, top })) {
      for (const obstacle of obstacles) if (!found?.isHazard && obstacle.blocks(x, bottom, top)) found = obstacle;
    }
    return found;
  }

  /** What a body that walks off the right (1) or left (−1) end of a floor comes to. */
  beyond(floor: Floor, direction: number): Floor | SpanEnd {
    const known = direction > 0 ? floor.toRight : floor.toLeft;
    if (typeof known === "string" || known?.isStale === false) return known;
    const found = this.#findBeyond(floor, direction);
    if (direction > 0) floor.toRight = found;
    else floor.toLeft = found;
    return found;
  }

  /** How far towards `x` a body can walk from a floor, if it stops `inset` short of a ledge. */
  limitTowards(start: Floor, x: number, direction: number, inset: number): number {
    for (let floor = start; (floor.endAt(direction) - x) * direction < inset; ) {
      const next = this.beyond(floor, direction);
      if (typeof next === "string") {
        const limit = floor.endAt(direction) - (next === "ledge" && floor.kind !== "rung" ? direction * inset : 0);
        return direction > 0 ? Math.min(x, limit) : Math.max(x, limit);
      }
      floor = next;
    }
    return x;
  }

  /** The part of a floor with a sure footing. If there is none, `left` is the greater. */
  footingOn(floor: Floor): Range {
    const { toe } = this.body;
    floor.footing ??= {
      left: this.limitTowards(floor, floor.left, -1, toe),
      right: this.limitTowards(floor, floor.right, 1, toe),
    };
    return floor.footing;
  }

  #findBeyond(floor: Floor, direction: number): Floor | SpanEnd {
    const x = floor.endAt(direction) + direction * PROBE;
    const y = floor.heightAt(x);
    const step = this.body.stepHeight + EPSILON;
    const obstacle = this.obstacleAt(x, y + 10 * EPSILON, y + 10 * EPSILON);
    let best: Floor | SpanEnd = !obstacle ? "ledge" : obstacle.isHazard ? "hazard" : "wall";
    let bestScore = -Infinity;
    for (const next of this.floorsIn({ left: x, right: x, bottom: y - step - LEVEL, top: y + step + LEVEL })) {
      const rise = next.heightAt(x) - y;
      if ((next.kind === "rung") !== (floor.kind === "rung")) continue;
      const most = next.kind === "oneWay" || floor.kind === "oneWay" ? Math.max(step, LEVEL) : step;
      if (Math.abs(rise) > most + 3 * PROBE || (obstacle && rise < -3 * PROBE)) continue;
      const score = -Math.abs(rise - LEVEL / 2);
      if (score > bestScore) [best, bestScore] = [next, score];
    }
    return best;
  }

  #build(column: number, row: number): Sector {
    const [left, bottom] = [column * SECTOR, row * SECTOR + SECTOR_LIFT];
    const area = { left, right: left + SECTOR, bottom, top: bottom + SECTOR };
    const scene = readScene(this.#terrain, this.body, area);
    // An outline stops a body that would cross it, but covers no floor that lies wholly inside it: one in a
    // hazard, or a line, a one-way top or, with a filter, a seam in the ground.
    const floors = findFloors(scene, area, this.body).filter((floor) => {
      const x = (floor.left + floor.right) / 2;
      const centre = this.body.centreAt(x, floor.heightAt(x));
      return this.#terrain.isFree(centre.x, centre.y, 0, 0, this.body.barriers);
    });
    const sector = { area, obstacles: scene.obstacles, surfaces: scene.surfaces, floors, isStale: false };
    this.#sectors.set(keyOf(column, row), sector);
    return sector;
  }

  #forget(changed: Area): void {
    const area = this.#influenceOf(changed);
    const { left, right, bottom, top } = this.bounds;
    this.version++;
    this.bounds = {
      left: Math.min(left, area.left),
      right: Math.max(right, area.right),
      bottom: Math.min(bottom, area.bottom),
      top: Math.max(top, area.top),
    };
    for (const key of this.#keysIn(area)) {
      const sector = this.#sectors.get(key);
      if (!sector) continue;
      sector.isStale = true;
      for (const floor of sector.floors) floor.isStale = true;
      this.#sectors.delete(key);
    }
  }

  /** The keys of at least the known sectors in an area. It costs no more than the area or those, whichever is less. */
  #keysIn(area: Area): number[] {
    const [left, right] = [columnAt(area.left), columnAt(area.right)];
    const [bottom, top] = [rowAt(area.bottom), rowAt(area.top)];
    if ((right - left + 1) * (top - bottom + 1) > this.#sectors.size) {
      return [...this.#sectors].filter(([, sector]) => touches(sector.area, area)).map(([key]) => key);
    }
    const keys: number[] = [];
    for (let row = bottom; row <= top; row++) {
      for (let column = left; column <= right; column++) keys.push(keyOf(column, row));
    }
    return keys;
  }

  /** Where floors, their ends and obstacles can depend on a part of the terrain. */
  #influenceOf({ left, right, bottom, top }: Area): Area {
    const [side, below, above] = viewOf(this.body);
    return { left: left - side, right: right + side, bottom: bottom - above, top: top + below };
  }
}

const columnAt = (x: number): number => Math.floor(x / SECTOR);
const rowAt = (y: number): number => Math.floor((y - SECTOR_LIFT) / SECTOR);
const keyOf = (column: number, row: number): number => row * 2 ** 27 + column;
