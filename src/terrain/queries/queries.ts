// A terrain's queries in world units. Each checks its arguments, and converts them and its answer.

import { checkFinite, checkRegion } from "../../core/arguments.ts";
import { describe, TileweldError } from "../../core/error.ts";
import { type Box, boxesOverlap, growBox, intersectBoxes } from "../../geometry/box.ts";
import { lengthOf, type Point } from "../../geometry/ring.ts";
import type { Boundary } from "../boundary/boundary.ts";
import {
  boxOfChunk,
  chunksHeldIn,
  DRAWN_SOLID,
  LINE,
  type Model,
  ONE_WAY,
  type Piece,
  type Placed,
  SENSOR,
  SOLID,
} from "../model/model.ts";
import { piecesIn } from "../model/pieces.ts";
import { fromRegion, fromWorldX, fromWorldY, toWorldPoints, toWorldX, toWorldY } from "../model/scale.ts";
import { TOUCH } from "../model/tolerances.ts";
import type { Edge, Material, Region, SensorArea } from "../shape.ts";
import { cast, type Motion } from "./casts.ts";
import { castThroughCells, cellStop } from "./cell-ray.ts";
import { type Face, Faces } from "./faces.ts";
import { Ground } from "./ground.ts";
import { hitBehind, hitOf, hitOfContact, nearestPiece, piecesAt, type TileHit } from "./hits.ts";
import { findNearestFree } from "./nearest-free.ts";
import { type CastOptions, Obstacles } from "./obstacles.ts";
import { PlatformFinder } from "./platforms.ts";

/** In cells. */
const MAX_BOX_SIDE = 4096;
/** In units. Nothing lies this far out, and beyond it a number no longer counts whole cells. */
const FAR = 2 ** 51;

export type Vector = { readonly x: number; readonly y: number };

export interface CastHit extends TileHit {
  /** Where the ray, or the box's centre, stops. */
  readonly x: number;
  readonly y: number;
  /** A unit vector out of the surface. From inside a solid, it points back along the cast. */
  readonly normal: Vector;
  /** The share of the way that was free, from 0 to 1. */
  readonly fraction: number;
}

export class Queries {
  readonly faces: Faces;
  readonly #model: Model;
  readonly #materials: ReadonlyMap<string, Material>;
  readonly #solids: Obstacles;
  readonly #platforms: PlatformFinder;
  /** The extent that the map states, if it does. */
  readonly #map: Box;

  constructor(boundary: Boundary, materials: ReadonlyMap<string, Material>, maxSlope: number, map: Box) {
    this.faces = new Faces(boundary);
    this.#model = boundary.model;
    this.#materials = materials;
    this.#solids = new Obstacles(this.faces, materials);
    this.#platforms = new PlatformFinder(this.faces, maxSlope);
    this.#map = map;
  }

