import { generators } from "./generators.js";
import { realGrids } from "./real-grids.js";

/**
 * The real grids, then every generator at every size, as `{ name, grid, isReal }`.
 * A command-line argument keeps only the names that match it as a regular expression; real grids' start with "real".
 */
export function* inputs(sizes) {
  const wanted = new RegExp(process.argv[2] ?? "");
  for (const { name, grid } of realGrids()) {
    if (wanted.test(`real ${name}`)) yield { name: `real ${name}`, grid, isReal: true };
  }
  for (const size of sizes) {
    for (const [kind, generate] of Object.entries(generators)) {
      const name = `${kind} ${size}²`;
      if (wanted.test(name)) yield { name, grid: generate(size), isReal: false };
    }
  }
}
