// The drawn pieces in a range of cells, laid over each other a cell at a time.

import { type Box, boxAround, boxAt, boxesOverlap, growBox, intersectBoxes, moveBox } from "../../geometry/box.ts";
import { crossing, findCrossing } from "../../geometry/exact.ts";
import { fillGap } from "../../geometry/gaps.ts";
import { Cutout, type CutoutEdge, forEachEdge, overlay, type Segment, type Visit } from "../../geometry/overlay.ts";
import { type Points, ringsHold, trimTo } from "../../geometry/ring.ts";
import { type Model, type Placed, unitsOfCells, withFillers } from "../model/model.ts";

/** A path with more numbers than this is worth trimming. */
const MANY_NUMBERS = 64;

/** Everything in a scene is measured from the corner of one cell, which keeps numbers small. */
export class Scene {
  readonly model: Model;
  /** That cell, and its corner in the model's units. */
  readonly column: number;
  readonly row: number;
  readonly x: number;
  readonly y: number;
  /** The cells that are traced, and the box that they make. */
  readonly range: Box;
  readonly box: Box;
  /** In the model's units: what stands in this box can bear on the range. */
  readonly view: Box;
  /** The topmost first. */
  readonly cutouts: Cutout[] = [];
  /** For each cell of the range and the ring around it, the cutouts whose boxes touch it or its top or left side. */
  readonly #cutoutsAt: (Cutout[] | undefined)[];
  readonly #stride: number;
  /** By a cutout's order and a cell. */
  readonly #trimmed = new Map<string, readonly Points[]>();
  #topOrder = 0;

  constructor(model: Model, column: number, row: number, range: Box) {
    const { cellWidth: width, cellHeight: height } = model.scale;
    this.model = model;
    this.column = column;
    this.row = row;
    this.x = column * width;
    this.y = row * height;
    this.range = range;
    this.box = unitsOfCells(model, range);
    this.view = withFillers(model, moveBox(this.box, this.x, this.y));
    this.#stride = range.right - range.left + 2;
    this.#cutoutsAt = new Array(this.#stride * (range.bottom - range.top + 2));
  }

  /** Adds a piece's area, or else its lines, under all that was added before. */
  addPiece({ piece, x, y }: Placed, isArea: boolean): Cutout {
    const whole = isArea ? piece.rings : piece.lines;
    const paths = isLarge(whole) ? trimPaths(whole, moveBox(this.view, -x, -y)) : whole;
    const form = isArea ? piece.form : "lines";
    return this.#add(new Cutout(paths, form, piece.box, x - this.x, y - this.y, piece.material), false);
  }

  /** Adds a ring or a line that is measured in the scene. */
  addPath(path: Points, form: Cutout["form"], label: number, isOnTop = false): void {
    this.#add(new Cutout([path], form, boxAround(path), 0, 0, label), isOnTop);
  }

  /** Calls `take` with each cell of the range, or of the ring around it, whose index a box touches. */
  forEachCell(box: Box, take: (index: number, column: number, row: number) => void): void {
    const { range } = this;
    const { cellWidth, cellHeight } = this.model.scale;
    const left = Math.max(Math.floor(box.left / cellWidth), range.left - 1);
    const right = Math.min(Math.floor(box.right / cellWidth), range.right);
    const bottom = Math.min(Math.floor(box.bottom / cellHeight), range.bottom);
    for (let row = Math.max(Math.floor(box.top / cellHeight), range.top - 1); row <= bottom; row++) {
      for (let index = this.indexOf(left, row), column = left; column <= right; column++) take(index++, column, row);
    }
  }

