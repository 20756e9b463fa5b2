import { createRequire } from "node:module";
import { HELP, readFlags } from "./flags.ts";
import { printError, printLines } from "./terminal.ts";

/** Resolves to the exit code: 1 if a map failed, and 2 if the command line is wrong. */
export async function command(args: readonly string[]): Promise<number> {
  try {
    const { values: flags, positionals: maps } = readFlags(args);
    if (flags.help) {
      process.stdout.write(HELP);
    } else if (flags.version) {
      console.log(createRequire(import.meta.url)("tileweld/package.json").version);
    } else {
      if (maps.length === 0) throw new Error("name at least one map");
      // Loaded here, so that --help and a mistyped flag need not wait for the library.
      if (flags.watch) await (await import("./watch.ts")).watch(maps, flags);
      else if (!(await (await import("./run.ts")).run(maps, flags))) return 1;
    }
    return 0;
  } catch (error) {
    printError(error);
    printLines(process.stderr, ["Usage: tileweld MAP... [options]. For the options, run tileweld --help."]);
    return 2;
  }
}
