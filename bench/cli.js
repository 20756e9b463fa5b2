// The whole command, from starting Node to its exit, on a small level and on generated maps.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generators } from "./lib/generators.js";
import { formatBytes, formatTime, printTable } from "./lib/table.js";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const LEVEL = fileURLToPath(new URL("../examples/level.tmx", import.meta.url));
const INPUTS = [
  ["platformer", 400],
  ["caves", 1024],
  ["rooms", 4096],
];

const folder = mkdtempSync(join(tmpdir(), "tileweld-bench-"));

function timeNode(...args) {
  const run = () => {
    const start = performance.now();
    execFileSync(process.execPath, args);
    return performance.now() - start;
  };
  return formatTime(Math.min(run(), run(), run()));
}

function writeCsv(kind, size) {
  const { width, height, cells } = generators[kind](size);
  const path = join(folder, `${kind}.csv`);
  writeFileSync(path, Array.from({ length: height }, (_, y) => cells.subarray(y * width, (y + 1) * width)).join("\n"));
  return path;
}

function timeMap(input, map) {
  const [json, svg] = [join(folder, "out.json"), join(folder, "out.svg")];
  return {
    input,
    report: timeNode(COMMAND, map),
    "--json": timeNode(COMMAND, map, "--json", json),
    "--svg": timeNode(COMMAND, map, "--svg", svg),
    "JSON size": formatBytes(statSync(json).size),
    "SVG size": formatBytes(statSync(svg).size),
  };
}

try {
  printTable("The tileweld command", [
    { input: "Node alone", report: timeNode("--input-type=module", "--eval", "") },
    { input: "--help", report: timeNode(COMMAND, "--help") },
    timeMap("level.tmx", LEVEL),
    ...INPUTS.map(([kind, size]) => timeMap(`${kind} ${size}²`, writeCsv(kind, size))),
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
