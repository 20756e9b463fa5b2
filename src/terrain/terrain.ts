import { checkFinite, checkGridIndex, checkRegion } from "../core/arguments.ts";
import { describe, TileweldError } from "../core/error.ts";
import type { Material } from "../core/material.ts";
import { checkKeys, choose, expect } from "../core/options.ts";
import { boxAt, EMPTY_BOX } from "../geometry/box.ts";
import { cellAt } from "../geometry/lattice.ts";
import type { Point } from "../geometry/point.ts";
import type { GridLike } from "../grid/grid.ts";
import type { BuildTerrain } from "../rules/choose-layers.ts";
import { asMap, type SourceMap } from "../rules/grid-map.ts";
import { readOptions, type Settings, type TerrainOptions } from "../rules/options.ts";
import type { TerrainReport } from "../rules/report.ts";
import type { ObjectId, TileMap } from "../rules/tile-map.ts";
import type { TerrainChange } from "./edits/changes.ts";
import type { LayerChoice } from "./edits/layers.ts";
import type { SavedEdits, UnappliedEdits } from "./edits/save-format.ts";
import { type Scale, toRegion } from "./model/scale.ts";
import type { CastOptions } from "./queries/cast-options.ts";
import { type CastHit, cast, isFree } from "./queries/casts.ts";
import { findEdges, findSensors } from "./queries/edges.ts";
import { Ground } from "./queries/ground.ts";
import { hitOfContact, hitsAt, type TileHit } from "./queries/hits.ts";
import { isInsideSolid } from "./queries/inside.ts";
import { findNearestFree } from "./queries/nearest-free.ts";
import { findObjects, levelInWorld, pixelToWorld, type WorldLevel, type WorldObject } from "./queries/objects.ts";
import type { Obstacles } from "./queries/obstacles.ts";
import { toNormal, unitsX, unitsY } from "./queries/units.ts";
import { readMap } from "./read/read-map.ts";
import { boxOfLayers } from "./read/terrain-layer.ts";
import type { Edge, FollowOptions, Region, SensorArea, Shape, ShapeFeed, ShapeSource } from "./shape.ts";
import { Feed } from "./shapes/feed.ts";
import { TerrainState } from "./state.ts";

/** The terrain copies what it needs, and never writes to `source`. Shapes are built when they are first asked for. */
export function createTerrain<UserData = unknown>(
  source: GridLike | TileMap,
  options?: TerrainOptions<UserData>,
): Terrain<UserData> {
  const settings = readOptions(options);
  const map = asMap(source);
  return terrainOf(map, settings, (suggestion) => terrainOf(map, readOptions(suggestion)));
}

function terrainOf<UserData>(map: SourceMap, settings: Settings, build?: BuildTerrain): Terrain<UserData> {
  return new Terrain(new TerrainState(readMap(map, settings, build), settings));
}

/** A level's collision in world units, for any engine. The position of a box is its centre. */
export class Terrain<UserData = unknown> implements ShapeSource<UserData> {
  readonly yAxis: "down" | "up";
  /** A tile's size in world units. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly pixelsPerMeter: number;
  /** The steepest ground that can be walked, in degrees. */
  readonly maxSlope: number;
  readonly #state: TerrainState;
  readonly #scale: Scale;
  #levels?: readonly WorldLevel[];

  /** @internal Use `createTerrain`. */
  constructor(state: TerrainState) {
    const { scale } = state.model;
    this.yAxis = scale.yUp ? "up" : "down";
    this.tileWidth = scale.cellWidth / scale.unitsPerMeter;
    this.tileHeight = scale.cellHeight / scale.unitsPerMeter;
    this.pixelsPerMeter = scale.unitsPerMeter / scale.unitsPerPixel;
    this.maxSlope = state.settings.maxSlope;
    this.#state = state;
    this.#scale = scale;
  }

  /** @internal For the pool, which fills it from a worker, and for routes. */
  get state(): TerrainState {
    return this.#state;
  }

  /** @internal Whether the option `pixelsPerMeter` was left out. */
  get hasDefaultScale(): boolean {
    return this.#state.settings.pixelsPerMeter === undefined;
  }

  /** @internal For movement and routes: the edges and sensors that count under these options, in the model's units. */
  obstacles(options?: CastOptions<UserData>): Obstacles {
    return this.#state.indexes.obstacles(options as CastOptions | undefined);
  }

  /** The materials in use, by name. */
  get materials(): ReadonlyMap<string, Material<UserData>> {
    return this.#state.map.materials as ReadonlyMap<string, Material<UserData>>;
  }

