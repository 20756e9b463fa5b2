// Makes the stacks of one tile grid: one for each tile, and one for each pile of tiles from several layers.

import { TileweldError } from "../../core/error.ts";
import { type Box, boxAround, boxAt, boxHolds, EMPTY_BOX, growBox, joinBoxes, widenBox } from "../../geometry/box.ts";
import { cellOutline, isOrthogonal } from "../../geometry/lattice.ts";
import { cutArea, outlineOf, withoutStraightCorners } from "../../geometry/outline.ts";
import { areaOf, type Points } from "../../geometry/ring.ts";
import type { Assignment } from "../../rules/assign.ts";
import type { DroppedShape } from "../../rules/report.ts";
import type { Figure, Tile } from "../../rules/tile-map.ts";
import {
  DRAWN_SENSOR,
  DRAWN_SOLID,
  FULL_SENSOR,
  FULL_SOLID,
  IRREGULAR,
  IRREGULAR_LINE,
  LINE,
  ONE_WAY,
  SOLID,
} from "../model/flags.ts";
import type { Model } from "../model/model.ts";
import type { Piece, Provenance } from "../model/piece.ts";
import { FULL_MASK, slopeMaskOf } from "../model/slope-mask.ts";
import type { TileGrid } from "../model/tile-grid.ts";
import { checkFigures, drawPieces, pieceOf } from "./drawing.ts";
import { pointsOf } from "./figures.ts";

const MAX_STACKS = 65_535;
/** In cells. Every query looks this far around it for a tile that sticks out of its cell. */
const MAX_TILE_REACH = 256;

export class Palette {
  readonly tileGrid: TileGrid;
  readonly #model: Model;
  readonly #dropped: DroppedShape[];
  readonly #outline: Points;
  readonly #cell: Box;
  /** By the indices of two stacks, that of the one over the other. */
  #combined: Map<number, number> | undefined;

  constructor(model: Model, tileGrid: TileGrid, dropped: DroppedShape[]) {
    this.tileGrid = tileGrid;
    this.#model = model;
    this.#dropped = dropped;
    this.#outline = cellOutline(tileGrid.lattice);
    this.#cell = tileGrid.reach;
  }