  unitsX(x: number): number {
    checkFinite(x, "x");
    return Math.min(Math.max(fromWorldX(this.#model.scale, x), -FAR), FAR);
  }

  unitsY(y: number): number {
    checkFinite(y, "y");
    return Math.min(Math.max(fromWorldY(this.#model.scale, y), -FAR), FAR);
  }

  isSolid(x: number, y: number): boolean {
    return this.faces.isSolid(this.unitsX(x), this.unitsY(y));
  }

  platformAt(x: number, y: number): Ground | undefined {
    const span = this.#platforms.below(this.unitsX(x), this.unitsY(y));
    return span && new Ground(span, x);
  }

  platforms(): Ground[] {
    return this.#platforms.all().map((span) => new Ground(span, span.points[0]));
  }

  tileAt(x: number, y: number, normal: Vector | Readonly<Point> | undefined): TileHit | undefined {
    const direction = normal === undefined ? undefined : this.#toNormal(normal);
    return direction ? hitOfContact(this.faces, this.unitsX(x), this.unitsY(y), direction) : this.tilesAt(x, y, [])[0];
  }

  /** `hidden` has the pieces there that the model leaves out, since another layer covers them. */
  tilesAt(x: number, y: number, hidden: readonly Placed[]): TileHit[] {
    const [atX, atY] = [this.unitsX(x), this.unitsY(y)];
    const pieces = piecesAt(this.faces, atX, atY, hidden);
    // A tile or object of several figures is one hit for each of its materials.
    const isRepeat = ({ piece, x, y }: Placed, at: number): boolean =>
      pieces
        .slice(0, at)
        .some(
          (other) =>
            other.piece.source === piece.source &&
            other.piece.material === piece.material &&
            other.x === x &&
            other.y === y,
        );
    return pieces.filter((placed, at) => !isRepeat(placed, at)).map((placed) => hitOf(this.#model, placed, atX, atY));
  }

  isFree(x: number, y: number, width: number, height: number, options: CastOptions | undefined): boolean {
    const [atX, atY] = [this.unitsX(x), this.unitsY(y)];
    const [across, down] = this.#toSize(width, height);
    return this.#obstacles(options).isFree(atX, atY, across / 2, down / 2);
  }

  nearestFree(
    x: number,
    y: number,
    width: number,
    height: number,
    options: CastOptions | undefined,
  ): { x: number; y: number } {
    const { scale } = this.#model;
    const [fromX, fromY] = [this.unitsX(x), this.unitsY(y)];
    const [toX, toY] = findNearestFree(
      this.#obstacles(options),
      fromX,
      fromY,
      ...this.#toSize(width, height),
      this.#map,
    );
    return { x: toX === fromX ? x : toWorldX(scale, toX), y: toY === fromY ? y : toWorldY(scale, toY) };
  }

  raycast(x: number, y: number, toX: number, toY: number, options: CastOptions | undefined): CastHit | undefined {
    if (
      options !== undefined ||
      !Number.isFinite(x + y + toX + toY) ||
      typeof toX !== "number" ||
      typeof toY !== "number"
    ) {
      return this.castBox(x, y, 0, 0, toX, toY, options);
    }
    const model = this.#model;
    const { scale } = model;
    const { cellWidth, cellHeight, unitsPerMeter } = scale;
    const up = scale.yUp ? -1 : 1;
    const [dx, dy] = [toX - x, toY - y];
    const outcome = castThroughCells(
      model,
      fromWorldX(scale, x) / cellWidth,
      fromWorldY(scale, y) / cellHeight,
      (dx * unitsPerMeter) / cellWidth,
      (up * dy * unitsPerMeter) / cellHeight,
      DRAWN_SOLID | LINE,
    );
    if (outcome === "clear") return undefined;
    if (outcome === "unsure") return this.castBox(x, y, 0, 0, toX, toY, options);

    const { fraction, column, row, normalX, normalY } = cellStop;
    const { material, source } = cellStop.piece as Piece;
    const length = fraction === 0 ? lengthOf(dx, dy) || 1 : 0;
    return {
      // The face's own coordinate is exact.
      x: normalX === 0 ? x + fraction * dx : toWorldX(scale, (normalX > 0 ? column + 1 : column) * cellWidth),
      y: normalY === 0 ? y + fraction * dy : toWorldY(scale, (normalY > 0 ? row + 1 : row) * cellHeight),
      normal: fraction === 0 ? { x: 0 - dx / length, y: 0 - dy / length } : { x: normalX, y: normalY * up + 0 },
      fraction,
      column,
      row,
      grid: 0,
      material: model.roles[material].name,
      value: source.value,
      layer: source.layer,
      level: source.level,
      object: undefined,
      class: source.class,
      properties: source.properties,
    };
  }

  castBox(
    x: number,
    y: number,
    width: number,
    height: number,
    toX: number,
    toY: number,
    options: CastOptions | undefined,
  ): CastHit | undefined {
    const model = this.#model;
    const { scale } = model;
    const motion = this.#toMotion(x, y, width, height, toX, toY);
    const obstacles = this.#obstacles(options);
    const stop = cast(obstacles, motion);
    if (!stop) return undefined;

    const { fraction, face } = stop;
    const length = lengthOf(stop.normalX, stop.normalY) || 1;
    const [normalX, normalY] = [stop.normalX / length + 0, stop.normalY / length + 0];
    const [stopX, stopY] = [motion.x + fraction * motion.dx, motion.y + fraction * motion.dy];
    let tile: TileHit | undefined;
    if (face) {
      tile = hitBehind(
        model,
        face,
        stopX - Math.sign(normalX) * motion.halfWidth,
        stopY - Math.sign(normalY) * motion.halfHeight,
      );
    } else {
      const [insideX, insideY] = [stopX - normalX, stopY - normalY];
      const placed = nearestPiece(model, insideX, insideY, obstacles.traits & (SOLID | SENSOR), (piece) =>
        obstacles.accepts(piece.material),
      );
      tile = placed && hitOf(model, placed, insideX, insideY);
    }
    return {
      x: fraction === 0 ? x : toWorldX(scale, snapToWhole(stopX)),
      y: fraction === 0 ? y : toWorldY(scale, snapToWhole(stopY)),
      normal: { x: normalX, y: scale.yUp ? 0 - normalY : normalY },
      fraction,
      ...(tile as TileHit),
    };
  }

  edgesIn(region: Region): Edge[] {
    const { scale } = this.#model;
    const faces = new Set<Face>();
    for (const part of this.#partsOf(region))
      for (const face of this.faces.near(part, SOLID | LINE | ONE_WAY)) faces.add(face);
    return Array.from(faces, (face) => {
      const [x0, y0, x1, y1] = toWorldPoints(scale, [face.x0, face.y0, face.x1, face.y1], 0, 0, "winding");
      return { x0, y0, x1, y1, material: this.#materialAt(face.material) };
    });
  }

  sensorsIn(region: Region): SensorArea[] {
    const model = this.#model;
    checkRegion(region, "region");
    const box = intersectBoxes(growBox(fromRegion(model.scale, region), 1), model.bounds);
    if (!model.hasSensors || !boxesOverlap(box, model.bounds)) return [];
    return piecesIn(model, box, SENSOR).flatMap(({ piece, x, y }) =>
      piece.rings.map((ring) => ({
        points: toWorldPoints(model.scale, [...ring], x, y, "winding"),
        material: this.#materialAt(piece.material),
      })),
    );
  }

  /** A region's parts in the chunks that hold anything, so that empty space costs nothing. */
  #partsOf(region: Region): Box[] {
    const model = this.#model;
    checkRegion(region, "region");
    const box = fromRegion(model.scale, region);
    return chunksHeldIn(model, growBox(box, 1)).map((key) => intersectBoxes(box, boxOfChunk(model, key)));
  }

  #materialAt(index: number): Material {
    return this.#materials.get(this.#model.roles[index].name) as Material;
  }

  #obstacles(options: CastOptions | undefined): Obstacles {
    return options === undefined ? this.#solids : new Obstacles(this.faces, this.#materials, options);
  }

  #toSize(width: number, height: number): Point {
    const { unitsPerMeter, cellWidth, cellHeight } = this.#model.scale;
    checkFinite(width, "width", 0);
    checkFinite(height, "height", 0);
    if (Math.max(width / cellWidth, height / cellHeight) * unitsPerMeter > MAX_BOX_SIDE * (1 + Number.EPSILON)) {
      throw new TileweldError("limit-exceeded", `a ${width}×${height} box is over ${MAX_BOX_SIDE} tiles a side`);
    }
    return [width * unitsPerMeter, height * unitsPerMeter];
  }

  #toMotion(x: number, y: number, width: number, height: number, toX: number, toY: number): Motion {
    const { scale } = this.#model;
    checkFinite(x, "x");
    checkFinite(y, "y");
    checkFinite(toX, "toX");
    checkFinite(toY, "toY");
    const [across, down] = this.#toSize(width, height);
    const [fromX, fromY] = [fromWorldX(scale, x), fromWorldY(scale, y)];
    const [dx, dy] = [fromWorldX(scale, toX) - fromX, fromWorldY(scale, toY) - fromY];
    if (!(Math.max(Math.abs(fromX), Math.abs(fromY)) <= FAR && Math.max(Math.abs(dx), Math.abs(dy)) <= FAR ** 2)) {
      throw new TileweldError(
        "limit-exceeded",
        `the cast from (${x}, ${y}) to (${toX}, ${toY}) starts over 2^32 tiles out, or is over 2^83 long`,
      );
    }
    // A box with no width still has an inside, which no face's end slips through.
    const least = across + down > 0 ? 2 * TOUCH : 0;
    return {
      x: fromX,
      y: fromY,
      dx,
      dy,
      halfWidth: Math.max(across / 2, least),
      halfHeight: Math.max(down / 2, least),
    };
  }

  #toNormal(normal: Vector | Readonly<Point>): Point | undefined {
    if (typeof normal !== "object" || normal === null) {
      throw new TileweldError("invalid-argument", `normal must be { x, y } or [x, y], not ${describe(normal)}`);
    }
    const [x, y] = "x" in normal ? [normal.x, normal.y] : normal;
    checkFinite(x, "normal.x");
    checkFinite(y, "normal.y");
    const length = Math.hypot(x, y);
    return length > 0 ? [x / length, (this.#model.scale.yUp ? -y : y) / length] : undefined;
  }
}

/** Takes the rounding error out of a coordinate that lies on an upright or level face. */
function snapToWhole(units: number): number {
  return Math.abs(Math.round(units) - units) < TOUCH ? Math.round(units) : units;
}
