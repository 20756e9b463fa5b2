import { checkFinite, checkGridIndex } from "../core/arguments.ts";
import { describe, TileweldError } from "../core/error.ts";
import { boxAround, boxAt, EMPTY_BOX, isEmptyBox, joinBoxes } from "../geometry/box.ts";
import type { Point } from "../geometry/cut.ts";
import type { GridLike } from "../grid/grid.ts";
import { Editor } from "./edit.ts";
import { cellAt } from "./model/lattice.ts";
import { boxOfRange, chunksTouching, type Model } from "./model/model.ts";
import { boxOfPlaced, isSolidAt } from "./model/pieces.ts";
import { fromRegion, fromWorldX, fromWorldY, toRegion, toWorldX, toWorldY } from "./model/scale.ts";
import { readOptions, type TerrainOptions } from "./options.ts";
import { findNearestFree } from "./queries/nearest-free.ts";
import { Ground, PlatformFinder } from "./queries/platforms.ts";
import { Surfaces } from "./queries/surfaces.ts";
import { findTile, type TileHit } from "./queries/tile-at.ts";
import { asMap } from "./read/grid-map.ts";
import { type Reading, readMap } from "./read/read-map.ts";
import type { TerrainReport } from "./report.ts";
import {
  cornersOf,
  type Edge,
  type FollowOptions,
  type Material,
  type Region,
  type Shape,
  type ShapeFeed,
  type ShapeSource,
} from "./shape.ts";
import { Feed } from "./shapes/feed.ts";
import { ShapeStore } from "./shapes/store.ts";
import type { TileMap } from "./tile-map.ts";

/** In cells. */
const MAX_FREE_BOX = 4096;

/** The terrain copies what it needs, and never writes to `source`. Shapes are built when they are first asked for. */
export function createTerrain(source: GridLike | TileMap, options?: TerrainOptions): Terrain {
  return openTerrain(source, options).terrain;
}

/** A terrain and its store, for the pool to fill from a worker. */
export function openTerrain(
  source: GridLike | TileMap,
  options?: TerrainOptions,
): { terrain: Terrain; store: ShapeStore } {
  const settings = readOptions(options);
  const reading = readMap(asMap(source), settings);
  const store = new ShapeStore(reading.model);
  return { terrain: new Terrain(reading, store, settings.maxSlope), store };
}

/** A level's collision in world units, for any engine. */
export class Terrain implements ShapeSource {
  readonly yAxis: "down" | "up";
  /** The materials in use, by name. */
  readonly materials: ReadonlyMap<string, Material>;
  readonly report: TerrainReport;
  /** A tile's size in world units. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly pixelsPerMeter: number;
  readonly #model: Model;
  readonly #store: ShapeStore;
  #otherStore?: ShapeStore;
  readonly #listeners = new Set<(change: { region: Region }) => void>();
  readonly #editor: Editor;
  readonly #surfaces: Surfaces;
  readonly #platforms: PlatformFinder;

  /** Use `createTerrain`. */
  constructor({ model, materials, painters, report }: Reading, store: ShapeStore, maxSlope: number) {
    const { scale } = model;
    this.yAxis = scale.yUp ? "up" : "down";
    this.materials = materials;
    this.report = report;
    this.tileWidth = scale.cellWidth / scale.unitsPerMeter;
    this.tileHeight = scale.cellHeight / scale.unitsPerMeter;
    this.pixelsPerMeter = scale.unitsPerMeter / scale.unitsPerPixel;
    this.#model = model;
    this.#store = store;
    this.#editor = new Editor(model, painters);
    this.#surfaces = new Surfaces(model, store.outliner, maxSlope);
    this.#platforms = new PlatformFinder(this.#surfaces);
  }

  /** Every shape as it is now. A shape that an edit does not change stays the same object; do not write to them. */
  shapes(): Shape[] {
    const shapes: Shape[] = [];
    const feed = this.follow();
    feed.pull(({ added }) => {
      for (const batch of added) for (const shape of batch.shapes) shapes.push(shape);
    });
    feed.close();
    return shapes;
  }

  /** For body builders: the shapes, and then their changes. */
  follow(options?: FollowOptions): ShapeFeed {
    return new Feed(this.#storeOf(options?.solids));
  }

  #storeOf(solids: FollowOptions["solids"]): ShapeStore {
    const model = this.#model;
    if (solids === undefined || (solids === "boxes") === model.solidsAsBoxes) return this.#store;
    this.#otherStore ??= new ShapeStore(Object.create(model, { solidsAsBoxes: { value: !model.solidsAsBoxes } }));
    return this.#otherStore;
  }

  /** The edges that touch a region: the outline of the solids, both sides of lines, and the tops of one-way tiles. */
  edgesIn(region: Region): Edge[] {
    const edges: Edge[] = [];
    for (const shape of this.#shapesNear(region)) {
      if (shape.type !== "chain") continue;
      const { points, loop } = shape;
      const material = this.materials.get(shape.material) as Material;
      for (let at = 0; at < points.length - (loop ? 0 : 2); at += 2) {
        const next = (at + 2) % points.length;
        const [x0, y0, x1, y1] = [points[at], points[at + 1], points[next], points[next + 1]];
        if (touches([x0, y0, x1, y1], region)) edges.push({ x0, y0, x1, y1, material });
      }
    }
    return edges;
  }

  /** The sensors whose bounds touch a region, as convex or concave outlines x0, y0, x1, y1, … that may abut. */
  sensorsIn(region: Region): { points: readonly number[]; material: Material }[] {
    return this.#shapesNear(region)
      .filter((shape) => shape.type !== "chain" && touches(cornersOf(shape), region))
      .map((shape) => ({ points: cornersOf(shape), material: this.materials.get(shape.material) as Material }));
  }

