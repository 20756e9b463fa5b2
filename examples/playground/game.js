// The level, its terrain and its planck world. One tile is one metre, and y points down.
import * as planck from "planck";
import { createTerrain } from "tileweld";
import { parseMap } from "tileweld/maps";
import { buildBodies } from "tileweld/planck";
import levelText from "../level.tmx?raw";
import { Actor, GRAVITY, STEP } from "./actor.js";
import { boxPerTile } from "./box-per-tile.js";

const keyOf = (column, row) => `${column} ${row}`;

export class Game {
  map = parseMap(levelText, { path: "level.tmx" });
  layer = this.map.tileLayers.find(({ name }) => name === "Collision");
  size = this.layer.toGrid();
  /** The level as it is now, by `keyOf` the cell. */
  tiles = new Map(Array.from(this.layer.tiles(), (tile) => [keyOf(tile.column, tile.row), tile]));
  /** To make again in the terrains of the next `configure`. */
  #edits = new Map();
  world = new planck.World({ gravity: { x: 0, y: GRAVITY } });
  actors = this.map.objectLayers[0].objects.map(
    (object) => new Actor(this.world, object.class, object.x / this.map.tileWidth, object.y / this.map.tileHeight),
  );
  player = this.actors.find(({ kind }) => kind === "player");
  /** Milliseconds. */
  times = { step: 0 };

  constructor(settings) {
    this.configure(settings);
  }

  /** Builds the colliders anew. `form` is "tiles", "boxes" or "chains". */
  configure({ form, backend }) {
    const [chains, boxes] = ["chains", "boxes"].map((solids) => createTerrain(this.map, { solids, backend }));
    for (const edit of this.#edits.values()) for (const terrain of [chains, boxes]) terrain.setTile(...edit);
    this.terrain = chains;
    this.sources = { chains, boxes, tiles: boxPerTile(chains, this.tiles) };
    this.backend = backend;
    this.form = form;
    this.snags = 0;
    this.#readShapes();

    this.bodies?.dispose();
    const start = performance.now();
    this.bodies = buildBodies(planck, this.world, this.sources[form]);
    this.times = { step: this.times.step, build: performance.now() - start };
    this.timeMerge();
  }

  /** Merges the whole level once more, and keeps the best time: the first runs mostly wait for the compiler. */
  timeMerge() {
    if (this.form === "tiles") return;
    const start = performance.now();
    createTerrain(this.map, { solids: this.form, backend: this.backend }).shapes();
    this.times.merge = Math.min(this.times.merge ?? Infinity, performance.now() - start);
  }

  /** The GID in a cell, or undefined outside the level. */
  valueAt(column, row) {
    if (column < 0 || column >= this.size.width || row < 0 || row >= this.size.height) return undefined;
    return this.tiles.get(keyOf(column, row))?.value ?? 0;
  }

  setTile(column, row, value) {
    if ([undefined, value].includes(this.valueAt(column, row))) return;
    const key = keyOf(column, row);
    this.#edits.set(key, [column, row, value]);
    if (value === 0) this.tiles.delete(key);
    else this.tiles.set(key, { ...this.layer.tileOf(value), column, row, value });

    const start = performance.now();
    this.sources.chains.setTile(column, row, value);
    this.sources.boxes.setTile(column, row, value);
    this.bodies.sync();
    this.times.edit = performance.now() - start;

    if (value !== 0) for (const actor of this.actors) actor.leaveSolids(this.terrain);
    this.#readShapes();
  }

  /** `held` is the set of actions that the player holds down. */
  step(held) {
    for (const actor of this.actors) actor.steer(this, held);
    const start = performance.now();
    this.world.step(STEP);
    this.times.step += (performance.now() - start - this.times.step) / 30;
    for (const actor of this.actors) if (actor.noticeSnag(this)) this.snags++;
  }

  #readShapes() {
    this.shapes = Object.fromEntries(Object.entries(this.sources).map(([form, source]) => [form, source.shapes()]));
    this.tileCount = this.tiles.size;
  }
}
