#!/usr/bin/env node
// The `tileweld` command. It exits with 1 if a map failed, and with 2 if the command line is wrong.

import { createRequire } from "node:module";
import { HELP, readFlags } from "./flags.ts";
import { printError } from "./terminal.ts";

// A reader such as `head` may stop early. The files that were asked for are still written.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

try {
  const { values: flags, positionals: maps } = readFlags(process.argv.slice(2));
  if (flags.help) {
    process.stdout.write(HELP);
  } else if (flags.version) {
    console.log(createRequire(import.meta.url)("tileweld/package.json").version);
  } else {
    if (maps.length === 0) throw new Error("name at least one map");
    // Loaded here, so that --help and a mistyped flag need not wait for the library.
    if (flags.watch) await (await import("./watch.ts")).watch(maps, flags);
    else process.exitCode = (await (await import("./run.ts")).run(maps, flags)) ? 0 : 1;
  }
} catch (error) {
  printError(error);
  console.error("Usage: tileweld MAP... [options]. For the options, run tileweld --help.");
  process.exitCode = 2;
}
