// Runs the command again whenever a file that it read is saved.

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "../core/counted.ts";
import type { Flags } from "./flags.ts";
import { run } from "./run.ts";
import { printError, printLines } from "./terminal.ts";

/** Milliseconds. Polling, unlike a watcher, also sees a file that is replaced, is not there yet, or is on a share. */
const POLL_INTERVAL = 100;

/** For each file, what it was like just before it was read. */
type Stamps = Map<string, string>;

/** Never resolves. It throws only for a command line that is wrong from the start. */
export async function watch(maps: readonly string[], flags: Flags): Promise<never> {
  const named = [flags.materials, flags.rules].filter((path) => path !== undefined);
  for (let isFirst = true; ; isFirst = false) {
    const stamps: Stamps = new Map([...maps, ...named].map((path) => [path, stampOf(path)]));
    try {
      await run(maps, flags, (path) => stamps.set(path, stamps.get(path) ?? stampOf(path)));
    } catch (error) {
      if (isFirst) throw error;
      printError(error);
    }
    if (!flags.quiet) printLines(process.stderr, [`Watching ${counted(stamps.size, "file")}. Ctrl-C stops.`]);
    const changed = await nextChange(stamps);
    if (!flags.quiet) printLines(process.stderr, ["", `${changed} changed at ${new Date().toLocaleTimeString()}`]);
  }
}

/** Waits until a file has changed and then all stand still, so that a save in progress is seldom read. */
async function nextChange(stamps: Stamps): Promise<string> {
  let changed: string | undefined;
  for (;;) {
    await sleep(POLL_INTERVAL);
    let isStill = true;
    for (const [path, known] of stamps) {
      const stamp = stampOf(path);
      if (stamp === known) continue;
      stamps.set(path, stamp);
      changed ??= path;
      isStill = false;
    }
    if (isStill && changed !== undefined) return changed;
  }
}

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "missing";
  }
}
