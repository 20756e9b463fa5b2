// The pool in Node. An argument keeps only the parts that it matches: batch, stall, tiny, cold.
import { execFileSync } from "node:child_process";
import * as tileweld from "tileweld";
import { createPool } from "tileweld/pool";
import { caves, rooms } from "./lib/generators.js";
import { measure } from "./lib/measure.js";
import { measureStall, stallCases, toShared } from "./lib/stall.js";
import { formatRatio, formatTime, printTable } from "./lib/table.js";

const [one, two] = [createPool({ size: 1 }), createPool({ size: 2 })];
const wanted = new RegExp(process.argv[2] ?? "");
for (const [name, part] of Object.entries({ batch, stall, tiny, cold })) if (wanted.test(name)) await part();

async function batch() {
  const rows = [];
  for (const [kind, generate] of Object.entries({ caves, rooms })) {
    const own = Array.from({ length: 16 }, (_, seed) => generate(2048, 2048, seed + 1));
    for (const [cells, grids] of Object.entries({ copied: own, shared: own.map(toShared) })) {
      const on = (runner) => () => Promise.all(grids.map((grid) => runner.mergeRects(grid)));
      const times = await measure(
        { "no pool": on(tileweld), "1 worker": on(one), "2 workers": on(two) },
        { time: 300 },
      );
      const row = { maps: kind, cells };
      for (const [name, time] of Object.entries(times)) row[name] = formatTime(time);
      rows.push({ ...row, "2 over 1": formatRatio(times["1 worker"] / times["2 workers"]) });
    }
  }
  printTable("mergeRects on a batch of sixteen 2048² maps", rows);
}

async function stall() {
  const rows = {};
  for (const [kind, generate] of Object.entries({ rooms, caves })) {
    for (const [call, work] of Object.entries(stallCases(tileweld, one, generate(4096)))) {
      const { stall, total } = await measureStall(work);
      rows[call] = {
        call,
        ...rows[call],
        [`${kind}: stall`]: formatTime(stall),
        [`${kind}: total`]: formatTime(total),
      };
    }
  }
  printTable("The longest main-thread stall for a 4096² map", Object.values(rows));
}

async function tiny() {
  const grid = rooms(32);
  const queued = 1000;
  const times = await measure(
    {
      "no pool": () => tileweld.mergeRects(grid),
      "one at a time": () => one.mergeRects(grid),
      queued: () => Promise.all(Array.from({ length: queued }, () => one.mergeRects(grid))),
    },
    { time: 200 },
  );
  times.queued /= queued;
  const rows = Object.entries(times).map(([way, time]) => ({ way, "a job": formatTime(time) }));
  printTable("mergeRects on a 32² map", rows);
}

function cold() {
  const calls = {
    mergeRects: ["tileweld", "module.mergeRects(grid)"],
    "mergeRects, TS": ["tileweld", `module.mergeRects(grid, { backend: "js" })`],
    "pool.mergeRects": ["tileweld/pool", "await module.createPool().mergeRects(grid)"],
  };
  const rows = Object.entries(calls).map(([call, [entry, code]]) => {
    const script = `
      const grid = { width: 32, height: 32, cells: new Uint16Array(1024).fill(1, 500) };
      const start = performance.now();
      const module = await import("${entry}");
      const imported = performance.now();
      ${code};
      const end = performance.now();
      console.log(JSON.stringify([imported - start, end - imported]));`;
    const runs = Array.from({ length: 5 }, () =>
      JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script])),
    );
    const least = (column) => formatTime(Math.min(...runs.map((run) => run[column])));
    return { call, import: least(0), "first call": least(1) };
  });
  printTable("In a new process, on a 32² map", rows);
}
