// "#map-host" in a page or a web worker.

export { fetchFile as readFile } from "./fetch-file.ts";

/** The location that a caller's path stands for. */
export function locate(path: string): string {
  return new URL(path, globalThis.document?.baseURI ?? globalThis.location?.href).href;
}

/** Whether `readFile` answers without a promise. */
export function readsAtOnce(_location: string): boolean {
  return false;
}
