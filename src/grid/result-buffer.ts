import { describe, TileweldError } from "./error.ts";

/** Views the `buffer` of a result that came from another thread. Its length must be a multiple of `stride` numbers. */
export function viewResult(buffer: ArrayBuffer, stride: number, kind: string): Uint16Array<ArrayBuffer> {
  // The tag, unlike instanceof, also holds for a buffer from another realm.
  if (buffer?.[Symbol.toStringTag] !== "ArrayBuffer" || buffer.byteLength % (stride * 2) !== 0) {
    throw notAResult(buffer, kind);
  }
  return new Uint16Array(buffer);
}

export function notAResult(buffer: unknown, kind: string): TileweldError {
  return new TileweldError(
    "invalid-argument",
    `${kind}.from needs the .buffer of a ${kind} result, and was given ${describe(buffer)} that is not one`,
  );
}
