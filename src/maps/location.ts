// A location is a path or an absolute URL. A reference never leads from one kind to the other.

import { describe, TileweldError } from "../core/error.ts";

/** One letter before a colon is a Windows drive, not a scheme. */
export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d+.-]+:/i.test(location);
}

export function isRemote(location: string): boolean {
  return isUrl(location) && !/^file:/i.test(location);
}

/**
 * Where `reference` leads from the file at `base`. From a URL, that is to its own origin or one of `origins`.
 * Editors write references as file paths, without escapes.
 */
export function resolveReference(reference: string, base: string, origins: readonly string[]): string {
  const path = reference.replaceAll("\\", "/");
  const remote = isRemote(base);
  const onDrive = /^[a-z]:/i.test(path);
  const refuse = (reason: string, remedy = "use a relative path") =>
    new TileweldError("forbidden-reference", `${base}: ${describe(reference)} ${reason}; ${remedy}`);

  if (remote && (isRemote(path) || path.startsWith("//"))) {
    const origin = originOf(path, base);
    if (origin && (origin === originOf(base) || origins.includes(origin))) return new URL(path, base).href;
    throw refuse("is outside the map's own origin", "if you trust it, list its origin in the option { origins }");
  }
  // Windows opens //host/share and /??/UNC/host/share over the network.
  if (/^\/(\/|\?\?)/.test(path)) throw refuse("is on another machine");
  if (!remote && isUrl(path)) throw refuse("is a URL, and a local map reads only local files");
  if (remote && (onDrive || isUrl(path))) throw refuse("is a local file, and a map from a URL reads none");
  if (onDrive || (path.startsWith("/") && !remote)) return normalize(path);
  if (!isUrl(base)) {
    const joined = normalize(base.slice(0, nameStart(base)).replaceAll("\\", "/") + path);
    // Without its "./", a path such as "./http://host" would be taken for a URL.
    if (isUrl(joined)) throw refuse("is a URL, and a local map reads only local files");
    return joined;
  }

  try {
    return new URL(normalize(path).split("/").map(encodeURIComponent).join("/"), base).href;
  } catch {
    throw new TileweldError("missing-file", `${base}: ${describe(reference)} cannot be reached from this URL`);
  }
}

/** The folder that holds a file, with a slash at its end. */
export function folderOf(location: string): string {
  const path = isUrl(location) ? location.split(/[?#]/, 1)[0] : location;
  return path.slice(0, nameStart(path)) || "./";
}

/** The file's name without its folders and extension. */
export function stemOf(location: string): string {
  const name = nameOf(location);
  return name.slice(0, name.length - extensionOf(location).length);
}

/** In lower case, with the dot. Empty if there is none. */
export function extensionOf(location: string): string {
  return /\.[^.]*$/.exec(nameOf(location))?.[0].toLowerCase() ?? "";
}

function nameOf(location: string): string {
  const path = isUrl(location) ? location.split(/[?#]/, 1)[0] : location;
  const name = path.slice(nameStart(path));
  try {
    return isUrl(location) ? decodeURIComponent(name) : name;
  } catch {
    return name;
  }
}

function nameStart(path: string): number {
  return Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
}

/** Undefined unless the URL is remote. `URL.origin` would be "null" for app shells' schemes, such as capacitor:. */
export function originOf(url: string, base?: string): string | undefined {
  try {
    const { protocol, host } = new URL(url, base);
    return isRemote(protocol) ? `${protocol}//${host}` : undefined;
  } catch {
    return undefined;
  }
}

/** Removes "." and "..", which never climbs above a root: "/", "C:/" or "//host/share/". */
function normalize(path: string): string {
  if (!/(^|\/)\.|\/\//.test(path)) return path;
  const root = /^(\/\/[^/]+\/[^/]+\/|[a-z]:\/|\/)/i.exec(path)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of path.slice(root.length).split("/")) {
    if (part === ".." && (root || (parts.at(-1) ?? "..") !== "..")) parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return root + parts.join("/");
}
