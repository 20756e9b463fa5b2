// Joins floors into platforms.

import { addTo } from "../../core/lists.ts";
import { squareAround } from "../../geometry/box.ts";
import { turnAt } from "../../geometry/ring.ts";
import { ROUNDING } from "../../geometry/smooth.ts";
import type { PlatformEnd } from "../../grid/find-platforms.ts";
import { CHUNK_SIDE, chunkColumnOf, chunkRowOf } from "../model/chunk.ts";
import { LINE, ONE_WAY, SOLID } from "../model/model.ts";
import { toWorldPoints } from "../model/scale.ts";
import { type Faces, type Floor, SQUARE_SIDE } from "./faces.ts";
import { Floors } from "./floors.ts";
import type { Span } from "./ground.ts";

const SQUARES_PER_CHUNK = CHUNK_SIDE / SQUARE_SIDE;

export class PlatformFinder {
  readonly #faces: Faces;
  readonly #floors: Floors;
  /** The rows that hold a chunk, ascending, by chunk column. */
  readonly #rows = new Map<number, number[]>();
  #chunksIndexed = 0;

  constructor(faces: Faces, maxSlopeDegrees: number) {
    this.#faces = faces;
    this.#floors = new Floors(faces, maxSlopeDegrees);
  }

  /** The platform at or below a point in units. */
  below(x: number, y: number): Span | undefined {
    const { scale, tolerances } = this.#faces.model;
    const { sink } = tolerances;
    const width = SQUARE_SIDE * scale.cellWidth;
    const height = SQUARE_SIDE * scale.cellHeight;
    const firstRow = Math.floor((y - sink) / height);
    let best: Floor | undefined;
    let bestY = Infinity;
    // A point on a square's border may be at the right end of a floor in the square to its left.
    for (let column = Math.ceil(x / width) - 1; column * width <= x; column++) {
      for (const chunkRow of this.#rowsOf(Math.floor(column / SQUARES_PER_CHUNK))) {
        const end = (chunkRow + 1) * SQUARES_PER_CHUNK;
        for (let row = Math.max(firstRow, end - SQUARES_PER_CHUNK); row < end && row * height <= bestY; row++) {
          for (const face of this.#faces.inSquare(column, row)) {
            if (x < face.x0 || x > face.x1) continue;
            for (const floor of this.#floors.of(face)) {
              if (x < floor.x0 || x > floor.x1) continue;
              const level = floor.y0 + ((x - floor.x0) * (floor.y1 - floor.y0)) / (floor.x1 - floor.x0);
              if (level < y - sink || level > bestY || (x === floor.x1 && (level > y + sink || level === bestY)))
                continue;
              best = floor;
              bestY = level;
            }
          }
        }
        if (end * height > bestY) break;
      }
      if (!(Math.abs(column) < 2 ** 30)) break;
    }
    return best && this.#spanOf(best);
  }

  /** In reading order of their left ends. */
  all(): Span[] {
    const faces = this.#faces;
    const floors = [...faces.model.chunks]
      .flatMap((key) => faces.ownedBy(key))
      .flatMap((face) => this.#floors.of(face));
    const spans = [...new Set(floors.sort((a, b) => a.x0 - b.x0 || a.y0 - b.y0).map((floor) => this.#spanOf(floor)))];
    const down = faces.model.scale.yUp ? -1 : 1;
    return spans.sort(({ points: a }, { points: b }) => (a[1] - b[1]) * down || a[0] - b[0]);
  }

  #spanOf(floor: Floor): Span {
    if (floor.span) return floor.span;
    const floors = [floor];
    for (const side of [-1, 1] as const) {
      for (let next = this.#beyond(floor, side); next; next = this.#beyond(next, side)) floors.push(next);
      if (side < 0) floors.reverse();
    }

    const points = [floors[0].x0, floors[0].y0];
    const addCorner = (x: number, y: number): void => {
      if (x <= points[points.length - 2]) return;
      const end = points.push(x, y) - 2;
      if (end >= 4 && Math.abs(turnAt(points, end - 4, end - 2, end)) <= ROUNDING * (x - points[end - 4]))
        points.splice(end - 2, 2);
    };
    for (const { x0, y0, x1, y1 } of floors) {
      addCorner(x0, y0);
      addCorner(x1, y1);
    }
    const span: Span = {
      leftEnd: this.#endAt(points[0], points[1], -1),
      rightEnd: this.#endAt(points[points.length - 2], points[points.length - 1], 1),
      points: toWorldPoints(this.#faces.model.scale, points, 0, 0, "order"),
    };
    for (const part of floors) part.span ??= span;
    return span;
  }

  /** The floor that goes on from one end of `floor`. One-way tops and lines may miss it by a hairline. */
  #beyond(floor: Floor, side: -1 | 1): Floor | undefined {
    const [x, y] = side > 0 ? [floor.x1, floor.y1] : [floor.x0, floor.y0];
    let best: Floor | undefined;
    let least = this.#faces.model.tolerances.hairline;
    for (const face of this.#faces.near(squareAround(x, y, least), SOLID | LINE | ONE_WAY)) {
      for (const other of this.#floors.of(face)) {
        const [nearX, nearY, farX] = side > 0 ? [other.x0, other.y0, other.x1] : [other.x1, other.y1, other.x0];
        const distance = Math.max(Math.abs(nearX - x), Math.abs(nearY - y));
        if (distance < least && (farX - x) * side > 0) [best, least] = [other, distance];
      }
    }
    return best && !this.#floors.isFenced(x, y) ? best : undefined;
  }

  /** A wall is anything solid just beyond the end and above the steepest ground that could go on from it. */
  #endAt(x: number, y: number, side: -1 | 1): PlatformEnd {
    const { hairline } = this.#faces.model.tolerances;
    const { steepest } = this.#floors;
    const step = hairline / 16 / Math.max(steepest, 1);
    const isWall = [step, hairline].some((run) => this.#faces.isSolid(x + side * run, y - run * steepest - ROUNDING));
    return isWall || this.#floors.isFenced(x, y) ? "wall" : "ledge";
  }

  #rowsOf(column: number): readonly number[] {
    const { chunks } = this.#faces.model;
    if (this.#chunksIndexed < chunks.size) {
      // Chunks are only ever added, and a set keeps their order.
      const added = [...chunks].slice(this.#chunksIndexed);
      const grown = new Set(added.map((key) => addTo(this.#rows, chunkColumnOf(key), chunkRowOf(key))));
      for (const rows of grown) rows.sort((a, b) => a - b);
      this.#chunksIndexed = chunks.size;
    }
    return this.#rows.get(column) ?? [];
  }
}