  /** Counts the cells of the range and the ring around it in reading order. */
  indexOf(column: number, row: number): number {
    return ((row - this.range.top + 1) * this.#stride + column - this.range.left + 1) | 0;
  }

  /** Calls `take` once with each two cutouts that may be within a hairline of each other, the upper one first. */
  forEachPair(take: (upper: Cutout, lower: Cutout) => void): void {
    const { cutouts } = this;
    const { scale, tolerances } = this.model;
    const lastSeenBy = new Array<number>(cutouts.length).fill(-1);
    for (const upper of cutouts) {
      const around = growBox(upper, tolerances.hairline);
      const offer = (lower: Cutout): void => {
        if (lower.order < upper.order || lastSeenBy[lower.order] === upper.order) return;
        lastSeenBy[lower.order] = upper.order;
        if ((upper.grid < 0 || upper.grid !== lower.grid) && boxesOverlap(around, lower)) take(upper, lower);
      };
      const cells = ((upper.right - upper.left) * (upper.bottom - upper.top)) / (scale.cellWidth * scale.cellHeight);
      if (cells > 16) cutouts.forEach(offer);
      else this.forEachCell(around, (index) => this.#cutoutsAt[index]?.forEach(offer));
    }
  }

  /** Adds a filler, under everything, in each gap that is narrower than `hairline`. */
  fillGaps(hairline: number): void {
    const reach = growBox(this.box, 2 * hairline);
    const holds = (x: number, y: number): boolean =>
      this.#around(x, y).some((cutout) => ringsHold(cutout.paths, x - cutout.x, y - cutout.y));
    const fillers: { ring: Points; label: number }[] = [];
    this.forEachPair((upper, lower) => {
      if (upper === lower && upper.form === "convex") return;
      const box = intersectBoxes(intersectBoxes(growBox(upper, hairline), growBox(lower, hairline)), reach);
      const others: Segment[] = [];
      forEachEdge(lower, box, ({ x0, y0, x1, y1 }) => others.push({ x0, y0, x1, y1 }));
      if (others.length === 0) return;
      forEachEdge(upper, box, (edge) => {
        for (const other of others) {
          const ring = areNear(edge, other, hairline) && fillGap(edge, other, hairline, holds);
          if (ring) fillers.push({ ring, label: upper.label });
        }
      });
    });
    for (const { ring, label } of fillers.sort((a, b) => a.label - b.label)) this.addPath(ring, "tangled", label);
  }

  /** Visits every stretch of every cutout's edges in the range. None crosses a cell's border. */
  trace(visit: Visit): void {
    const { cellWidth, cellHeight } = this.model.scale;
    const { box } = this;
    const hasLarge = this.cutouts.some(({ paths }) => isLarge(paths));
    const tracePart = (edge: CutoutEdge, part: Segment): void => {
      const x = (part.x0 + part.x1) / 2;
      const y = (part.y0 + part.y1) / 2;
      if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) {
        if (hasLarge) this.#focusOn(x, y, edge.cutout);
        overlay(edge, part, this.#around(x, y), visit);
      }
    };
    const traceEdge = (edge: CutoutEdge): void => {
      const isInOneCell =
        Math.ceil(Math.max(edge.x0, edge.x1) / cellWidth) - Math.floor(Math.min(edge.x0, edge.x1) / cellWidth) <= 1 &&
        Math.ceil(Math.max(edge.y0, edge.y1) / cellHeight) - Math.floor(Math.min(edge.y0, edge.y1) / cellHeight) <= 1;
      if (isInOneCell) tracePart(edge, edge);
      else for (const part of this.#cutAtCells(edge)) tracePart(edge, part);
    };
    const reach = growBox(box, 1);
    for (const cutout of this.cutouts) forEachEdge(cutout, reach, traceEdge);
  }

  #add(cutout: Cutout, isOnTop: boolean): Cutout {
    cutout.order = isOnTop ? --this.#topOrder : this.cutouts.length;
    this.cutouts.push(cutout);
    const lists = this.#cutoutsAt;
    this.forEachCell(cutout, (index) => {
      const list = lists[index];
      if (!list) lists[index] = [cutout];
      else if (isOnTop) list.unshift(cutout);
      else list.push(cutout);
    });
    return cutout;
  }

  /** Trims the large cutouts at a point to its cell, so that a short edge does not pay for all their corners. */
  #focusOn(x: number, y: number, own: Cutout): void {
    const { cellWidth, cellHeight } = this.model.scale;
    const [column, row] = [Math.floor(x / cellWidth), Math.floor(y / cellHeight)];
    for (const cutout of this.#around(x, y)) {
      if (cutout === own || !isLarge(cutout.paths)) continue;
      const key = `${cutout.order} ${column} ${row}`;
      let paths = this.#trimmed.get(key);
      if (!paths) {
        const cell = growBox(unitsOfCells(this.model, boxAt(column, row, 1, 1)), 2);
        paths = trimPaths(cutout.paths, moveBox(cell, -cutout.x, -cutout.y));
        this.#trimmed.set(key, paths);
      }
      cutout.nearPaths = paths;
    }
  }

  #around(x: number, y: number): readonly Cutout[] {
    const { cellWidth, cellHeight } = this.model.scale;
    return this.#cutoutsAt[this.indexOf(Math.floor(x / cellWidth), Math.floor(y / cellHeight))] ?? [];
  }

  /** Cuts an edge at each line between the range's cells, and at those around them. The parts have no order. */
  #cutAtCells({ x0, y0, x1, y1 }: Segment): Segment[] {
    const { cellWidth, cellHeight } = this.model.scale;
    const { box } = this;
    const parts: Segment[] = [{ x0, y0, x1, y1 }];
    const [stepX, stepY] = [Math.sign(x1 - x0), Math.sign(y1 - y0)];
    const cutAt = (x: number, y: number): void => {
      const along = stepX * x + stepY * y;
      for (const part of parts) {
        if (along <= stepX * part.x0 + stepY * part.y0 || along >= stepX * part.x1 + stepY * part.y1) continue;
        parts.push({ x0: x, y0: y, x1: part.x1, y1: part.y1 });
        part.x1 = x;
        part.y1 = y;
        return;
      }
    };
    const firstX = Math.max((Math.floor(Math.min(x0, x1) / cellWidth) + 1) * cellWidth, box.left);
    for (let x = firstX; x < Math.max(x0, x1) && x <= box.right; x += cellWidth) {
      findCrossing(0, 1, x0 - x, y0, x1 - x, y1);
      cutAt(x, crossing.y);
    }
    const firstY = Math.max((Math.floor(Math.min(y0, y1) / cellHeight) + 1) * cellHeight, box.top);
    for (let y = firstY; y < Math.max(y0, y1) && y <= box.bottom; y += cellHeight) {
      findCrossing(1, 0, x0, y0 - y, x1, y1 - y);
      cutAt(crossing.x, y);
    }
    return parts;
  }
}

function isLarge(paths: readonly Points[]): boolean {
  return paths.length > 1 || paths[0]?.length > MANY_NUMBERS;
}

function trimPaths(paths: readonly Points[], box: Box): Points[] {
  return paths.filter((path) => boxesOverlap(boxAround(path), box)).map((path) => trimTo(path, box));
}

function areNear(a: Segment, b: Segment, distance: number): boolean {
  return (
    Math.min(a.x0, a.x1) - distance < Math.max(b.x0, b.x1) &&
    Math.min(b.x0, b.x1) - distance < Math.max(a.x0, a.x1) &&
    Math.min(a.y0, a.y1) - distance < Math.max(b.y0, b.y1) &&
    Math.min(b.y0, b.y1) - distance < Math.max(a.y0, a.y1)
  );
}
