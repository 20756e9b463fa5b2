import { TileweldError } from "../core/error.ts";
import { kindOf } from "../core/kind-of.ts";

/** How many numbers a rectangle or a platform has. */
export const STRIDE = 5;

/** A list that owns its memory, with `STRIDE` numbers for each entry. */
export class FlatList {
  readonly count: number;
  /** Five numbers for each entry, in the order of its fields. A platform's end is 1 for a wall and 0 for a ledge. */
  readonly data: Uint16Array<ArrayBuffer>;

  constructor(data: Uint16Array<ArrayBuffer>) {
    this.count = data.length / STRIDE;
    this.data = data;
  }

  /** The whole result, to transfer to another thread or to store. */
  get buffer(): ArrayBuffer {
    return this.data.buffer;
  }
}

/** Views the `buffer` of a result that came from another thread. Its length must be a multiple of `stride` numbers. */
export function viewResult(buffer: ArrayBuffer, stride: number, kind: string): Uint16Array<ArrayBuffer> {
  try {
    if (kindOf(buffer) === "ArrayBuffer" && buffer.byteLength % (stride * 2) === 0) return new Uint16Array(buffer);
  } catch {
    // It is detached.
  }
  throw notAResult(kind);
}

export function notAResult(kind: string): TileweldError {
  return new TileweldError("invalid-argument", `${kind}.from needs the .buffer of its result, whole and not detached`);
}
