// Joins floors across chunks into platforms.

import { checkFinite } from "../../core/arguments.ts";
import { addTo } from "../../core/lists.ts";
import { type Points, turnAt } from "../../geometry/ring.ts";
import type { PlatformEnd } from "../../grid/find-platforms.ts";
import { CHUNK_SIDE, chunkColumnOf, chunkKey, chunkRowOf } from "../model/chunk.ts";
import { chunksOverlapping } from "../model/model.ts";
import { isSolidAt, pointBox } from "../model/pieces.ts";
import { toWorldPoints } from "../model/scale.ts";
import type { Surfaces } from "./surfaces.ts";

/** In cells. A foot that has sunk this far is still on its platform. */
const SINK = 0.05;
/** In cells. How far past a platform's end a wall is looked for. */
const WALL_STEP = 0.005;

/** A whole walkable span, in world units. */
export class Ground {
  readonly left: number;
  readonly right: number;
  /** The height of the ground at the x that was asked about; from `platforms()`, at its left end. */
  readonly y: number;
  readonly leftEnd: PlatformEnd;
  readonly rightEnd: PlatformEnd;
  readonly #points: Points;

  constructor({ points, leftEnd, rightEnd }: Span, x: number) {
    this.#points = points;
    this.left = points[0];
    this.right = points[points.length - 2];
    this.y = heightOf(points, x);
    this.leftEnd = leftEnd;
    this.rightEnd = rightEnd;
  }

  /** Its corners x0, y0, x1, y1, …, from left to right. */
  get points(): readonly number[] {
    return this.#points;
  }

  /** The ground's y at `x`. Past an end, that end's. */
  heightAt(x: number): number {
    checkFinite(x, "x");
    return heightOf(this.#points, x);
  }
}

interface Span {
  readonly points: Points;
  readonly leftEnd: PlatformEnd;
  readonly rightEnd: PlatformEnd;
}

export class PlatformFinder {
  readonly #surfaces: Surfaces;
  #spans = new WeakMap<Points, Span>();
  /** The rows that hold a chunk, ascending, by chunk column. */
  readonly #rows = new Map<number, number[]>();
  /** Chunks are only ever added, and a set's iterator goes on to those added since. */
  readonly #chunks: Iterator<number>;
  #chunksIndexed = 0;

  constructor(surfaces: Surfaces) {
    this.#surfaces = surfaces;
    this.#chunks = surfaces.model.chunks.values();
  }

  /** Call after an edit, which may lengthen or cut a platform far from where it is asked for. */
  forget(): void {
    this.#spans = new WeakMap();
  }

  /** The platform at or below a point in units. */
  below(x: number, y: number): Span | undefined {
    const { cellWidth, cellHeight } = this.#surfaces.model.scale;
    const sink = SINK * cellHeight;
    const chunkHeight = CHUNK_SIDE * cellHeight;
    let best: Points | undefined;
    let bestY = Infinity;
    // A point on a chunk border may be at the right end of a floor in the chunk to its left.
    const last = Math.floor(x / (CHUNK_SIDE * cellWidth));
    for (let column = Math.ceil(x / (CHUNK_SIDE * cellWidth)) - 1; column <= last; column++) {
      for (const row of this.#rowsOf(column)) {
        if ((row + 1) * chunkHeight < y - sink) continue;
        if (row * chunkHeight > bestY) break;
        for (const floor of this.#surfaces.of(chunkKey(column, row)).floors) {
          const right = floor[floor.length - 2];
          if (x < floor[0] || x > right) continue;
          const height = heightOf(floor, x);
          if (height < y - sink || height > bestY || (x === right && (height > y + sink || height === bestY))) continue;
          best = floor;
          bestY = height;
        }
      }
    }
    return best && this.#spanOf(best);
  }