  #shapesNear(region: Region): Shape[] {
    const store = this.#storeOf("chains");
    const keys = chunksTouching(this.#model, fromRegion(this.#model.scale, region));
    store.mend();
    const lists = store.shapesOf(keys.filter((key) => this.#model.chunks.has(key)));
    return [...new Set(lists.flatMap(({ own, shared }) => [...own, ...shared]))];
  }

  /** Calls `listener` after each edit, with a region that holds all that changed. Returns a function that stops it. */
  onChange(listener: (change: { region: Region }) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Whether an upright box with this centre overlaps no solid. It may touch one. */
  isFree(x: number, y: number, width: number, height: number): boolean {
    const free = this.nearestFree(x, y, width, height);
    return free.x === x && free.y === y;
  }

  /** A region that holds every shape. */
  bounds(): Region {
    const model = this.#model;
    let box = EMPTY_BOX;
    for (const sheet of model.sheets)
      if (!isEmptyBox(sheet.extent)) box = joinBoxes(box, boxOfRange(sheet, sheet.extent));
    for (const objects of model.objects.values()) box = objects.map(boxOfPlaced).reduce(joinBoxes, box);
    return toRegion(model.scale, box === EMPTY_BOX ? boxAt(0, 0, 0, 0) : box);
  }

  /** The walkable span at or below a point, across materials and along slopes up to `maxSlope`. */
  platformAt(x: number, y: number): Ground | undefined {
    const span = this.#platforms.below(...this.#toUnits(x, y));
    return span && new Ground(span, x);
  }

  platforms(): Ground[] {
    return this.#platforms.all().map((span) => new Ground(span, span.points[0]));
  }

  /** Whether a point is inside a solid. Sensors and one-way tiles are not solid: a body can be in them. */
  isSolid(x: number, y: number): boolean {
    return isSolidAt(this.#model, ...this.#toUnits(x, y));
  }

  /** What collides at a point. With the normal of a contact there, pointing out of the terrain, what it touches. */
  tileAt(
    x: number,
    y: number,
    normal?: { readonly x: number; readonly y: number } | Readonly<Point>,
  ): TileHit | undefined {
    return findTile(this.#model, ...this.#toUnits(x, y), normal === undefined ? undefined : this.#toNormal(normal));
  }

  /** The cell at a point, filled or not, and inside the map or not. */
  cellAt(x: number, y: number, grid = 0): { column: number; row: number } {
    checkGridIndex(grid, this.#model.sheets.length);
    return cellAt(this.#model.sheets[grid].lattice, ...this.#toUnits(x, y));
  }

  /** The nearest centre to (x, y) at which an upright box of this size overlaps no solid. Outside the map is free. */
  nearestFree(x: number, y: number, width: number, height: number): { x: number; y: number } {
    const { scale } = this.#model;
    const [fromX, fromY] = this.#toUnits(x, y);
    checkFinite(width, "width", 0);
    checkFinite(height, "height", 0);
    if (Math.max(width / this.tileWidth, height / this.tileHeight) > MAX_FREE_BOX) {
      throw new TileweldError("limit-exceeded", `a ${width}×${height} box is over ${MAX_FREE_BOX} tiles a side`);
    }
    const { unitsPerMeter } = scale;
    const [toX, toY] = findNearestFree(this.#surfaces, fromX, fromY, width * unitsPerMeter, height * unitsPerMeter);
    return { x: toX === fromX ? x : toWorldX(scale, toX), y: toY === fromY ? y : toWorldY(scale, toY) };
  }

  /**
   * Makes a cell hold just `value`: a grid's value, a Tiled GID or an IntGrid value. 0 clears it on every layer.
   * Queries see the edit at once, and each world at its next `sync`. It is safe inside a contact callback.
   */
  setTile(column: number, row: number, value: number, grid = 0): void {
    this.fill(column, row, 1, 1, value, grid);
  }

  /** `setTile` for a rectangle of cells. */
  fill(column: number, row: number, width: number, height: number, value: number, grid = 0): void {
    const chunks = this.#editor.fill(column, row, width, height, value, grid);
    for (const key of chunks) {
      this.#store.markEdited(key);
      this.#otherStore?.markEdited(key);
      this.#surfaces.forget(key);
    }
    if (chunks.size === 0) return;
    this.#platforms.forget();
    const region = toRegion(this.#model.scale, boxOfRange(this.#model.sheets[grid], boxAt(column, row, width, height)));
    for (const listener of this.#listeners) listener({ region });
  }

  #toUnits(x: number, y: number): Point {
    checkFinite(x, "x");
    checkFinite(y, "y");
    const { scale } = this.#model;
    // Nothing lies this far out, and beyond it a number no longer counts whole cells.
    const clamp = (units: number): number => Math.min(Math.max(units, -(2 ** 51)), 2 ** 51);
    return [clamp(fromWorldX(scale, x)), clamp(fromWorldY(scale, y))];
  }

  #toNormal(normal: { readonly x: number; readonly y: number } | Readonly<Point>): Point | undefined {
    if (typeof normal !== "object" || normal === null) {
      throw new TileweldError("invalid-argument", `normal must be { x, y } or [x, y], not ${describe(normal)}`);
    }
    const [x, y] = "x" in normal ? [normal.x, normal.y] : normal;
    checkFinite(x, "normal.x");
    checkFinite(y, "normal.y");
    const length = Math.hypot(x, y);
    return length > 0 ? [x / length, (this.yAxis === "up" ? -y : y) / length] : undefined;
  }
}

function touches(points: readonly number[], { x, y, width, height }: Region): boolean {
  const { left, top, right, bottom } = boxAround(points);
  return left <= x + width && right >= x && top <= y + height && bottom >= y;
}
