// Shapes in one buffer, which crosses to another thread without a copy and is read chunk by chunk.
//
//   float64s:  MAGIC, how many float64s, bytes of JSON, then a record for each shape
//   record:    kind, material, how many numbers, the numbers
//   JSON:      the materials' names, the records that have an object, where each chunk's records lie, and the writer's `about`

import { describe, TileweldError } from "../core/error.ts";
import { kindOf } from "../core/kind-of.ts";
import { addTo } from "../core/lists.ts";
import type { ObjectInfo, Shape } from "../terrain/shape.ts";

/** "tweld1" in ASCII. */
const MAGIC = 0x7477656c6431;
const HEADER_LENGTH = 3;
const RECORD_HEADER_LENGTH = 3;
const BYTES = 8;

const BOX = 0;
const CIRCLE = 1;
const POLYGON = 2;
const LOOP = 3;
/** Its numbers end with the two ghost points. */
const OPEN_CHAIN = 4;

interface Index<About> {
  names: string[];
  chunks: number[];
  /** Chunk i has the records from `starts[i]` to `starts[i + 1]`. */
  starts: number[];
  /** Each sensor object, with the offsets of its records. */
  objects?: [ObjectInfo, number[]][];
  about: About;
}

interface ShapeReader<About> {
  readonly about: About;
  readonly chunks: readonly number[];
  /** Makes new objects at each call. */
  shapesOf(chunk: number): Shape[];
}

export function writeShapes(
  chunks: Iterable<number>,
  shapesOf: (chunk: number) => readonly Shape[],
  about?: unknown,
): ArrayBuffer {
  const materials = new Map<string, number>();
  const objects = new Map<ObjectInfo, number[]>();
  const keys = [...chunks];
  const starts = [HEADER_LENGTH];
  const parts = keys.map((chunk, at) => {
    const part = toRecords(shapesOf(chunk), materials, (object, offset) => addTo(objects, object, starts[at] + offset));
    starts.push(starts[at] + part.length);
    return part;
  });
  const index: Index<unknown> = { names: [...materials.keys()], chunks: keys, starts, objects: [...objects], about };
  const json = new TextEncoder().encode(JSON.stringify(index));
  const length = starts[keys.length];

  const buffer = new ArrayBuffer(length * BYTES + json.length);
  const numbers = new Float64Array(buffer, 0, length);
  numbers.set([MAGIC, length, json.length]);
  for (const [at, part] of parts.entries()) numbers.set(part, starts[at]);
  new Uint8Array(buffer).set(json, length * BYTES);
  return buffer;
}

export function readShapes<About>(buffer: ArrayBuffer): ShapeReader<About> {
  const hasHeader = kindOf(buffer) === "ArrayBuffer" && buffer.byteLength >= HEADER_LENGTH * BYTES;
  const [magic, length, jsonBytes] = hasHeader ? new Float64Array(buffer, 0, HEADER_LENGTH) : [];
  if (magic !== MAGIC || length * BYTES + jsonBytes !== buffer.byteLength) {
    throw new TileweldError(
      "invalid-argument",
      `unpackShapes needs the whole ArrayBuffer that packShapes gave, and was given ${describe(buffer)} that is not it`,
    );
  }
  const numbers = new Float64Array(buffer, 0, length);
  const json = new TextDecoder().decode(new Uint8Array(buffer, length * BYTES));
  const { names, chunks, starts, objects = [], about }: Index<About> = JSON.parse(json);
  const objectAt = new Map(objects.flatMap(([object, records]) => records.map((record) => [record, object])));
  const places = new Map(chunks.map((chunk, at) => [chunk, at]));
  return {
    about,
    chunks,
    shapesOf(chunk) {
      const at = places.get(chunk) as number;
      return fromRecords(numbers, starts[at], starts[at + 1], names, objectAt);
    },
  };
}

function toRecords(
  shapes: readonly Shape[],
  materials: Map<string, number>,
  noteObject: (object: ObjectInfo, offset: number) => void,
): number[] {
  const records: number[] = [];
  for (const shape of shapes) {
    const material = materials.get(shape.material) ?? materials.size;
    materials.set(shape.material, material);
    if (shape.object) noteObject(shape.object, records.length);
    if (shape.type === "box") records.push(BOX, material, 4, shape.x, shape.y, shape.width, shape.height);
    else if (shape.type === "circle") records.push(CIRCLE, material, 3, shape.x, shape.y, shape.radius);
    else {
      const kind = shape.type === "polygon" ? POLYGON : shape.loop ? LOOP : OPEN_CHAIN;
      const ghosts = shape.type === "chain" && shape.before && shape.after ? [...shape.before, ...shape.after] : [];
      records.push(kind, material, shape.points.length + ghosts.length);
      for (const number of shape.points) records.push(number);
      for (const number of ghosts) records.push(number);
    }
  }
  return records;
}

function fromRecords(
  numbers: Float64Array,
  start: number,
  end: number,
  names: readonly string[],
  objectAt: ReadonlyMap<number, ObjectInfo>,
): Shape[] {
  const shapes: Shape[] = [];
  for (let record = start; record < end; ) {
    const first = record + RECORD_HEADER_LENGTH;
    const next = first + (numbers[record + 2] | 0);
    const shape = toShape(numbers[record], names[numbers[record + 1]], numbers, first, next);
    const object = objectAt.get(record);
    shapes.push(object ? { ...shape, object } : shape);
    record = next;
  }
  return shapes;
}

function toShape(kind: number, material: string, numbers: Float64Array, first: number, end: number): Shape {
  const x = numbers[first];
  const y = numbers[first + 1];
  if (kind === BOX) return { type: "box", material, x, y, width: numbers[first + 2], height: numbers[first + 3] };
  if (kind === CIRCLE) return { type: "circle", material, x, y, radius: numbers[first + 2] };
  const points = new Array<number>(end - first - (kind === OPEN_CHAIN ? 4 : 0));
  for (let at = 0; at < points.length; at++) points[at] = numbers[first + at];
  if (kind === POLYGON) return { type: "polygon", material, points };
  if (kind === LOOP) return { type: "chain", material, points, loop: true };
  const before = [numbers[end - 4], numbers[end - 3]] as const;
  const after = [numbers[end - 2], numbers[end - 1]] as const;
  return { type: "chain", material, points, loop: false, before, after };
}