  all(): Span[] {
    const keys = [...this.#surfaces.model.chunks].sort((a, b) => a - b);
    return [...new Set(keys.flatMap((key) => this.#surfaces.of(key).floors.map((floor) => this.#spanOf(floor))))];
  }

  #spanOf(floor: Points): Span {
    const known = this.#spans.get(floor);
    if (known) return known;
    const floors = [floor];
    for (const side of [-1, 1] as const) {
      for (let next = this.#beyond(floor, side); next; next = this.#beyond(next, side)) floors.push(next);
      if (side < 0) floors.reverse();
    }

    const points: number[] = [];
    for (const part of floors) {
      for (let at = points.length > 0 ? 2 : 0; at < part.length; at += 2) {
        if (part[at] <= points[points.length - 2]) continue;
        const end = points.push(part[at], part[at + 1]) - 2;
        const isStraight =
          end >= 4 && Math.abs(turnAt(points, end - 4, end - 2, end)) <= 2 * (part[at] - points[end - 4]);
        if (isStraight) points.splice(end - 2, 2);
      }
    }
    const span: Span = {
      points: toWorldPoints(this.#surfaces.model.scale, [...points], 0, 0, "order"),
      leftEnd: this.#endOf(points, -1),
      rightEnd: this.#endOf(points, 1),
    };
    for (const part of floors) if (!this.#spans.has(part)) this.#spans.set(part, span);
    return span;
  }

  /** The floor that goes on from one end of `floor`, across at most a hairline. Of several, the nearest. */
  #beyond(floor: Points, side: -1 | 1): Points | undefined {
    const { model } = this.#surfaces;
    const [x, y] = endPoint(floor, side);
    const around = pointBox(x, y, model.scale.hairline);
    let best: Points | undefined;
    let bestDistance = model.scale.hairline;
    for (const key of chunksOverlapping(model, around)) {
      for (const other of this.#surfaces.of(key).floorTree.search(around)) {
        const near = side > 0 ? 0 : other.length - 2;
        const distance = Math.max(Math.abs(other[near] - x), Math.abs(other[near + 1] - y));
        if (distance >= bestDistance || (other[other.length - 2 - near] - x) * side <= 0) continue;
        best = other;
        bestDistance = distance;
      }
    }
    return best && !this.#surfaces.isFenced(x, y) ? best : undefined;
  }

  /** A wall is anything solid just beyond the end and above the steepest ground that could go on from it. */
  #endOf(points: Points, side: -1 | 1): PlatformEnd {
    const { model, steepest } = this.#surfaces;
    const [x, y] = endPoint(points, side);
    const step = (WALL_STEP * model.scale.cellWidth) / Math.max(steepest, 1);
    // The second height clears a patched gap under the wall.
    const isWall =
      [step * steepest, model.scale.hairline].some((height) => isSolidAt(model, x + side * step, y - height - 2)) ||
      this.#surfaces.isFenced(x, y);
    return isWall ? "wall" : "ledge";
  }

  #rowsOf(column: number): readonly number[] {
    const { size } = this.#surfaces.model.chunks;
    if (this.#chunksIndexed === size) return this.#rows.get(column) ?? [];
    const grown = new Set<number[]>();
    for (; this.#chunksIndexed < size; this.#chunksIndexed++) {
      const key: number = this.#chunks.next().value;
      grown.add(addTo(this.#rows, chunkColumnOf(key), chunkRowOf(key)));
    }
    for (const rows of grown) rows.sort((a, b) => a - b);
    return this.#rows.get(column) ?? [];
  }
}

function endPoint(points: Points, side: -1 | 1): [x: number, y: number] {
  const at = side < 0 ? 0 : points.length - 2;
  return [points[at], points[at + 1]];
}

/** `points` run from left to right. */
function heightOf(points: Points, x: number): number {
  let low = 0;
  for (let high = points.length - 2; high - low > 2; ) {
    const middle = ((low + high) >> 2) << 1;
    if (points[middle] <= x) low = middle;
    else high = middle;
  }
  const along = (x - points[low]) / (points[low + 2] - points[low]);
  if (!(along > 0)) return points[low + 1];
  return along >= 1 ? points[low + 3] : points[low + 1] + along * (points[low + 3] - points[low + 1]);
}
