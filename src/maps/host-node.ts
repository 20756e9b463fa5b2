// "#map-host" in Node.

import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { fetchFile } from "./fetch-file.ts";
import { checkFileSize } from "./limits.ts";
import { isRemote, isUrl } from "./location.ts";

/** The location that a caller's path stands for. */
export function locate(path: string): string {
  return path;
}

/** Whether `readFile` answers without a promise, for this file and all that it may refer to. */
export function readsAtOnce(location: string): boolean {
  return !isRemote(location);
}

export function readFile(location: string, signal?: AbortSignal): Uint8Array | Promise<ArrayBuffer> {
  if (isRemote(location)) return fetchFile(location, signal);
  return readDisk(isUrl(location) ? new URL(location) : location, location);
}

/** Synchronous, since a trip through the thread pool takes longer than parsing a small map. */
function readDisk(path: string | URL, location: string): Uint8Array {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    checkFileSize(stats.size, location);
    const bytes = Buffer.allocUnsafe(stats.size);
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, null);
    }
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