  get report(): TerrainReport {
    return this.#state.map.report;
  }

  /** The levels that this terrain has of an LDtk project or a Tiled world. Empty for any other map. */
  get levels(): readonly WorldLevel[] {
    this.#levels ??= this.#state.map.levels.map((level) => levelInWorld(level, this.#scale));
    return this.#levels;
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
    checkKeys(options, ["solids"], "follow options");
    const solids = options?.solids && choose(options.solids, ["chains", "boxes"], "solids");
    return new Feed(this.#state.store(solids && solids === "boxes"));
  }

  /** A region that holds every shape. */
  bounds(): Region {
    const { bounds } = this.#state.model;
    return toRegion(this.#scale, bounds === EMPTY_BOX ? boxAt(0, 0, 0, 0) : bounds);
  }

  /** The first object with this class or name, in any letter case, such as a spawn point. Or else the one with this id. */
  findObject(classOrNameOrId: ObjectId): WorldObject | undefined {
    return this.findObjects(classOrNameOrId ?? null)[0];
  }

  /** The objects with this class, name or id, or all of them, whether or not they collide. */
  findObjects(classOrNameOrId?: ObjectId): WorldObject[] {
    if (classOrNameOrId !== undefined && typeof classOrNameOrId !== "string" && !Number.isInteger(classOrNameOrId)) {
      const seen = describe(classOrNameOrId);
      throw new TileweldError("invalid-argument", `an object is found by its class, name or id, not by ${seen}`);
    }
    return findObjects(this.#state.map.objectLayers, this.#scale, classOrNameOrId);
  }

  /** Where a pixel of the map is in the world. */
  toWorld(x: number, y: number): { x: number; y: number } {
    checkFinite(x, "x");
    checkFinite(y, "y");
    return pixelToWorld(this.#scale, x, y);
  }

  /** The platform at or below a point, across materials and along slopes up to `maxSlope`. */
  platformAt(x: number, y: number): Ground | undefined {
    const platform = this.#state.platforms.below(unitsX(this.#scale, x), unitsY(this.#scale, y));
    return platform && new Ground(platform, x);
  }

  platforms(): Ground[] {
    return this.#state.platforms.all().map((platform) => new Ground(platform, platform.points[0]));
  }

  /** Whether a point is inside a solid. Sensors and one-way tiles are not solid: a body can be in them. */
  isSolid(x: number, y: number): boolean {
    return isInsideSolid(this.#state.indexes.whole, unitsX(this.#scale, x), unitsY(this.#scale, y));
  }

  /** What collides at a point. With the normal of a contact there, pointing out of the terrain, what it touches. */
  tileAt(x: number, y: number, normal?: Point | readonly [x: number, y: number]): TileHit | undefined {
    const direction = normal === undefined ? undefined : toNormal(this.#scale, normal);
    const index = this.#state.indexes.whole;
    const atX = unitsX(this.#scale, x);
    const atY = unitsY(this.#scale, y);
    return direction ? hitOfContact(index, atX, atY, direction) : hitsAt(index, atX, atY)[0];
  }

  /** All that is at a point: what stops bodies, and then sensors, each the topmost first. */
  tilesAt(x: number, y: number): TileHit[] {
    const atX = unitsX(this.#scale, x);
    const atY = unitsY(this.#scale, y);
    return hitsAt(this.#state.indexes.whole, atX, atY, this.#state.layerPiecesAt(atX, atY));
  }

  /** The cell at a point, filled or not, and inside the map or not. */
  cellAt(x: number, y: number, grid = 0): { column: number; row: number } {
    const { tileGrids } = this.#state.model;
    checkGridIndex(grid, tileGrids.length);
    return cellAt(tileGrids[grid].lattice, unitsX(this.#scale, x), unitsY(this.#scale, y));
  }

  /** The first solid on the way from one point to another. From inside a solid, it is a hit at fraction 0. */
  raycast(x: number, y: number, toX: number, toY: number, options?: CastOptions<UserData>): CastHit | undefined {
    return cast(this.obstacles(options), x, y, 0, 0, toX, toY);
  }

  /** The same for an upright box, which may slide along what it touches. The hit has its centre where it stops. */
  castBox(
    x: number,
    y: number,
    width: number,
    height: number,
    toX: number,
    toY: number,
    options?: CastOptions<UserData>,
  ): CastHit | undefined {
    return cast(this.obstacles(options), x, y, width, height, toX, toY);
  }

  /** Whether an upright box overlaps no solid. It may touch one. */
  isFree(x: number, y: number, width: number, height: number, options?: CastOptions<UserData>): boolean {
    return isFree(this.obstacles(options), x, y, width, height);
  }

  /** The nearest place where an upright box is free. From inside the map, it is outside only if nothing fits. */
  nearestFree(
    x: number,
    y: number,
    width: number,
    height: number,
    options?: CastOptions<UserData>,
  ): { x: number; y: number } {
    return findNearestFree(this.obstacles(options), { x, y }, width, height, boxOfLayers(this.#state.sizedLayers()));
  }

  /**
   * The edges whose bounds touch a region: the solids' outline, both sides of lines, and one-way tops.
   * A filter is as for a cast: the outline is then that of the solids which it lets count.
   */
  edgesIn(region: Region, filter?: CastOptions<UserData>["filter"]): Edge<UserData>[] {
    checkRegion(region, "region");
    return findEdges(this.obstacles({ oneWay: true, filter }), region) as Edge<UserData>[];
  }

  /** The outlines of the sensor tiles and objects whose bounds touch a region. */
  sensorsIn(region: Region): SensorArea<UserData>[] {
    checkRegion(region, "region");
    return findSensors(this.obstacles(), region) as SensorArea<UserData>[];
  }

  /** A cell's value on one layer, or else that of its topmost tile, preferring one that collides. 0 is empty. */
  getTile(column: number, row: number, layer?: LayerChoice): number {
    const values = this.#state.editor.valuesAt(column, row, layer);
    return (
      (
        values.find((held) => held.value !== 0 && held.layer.stackOf(held.value) > 0) ??
        values.find(({ value }) => value !== 0)
      )?.value ?? 0
    );
  }

  /**
   * Puts `value` in a cell: a grid's value, a Tiled GID or an IntGrid value. Without a layer, the cell then holds it
   * alone. Queries see the edit at once, and each world at its next `sync`. It is safe inside a contact callback.
   */
  setTile(column: number, row: number, value: number, layer?: LayerChoice): void {
    this.fill(column, row, 1, 1, value, layer);
  }

  /** `setTile` for a rectangle of cells. */
  fill(column: number, row: number, width: number, height: number, value: number, layer?: LayerChoice): void {
    this.#state.announce(this.#state.editor.fill(column, row, width, height, value, layer));
  }

  /** `setTile` for each cell of a grid whose top-left cell goes to (`column`, `row`), as one edit. */
  setTiles(column: number, row: number, grid: GridLike, layer?: LayerChoice): void {
    this.#state.announce(this.#state.editor.setTiles(column, row, grid, layer));
  }

  /** Takes a colliding object out of the terrain, or puts it back. It is an edit like any other. */
  setObjectEnabled(id: ObjectId, enabled: boolean): void {
    if (typeof enabled !== "boolean") {
      throw new TileweldError("invalid-argument", `enabled must be true or false, not ${describe(enabled)}`);
    }
    this.#state.setEnabled(id, enabled);
  }

  isObjectEnabled(id: ObjectId): boolean {
    return !this.#state.model.disabled.has(this.#state.objectsWith(id)[0]);
  }

  /** Calls `listener` after each edit that changes anything. Returns a function that stops it. */
  onChange(listener: (change: TerrainChange) => void): () => void;
  /** @internal For bodies and navigation, which hear of an edit before the game does. They must not edit or query. */
  onChange(listener: (change: TerrainChange) => void, rank: "inner"): () => void;
  onChange(listener: (change: TerrainChange) => void, rank?: "inner"): () => void {
    if (typeof listener !== "function") {
      throw new TileweldError("invalid-argument", `onChange takes a function, not ${describe(listener)}`);
    }
    const state = this.#state;
    if (rank !== "inner") return state.listeners.add(listener);
    state.innerListeners = [...state.innerListeners, listener];
    return () => {
      state.innerListeners = state.innerListeners.filter((other) => other !== listener);
    };
  }

  /** How the terrain differs from its map, as plain JSON. */
  saveEdits(): SavedEdits {
    return this.#state.saver.save();
  }

  /**
   * Makes the terrain as it was when `saved` was taken, whatever edits it has now. If it throws, nothing changed.
   * With `changedMap`, the map may have been patched since: what still fits is applied, and the rest is returned.
   */
  restoreEdits(saved: SavedEdits, options?: { readonly changedMap?: boolean }): UnappliedEdits {
    checkKeys(options, ["changedMap"], "restoreEdits options");
    expect(options?.changedMap, (value) => typeof value === "boolean", "changedMap", "true or false");
    return this.#state.restore(saved, options?.changedMap === true);
  }
}
