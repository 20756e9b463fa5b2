// "#map-host" in Node.

import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { fetchFile } from "./fetch-file.ts";
import { checkFileSize } from "./limits.ts";
import { isUrl } from "./location.ts";

/** The location that a caller's path stands for. */
export function locate(path: string): string {
  return path;
}

export function readFile(location: string, signal?: AbortSignal): Uint8Array | Promise<ArrayBuffer> {
  if (!isUrl(location)) return readDisk(location, location);
  return /^file:/i.test(location) ? readDisk(new URL(location), location) : fetchFile(location, signal);
}

/** Synchronous, since a trip through the thread pool takes longer than parsing a small map. */
function readDisk(path: string | URL, location: string): Uint8Array {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    checkFileSize(stats.size, location);
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
