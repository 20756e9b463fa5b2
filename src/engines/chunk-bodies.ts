// The record of which shape lies on which body, and the order in which they enter and leave an engine.
import { describe, TileweldError } from "../core/error.ts";
import type { Material, Shape, ShapeBatch } from "../terrain/shape.ts";
import { checkFilter, checkPolygon } from "./checks.ts";
import type { Adapter, Point } from "./engine.ts";

/** Bodies stand on a grid this wide, so shapes keep their float32 precision, and near (0, 0) their coordinates. */
const ORIGIN_STEP = 1024;

interface Chunk<Body> {
  readonly id: number;
  /** Counts up with each new body. */
  readonly serial: number;
  readonly body: Body;
  readonly origin: Point;
  shapeCount: number;
}

/** A shape that is in the engine. */
export interface Placed<Body, Handle> {
  readonly shape: Shape;
  readonly material: Material;
  readonly handle: Handle;
  readonly chunk: Chunk<Body>;
}

/** One static body for each chunk that has shapes. */
export class ChunkBodies<Body, Fixture, Handle> {
  readonly byShape = new Map<Shape, Placed<Body, Handle>>();
  readonly byHandle = new Map<Handle, Placed<Body, Handle>>();
  readonly #chunks = new Map<number, Chunk<Body>>();
  readonly #adapter: Adapter<Body, Fixture, Handle>;
  #serial = 0;

  constructor(adapter: Adapter<Body, Fixture, Handle>) {
    this.#adapter = adapter;
  }

  /** Adds every shape, or throws and adds none. */
  add(batches: readonly ShapeBatch[], materials: ReadonlyMap<string, Material>): void {
    const added: Placed<Body, Handle>[] = [];
    try {
      for (const batch of batches) this.#addBatch(batch, materials, added);
    } catch (cause) {
      this.remove(added);
      for (const chunk of this.#chunks.values()) if (chunk.shapeCount === 0) this.#destroyBody(chunk);
      if (cause instanceof TileweldError) throw cause;
      const reason = cause instanceof Error ? cause.message : describe(cause);
      throw new TileweldError("engine-failed", `${this.#adapter.name} could not add a shape: ${reason}`, { cause });
    }
  }

  /** Skips what is gone already, so a call that the game's own contact listener broke off can be repeated. */
  remove(shapes: readonly Placed<Body, Handle>[]): void {
    const present = shapes.filter((placed) => this.byHandle.get(placed.handle) === placed);
    if (present.length === 0) return;
    const size = present.reduce((sum, placed) => sum + sizeOf(placed.shape), 0);
    const isAlive = this.#adapter.state() !== "destroyed";
    if (isAlive) this.#adapter.beforeRemove?.(size);
    const emptied: Placed<Body, Handle>[][] = [];
    for (const group of groupByChunk(present).values()) {
      const { chunk } = group[0];
      if (isAlive) this.#adapter.wakeTouching?.(chunk.body, new Set(group.map((placed) => placed.handle)));
      if (group.length === chunk.shapeCount) {
        emptied.push(group);
        continue;
      }
      for (const placed of group) {
        this.#adapter.destroyShape(chunk.body, placed.handle);
        this.#forget(placed);
      }
    }
    // Box2D v3 searches its list of new shapes from the front, and fills each gap from the back. Removing the oldest
    // body and then the rest newest first keeps every search short.
    emptied.sort((a, b) => b[0].chunk.serial - a[0].chunk.serial);
    for (const group of emptied.splice(-1).concat(emptied)) {
      this.#destroyBody(group[0].chunk);
      for (const placed of group) this.#forget(placed);
    }
  }

  #addBatch(batch: ShapeBatch, materials: ReadonlyMap<string, Material>, added: Placed<Body, Handle>[]): void {
    if (batch.shapes.length === 0) return;
    const adapter = this.#adapter;
    const chunk = this.#chunks.get(batch.chunk) ?? this.#createBody(batch);
    let material: Material | undefined;
    let size = 0;
    for (const shape of batch.shapes) {
      if (shape.material !== material?.name) {
        material = materials.get(shape.material) as Material;
        checkFilter(material, adapter);
      }
      if (shape.type === "polygon") checkPolygon(shape, chunk.origin);
      const handle = adapter.createShape(chunk.body, shape, material, chunk.origin);
      const placed = { shape, material, handle, chunk };
      this.byShape.set(shape, placed);
      this.byHandle.set(handle, placed);
      added.push(placed);
      chunk.shapeCount++;
      size += sizeOf(shape);
      if (material.oneWay && shape.type === "chain") adapter.oneWay?.add(handle, shape);
    }
    adapter.afterAdd?.(chunk.body, size);
  }

  #forget(placed: Placed<Body, Handle>): void {
    if (this.byShape.get(placed.shape) === placed) this.byShape.delete(placed.shape);
    this.byHandle.delete(placed.handle);
    placed.chunk.shapeCount--;
    if (placed.material.oneWay) this.#adapter.oneWay?.remove(placed.handle);
  }

  #createBody({ chunk: id, shapes: [first] }: ShapeBatch): Chunk<Body> {
    const [x, y] = "points" in first ? first.points : [first.x, first.y];
    const origin = { x: nearestOrigin(x), y: nearestOrigin(y) };
    const chunk = { id, serial: this.#serial++, body: this.#adapter.createBody(origin), origin, shapeCount: 0 };
    this.#chunks.set(id, chunk);
    return chunk;
  }

  #destroyBody(chunk: Chunk<Body>): void {
    if (this.#adapter.state() !== "destroyed") this.#adapter.destroyBody(chunk.body);
    this.#chunks.delete(chunk.id);
  }
}

export function groupByChunk<Body, Handle>(
  shapes: readonly Placed<Body, Handle>[],
): Map<number, Placed<Body, Handle>[]> {
  const groups = new Map<number, Placed<Body, Handle>[]>();
  for (const placed of shapes) {
    const group = groups.get(placed.chunk.id);
    if (group) group.push(placed);
    else groups.set(placed.chunk.id, [placed]);
  }
  return groups;
}

function nearestOrigin(coordinate: number): number {
  return Math.floor(coordinate / ORIGIN_STEP + 0.5) * ORIGIN_STEP;
}

function sizeOf(shape: Shape): number {
  return shape.type === "chain" ? shape.points.length / 2 - (shape.loop ? 0 : 1) : 1;
}
