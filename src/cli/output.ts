// Writes a file whole or not at all, and never over an input.

import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { STANDARD_OUTPUT } from "./plan.ts";

const EDITOR_EXTENSION = /\.(tm[xj]|ts[xj]|t[xj]|tiled-project|ldtkl?|csv)$/i;
const EDITOR_JSON = /"(tilewidth|tiledversion|layerInstances)"\s*:|"type"\s*:\s*"template"/;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The files that this run reads, known by identity, so that a link or another spelling hides none. */
export class Inputs {
  readonly #identities = new Set<string | undefined>();

  add(path: string): void {
    this.#identities.add(identityOf(path));
  }

  /** Also refuses a map that was not named: `tileweld --json *.json` makes the first map the target. */
  checkTarget(path: string): void {
    const identity = path === STANDARD_OUTPUT ? undefined : identityOf(path);
    if (identity === undefined) return;
    if (this.#identities.has(identity)) throw new Error(`will not overwrite ${path}: it is an input`);
    if (isEditorFile(path)) throw new Error(`will not overwrite ${path}: it is a map editor's file`);
  }
}

export async function writeOutput(path: string, parts: Iterable<string>): Promise<void> {
  try {
    await (path === STANDARD_OUTPUT ? writeStandardOutput(parts) : replaceFile(path, parts));
  } catch (error) {
    const { code, errno = 0, message } = error as NodeJS.ErrnoException;
    if (code === "EPIPE") return;
    const target = path === STANDARD_OUTPUT ? "to standard output" : path;
    throw new Error(`cannot write ${target}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}

async function writeStandardOutput(parts: Iterable<string>): Promise<void> {
  for (const part of parts) {
    const error = await new Promise((resolve) => process.stdout.write(part, resolve));
    if (error) throw error;
  }
}

async function replaceFile(path: string, parts: Iterable<string>): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe is written to, not replaced.
  if (existing && !existing.isFile()) return writeFile(path, parts);

  // Renaming would also replace a read-only file.
  if (existing) accessSync(path, constants.W_OK);
  const target = followLinks(path);
  mkdirSync(dirname(target), { recursive: true });
  const draft = join(dirname(target), `.tileweld-${process.pid}-${Date.now()}.tmp`);
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    await writeFile(draft, parts, { flag: "wx", mode: existing?.mode });
    renameSync(draft, target);
  } finally {
    for (const signal of SIGNALS) process.off(signal, abandon);
    rmSync(draft, { force: true });
  }
}

/** Unlike realpath, it also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Undefined unless `path` is a regular file. */
function identityOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

function isEditorFile(path: string): boolean {
  if (EDITOR_EXTENSION.test(realpathSync(path))) return true;
  if (!/\.json$/i.test(path) || statSync(path).size > 2 ** 28) return false;
  const text = readFileSync(path, "latin1");
  return !/^\{\s*"format"/.test(text) && EDITOR_JSON.test(text);
}