  /** Adds the stack of a cell that holds just this tile. */
  addTile(tile: Tile, assignment: Assignment, rank: number): number {
    const { parts, place } = assignment;
    const { value, layer, level } = assignment.source;
    const source: Provenance = { value, layer, level, class: tile.class, properties: tile.properties };
    if (parts.length === 1 && !parts[0].figure && !parts[0].unitShape) {
      return this.#add([this.#fullPiece(parts[0].material, rank, source)]);
    }

    const figures = parts.map(({ material, figure, unitShape }) => {
      const drawn = figure ?? this.#inCell(unitShape ?? [], tile);
      const points = pointsOf(drawn, this.#model, 0, 0);
      return { material, figure: drawn, points: drawn.type === "round" ? points : this.#snapToBorders(points) };
    });
    const limit = growBox(this.#cell, MAX_TILE_REACH * this.#cellWidth, MAX_TILE_REACH * this.#cellHeight);
    checkFigures(figures, limit, place, `a tile's shapes must stay within ${MAX_TILE_REACH} cells of its own`);
    const drop = (reason: string): unknown => this.#dropped.push({ place: place(), reason });
    const pieces = drawPieces(this.#model, figures, source, rank, drop).reverse();
    return this.#add(this.#fillCell(pieces) ? [this.#fullPiece(pieces[0].material, rank, source)] : pieces);
  }

  /** Adds the stack that is left of another within a size, in pixels. */
  cut(stack: number, width: number, height: number): number {
    const { unitsPerPixel } = this.#model.scale;
    const box = boxAt(0, 0, Math.round(width * unitsPerPixel), Math.round(height * unitsPerPixel));
    return this.#add(
      this.tileGrid.stacks[stack].pieces.flatMap(({ material, rings, source, rank }) => {
        const area = cutArea(rings, box);
        return area.rings.length > 0 ? { ...pieceOf(this.#model, material, area, source), rank } : [];
      }),
    );
  }

  /** The stack of a cell that holds `upper` over `lower`. */
  combine(lower: number, upper: number): number {
    if (lower === 0 || upper === 0) return lower + upper;
    const key = lower * (MAX_STACKS + 1) + upper;
    this.#combined ??= new Map();
    let stack = this.#combined.get(key);
    if (stack === undefined) {
      const [below, above] = [this.tileGrid.stacks[lower].pieces, this.tileGrid.stacks[upper].pieces];
      const shown = this.#withoutHidden([...above, ...below]);
      const isOnly = (pieces: readonly Piece[]): boolean =>
        shown.length === pieces.length && shown.every((piece, at) => piece === pieces[at]);
      stack = isOnly(above) ? upper : isOnly(below) ? lower : this.#add(shown);
      this.#combined.set(key, stack);
    }
    return stack;
  }

  get #cellWidth(): number {
    return this.#cell.maxX - this.#cell.minX;
  }

  get #cellHeight(): number {
    return this.#cell.maxY - this.#cell.minY;
  }

  #add(pieces: readonly Piece[]): number {
    const { tileGrid } = this;
    if (pieces.length === 0) return 0;
    if (tileGrid.stacks.length > MAX_STACKS) {
      throw new TileweldError(
        "limit-exceeded",
        `a terrain holds at most ${MAX_STACKS} different tiles and stacks of tiles`,
      );
    }
    let flags = 0;
    let reach = pieces[0].box;
    for (const piece of pieces) {
      flags |= piece.flags;
      reach = widenBox(reach, piece.box);
    }
    let solid = pieces.find((piece) => piece.flags === FULL_SOLID);
    let mask = solid ? FULL_MASK : 0;
    if (flags & DRAWN_SOLID) {
      const solids = pieces.filter((piece) => piece.flags & SOLID);
      const slopeMask = solids.length === 1 && tileGrid.aligned ? slopeMaskOf(this.#model, solids[0]) : 0;
      if (slopeMask === 0) flags |= IRREGULAR;
      else [solid, mask] = [solids[0], slopeMask];
    }
    if (flags & (LINE | ONE_WAY)) {
      const lines = pieces.filter((piece) => piece.flags & (LINE | ONE_WAY));
      if (lines.length > 1 || !lines[0].isFull || !tileGrid.aligned) flags |= IRREGULAR_LINE;
    }
    tileGrid.flags |= flags;
    tileGrid.reach = widenBox(tileGrid.reach, reach);
    return tileGrid.stacks.push({ pieces, flags, reach, solid, mask }) - 1;
  }

  #fullPiece(material: number, rank: number, source: Provenance): Piece {
    const { materials, firstSolidGroup } = this.#model;
    const {
      rings,
      form,
      box,
      lines,
      flags: drawn,
    } = pieceOf(this.#model, material, { rings: [this.#outline], form: "convex" }, source);
    let flags = drawn;
    if (this.tileGrid.aligned && drawn === DRAWN_SENSOR) flags = FULL_SENSOR;
    if (this.tileGrid.aligned && materials[material].group === firstSolidGroup) flags = FULL_SOLID;
    return { material, box, rings, form, lines, isCircle: false, isFull: true, flags, rank, source };
  }

  /** Leaves out what a full piece of the same group lies over, and what one of the same material lies under. */
  #withoutHidden(pieces: readonly Piece[]): Piece[] {
    const { materials } = this.#model;
    const hides = (full: Piece, fullAt: number, piece: Piece, at: number): boolean => {
      const { type, group } = materials[piece.material];
      if (!full.isFull || materials[full.material].group !== group) return false;
      if (piece.isFull) return fullAt < at;
      const isInside = type !== "oneWay" && this.tileGrid.aligned && boxHolds(this.#cell, piece.box);
      return isInside && (fullAt < at || (fullAt === at + 1 && full.material === piece.material));
    };
    return pieces.filter((piece, at) => !pieces.some((full, fullAt) => hides(full, fullAt, piece, at)));
  }

  /** Whether pieces of one material together are the cell and no more. One-way pieces each keep their own top. */
  #fillCell(pieces: readonly Piece[]): boolean {
    const box = pieces.reduce((all, piece) => joinBoxes(all, piece.box), EMPTY_BOX);
    const isLikeFirst = ({ material, lines, rings }: Piece, at: number): boolean =>
      material === pieces[0].material && rings.length > 0 && (at === 0 || lines.length === 0);
    if (!boxHolds(box, this.#cell) || !boxHolds(this.#cell, box) || !pieces.every(isLikeFirst)) return false;
    const area = pieces.reduce((sum, { rings }) => rings.reduce((part, ring) => part + areaOf(ring), sum), 0);
    if (area < areaOf(this.#outline)) return false;
    const cornersOf = (ring: Points): string =>
      ring
        .flatMap((x, at) => (at & 1 ? [] : `${x} ${ring[at + 1]}`))
        .sort()
        .join();
    const loops = outlineOf(pieces, "any");
    const outline = loops.length === 1 ? withoutStraightCorners(loops[0].flatMap(({ x0, y0 }) => [x0, y0])) : [];
    return cornersOf(outline) === cornersOf(this.#outline);
  }

  /**
   * Moves a corner that is under half a hairline from a cell's border onto it, so that a tile drawn to fill its cell
   * does. It spares a figure that is so thin, or so nearly a hairline short of its cell, that this would change it.
   */
  #snapToBorders(points: Points): Points {
    if (!isOrthogonal(this.tileGrid.lattice)) return points;
    const { hairline } = this.#model.tolerances;
    const { minX, minY, maxX, maxY } = boxAround(points);
    return points.map((coordinate, at) => {
      const [cell, size] = at & 1 ? [this.#cellHeight, maxY - minY] : [this.#cellWidth, maxX - minX];
      const border = Math.round(coordinate / cell) * cell + 0;
      const isSpared = (size > 0 && size < hairline) || (cell - size >= hairline && cell - size < 1.5 * hairline);
      return Math.abs(border - coordinate) < hairline / 2 && !isSpared ? border : coordinate;
    });
  }

  /** A shape in the unit square, flipped as the tile is and stretched over its cell, in pixels. */
  #inCell(unitShape: Points, { flip: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] }: Tile): Figure {
    const { columnStep, rowStep, stagger } = this.tileGrid.lattice;
    const [[ux, uy], [vx, vy]] = stagger
      ? [
          [this.#cellWidth, 0],
          [0, this.#cellHeight],
        ]
      : [columnStep, rowStep];
    const points = unitShape.map((_, at) => {
      const u = a * unitShape[at & ~1] + c * unitShape[at | 1] + e;
      const v = b * unitShape[at & ~1] + d * unitShape[at | 1] + f;
      const start = stagger ? (at & 1 ? this.#cell.minY : this.#cell.minX) : 0;
      return (start + (at & 1 ? u * uy + v * vy : u * ux + v * vx)) / this.#model.scale.unitsPerPixel;
    });
    return { type: "polygon", points };
  }
}
