#!/usr/bin/env node
// The `tileweld` command.

import { command } from "./command.ts";

// A reader such as `head` may stop early. The files that were asked for are still written.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

process.exitCode = await command(process.argv.slice(2));
