// The structs that Box2D v3 takes as arguments. It copies them, so one of each serves a module for good.
// Geometry is written straight into them: through the binding, a point costs as much as the engine's own work on it.
import { TileweldError } from "../../core/error.ts";
import type { BoxShape, ChainShape, Filter, Material, PolygonShape } from "../../terrain/shape.ts";
import { cornersOf } from "../../terrain/shape.ts";
import type { Point } from "../engine.ts";
import { ghostsOf } from "../points.ts";
import type { Box2D3, Instance } from "./ids.ts";

/** v3's sensors see static shapes too. One negative group keeps a terrain's water from reporting its own shore. */
const TERRAIN_GROUP = -(2 ** 31);
const ALL_BITS = -1;

/** Offsets in words, from Box2D's types.h and collision.h. */
const CHAIN_DEF = { points: 1, count: 2, materials: 3 };
const POLYGON = { vertices: 0, normals: 16, centroid: 32, count: 35 };

export class Defs {
  readonly bodyDef: Instance<"b2BodyDef">;
  /** Lets every shape through. */
  readonly queryFilter: Instance<"b2QueryFilter">;
  readonly #box2d: Box2D3;
  readonly #shapeDef: Instance<"b2ShapeDef">;
  readonly #chainDef: Instance<"b2ChainDef">;
  readonly #surface: Instance<"b2SurfaceMaterial">;
  readonly #polygon: Instance<"b2Polygon">;
  #material: Material | undefined;
  #floats = new Float32Array(0);
  #pointCapacity = 0;

  constructor(box2d: Box2D3) {
    this.bodyDef = box2d.b2DefaultBodyDef();
    this.queryFilter = box2d.b2DefaultQueryFilter();
    this.queryFilter.setCategoryBits64(toBits(ALL_BITS));
    this.#box2d = box2d;
    this.#shapeDef = box2d.b2DefaultShapeDef();
    this.#shapeDef.enableSensorEvents = true;
    this.#shapeDef.updateBodyMass = false;
    this.#chainDef = box2d.b2DefaultChainDef();
    this.#chainDef.enableSensorEvents = true;
    this.#surface = box2d.b2DefaultSurfaceMaterial();
    this.#polygon = new box2d.b2Polygon();
    // `SetMaterials` would keep it in one place that all chain defs share, the game's included.
    box2d.HEAPU32[wordOf(this.#chainDef) + CHAIN_DEF.materials] = wordOf(this.#surface) * 4;
  }

  shapeDef(material: Material): Instance<"b2ShapeDef"> {
    this.#use(material);
    return this.#shapeDef;
  }

  /** The corners are a hull already. `b2ComputeHull` would weld some, and `b2MakePolygon` swap a bad hull for a box. */
  polygon(shape: BoxShape | PolygonShape, origin: Point): Instance<"b2Polygon"> {
    const corners = cornersOf(shape);
    const count = corners.length / 2;
    const floats = this.#heapFloats();
    const start = wordOf(this.#polygon);
    let sumX = 0;
    let sumY = 0;
    for (let i = 0; i < corners.length; i += 2) {
      const next = (i + 2) % corners.length;
      const edgeX = corners[next] - corners[i];
      const edgeY = corners[next + 1] - corners[i + 1];
      const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
      floats[start + POLYGON.vertices + i] = corners[i] - origin.x;
      floats[start + POLYGON.vertices + i + 1] = corners[i + 1] - origin.y;
      floats[start + POLYGON.normals + i] = edgeY / length;
      floats[start + POLYGON.normals + i + 1] = -edgeX / length;
      sumX += corners[i];
      sumY += corners[i + 1];
    }
    // On a static body the centroid need only lie inside.
    floats[start + POLYGON.centroid] = sumX / count - origin.x;
    floats[start + POLYGON.centroid + 1] = sumY / count - origin.y;
    this.#box2d.HEAPU32[start + POLYGON.count] = count;
    return this.#polygon;
  }

  chainDef(chain: ChainShape, material: Material, origin: Point): Instance<"b2ChainDef"> {
    this.#use(material);
    const { points } = chain;
    const isLoop = chain.loop && points.length > 6;
    let parts: (readonly number[])[] = [points];
    if (!chain.loop) {
      const [before, after] = ghostsOf(chain);
      parts = [before, points, after];
    } else if (!isLoop) {
      // A loop needs four points. An open chain that goes once round a triangle has the same three segments.
      parts = [points, points];
    }
    // Twice the points: room for the ghosts, or for a second round.
    const start = this.#reserve(points.length);
    const floats = this.#heapFloats();
    let word = start;
    for (const part of parts) {
      for (let i = 0; i < part.length; i += 2) {
        floats[word++] = part[i] - origin.x;
        floats[word++] = part[i + 1] - origin.y;
      }
    }
    this.#box2d.HEAPU32[wordOf(this.#chainDef) + CHAIN_DEF.count] = (word - start) / 2;
    this.#chainDef.isLoop = isLoop;
    return this.#chainDef;
  }

  #use(material: Material): void {
    const last = this.#material;
    if (material.friction !== last?.friction || material.restitution !== last.restitution) {
      this.#surface.friction = material.friction;
      this.#surface.restitution = material.restitution;
      this.#shapeDef.material = this.#surface;
    }
    if (material.sensor !== last?.sensor) this.#shapeDef.isSensor = material.sensor;
    if (!last || material.filter !== last.filter) {
      setFilter(this.#shapeDef.filter, material.filter);
      this.#chainDef.filter = this.#shapeDef.filter;
    }
    this.#material = material;
  }

  /** Returns the first word of the chain def's points. */
  #reserve(pointCount: number): number {
    const box2d = this.#box2d;
    const pointer = wordOf(this.#chainDef) + CHAIN_DEF.points;
    if (pointCount > this.#pointCapacity) {
      const address = box2d._malloc(8 * pointCount);
      if (address === 0) throw new TileweldError("out-of-memory", "box2d3-wasm has no memory left for a shape");
      box2d._free(box2d.HEAPU32[pointer]);
      box2d.HEAPU32[pointer] = address;
      this.#pointCapacity = pointCount;
    }
    return box2d.HEAPU32[pointer] >>> 2;
  }

  /** The module exports no float view, and replaces its own views when the heap grows. */
  #heapFloats(): Float32Array {
    const words: Uint32Array<ArrayBuffer> = this.#box2d.HEAPU32;
    if (this.#floats.length !== words.length) this.#floats = new Float32Array(words.buffer);
    return this.#floats;
  }
}

/** Where embind keeps the struct behind a handle. */
function wordOf(handle: object): number {
  return (handle as { $$: { ptr: number } }).$$.ptr >>> 2;
}

function setFilter(target: Instance<"b2Filter">, filter: Filter | undefined): void {
  target.setCategoryBits64(toBits(filter?.categoryBits ?? 1));
  target.setMaskBits64(toBits(filter?.maskBits ?? ALL_BITS));
  target.groupIndex = filter?.groupIndex || TERRAIN_GROUP;
}

/** The binding takes 64 bits only as decimal text. */
function toBits(value: number): string {
  return BigInt.asUintN(64, BigInt(value)).toString();
}
