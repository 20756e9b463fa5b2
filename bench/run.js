// `npm run bench` runs grids.js, and `npm run bench -- NAME [ARGUMENTS]` runs NAME.js.
import { readdirSync } from "node:fs";

const [name = "grids"] = process.argv.splice(2, 1);
const suites = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".js") && file !== "run.js")
  .map((file) => file.slice(0, -3));

if (!suites.includes(name)) {
  console.error(`There is no suite "${name}". The suites are: ${suites.join(", ")}.`);
  process.exit(1);
}
await import(`./${name}.js`);
