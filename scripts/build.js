// Builds dist/: the bundles, their type declarations and the notices for the code bundled in them.
import "./build-wasm.js";
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** Each becomes dist/NAME.js. Its types are at dist/types/SOURCE.d.ts. */
const ENTRY_POINTS = {
  index: "src/index.ts",
  planck: "src/engines/planck/index.ts",
  "box2d-core": "src/engines/box2d-core/index.ts",
  "box2d-wasm": "src/engines/box2d-wasm/index.ts",
  box2d3: "src/engines/box2d3/index.ts",
  rapier: "src/engines/rapier/index.ts",
  matter: "src/engines/matter/index.ts",
  adapter: "src/engines/adapter.ts",
  maps: "src/maps/index.ts",
  navigation: "src/navigation/index.ts",
  cli: "src/cli/main.ts",
  "pool-node": "src/pool/node.ts",
  "pool-web": "src/pool/web.ts",
  "map-host-node": "src/maps/host-node.ts",
  "map-host-web": "src/maps/host-web.ts",
};

/** Leaves the choice between disk and fetch to the user's runtime or bundler, through "imports" in package.json. */
const mapHost = {
  name: "map-host",
  setup: (bundler) => bundler.onResolve({ filter: /^#map-host$/ }, () => ({ path: "#built-map-host", external: true })),
};

// A user's bundler drops a whole file more surely than unused code within one. Building each module that the index
// re-exports as an entry point too moves its code, and its imports of dependencies, into a chunk of its own.
const indexParts = Object.fromEntries(
  Array.from(readFileSync("src/index.ts", "utf8").matchAll(/^export \{[^}]*\} from "\.\/(.*)\.ts"/gm), ([, name]) => [
    `parts/${name}`,
    `src/${name}.ts`,
  ]),
);

const { dependencies = {}, peerDependencies = {} } = JSON.parse(readFileSync("package.json", "utf8"));

const SETTINGS = {
  bundle: true,
  format: "esm",
  platform: "neutral",
  mainFields: ["module", "main"],
  target: "es2022",
  tsconfig: "tsconfig.json",
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
await build({
  ...SETTINGS,
  entryPoints: { ...ENTRY_POINTS, ...indexParts },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  external: ["node:*", ...Object.keys(dependencies), ...Object.keys(peerDependencies)],
  plugins: [mapHost],
});
rmSync("dist/parts", { recursive: true });
// The worker imports nothing: import maps do not reach a worker, and a bundler may copy the file as it is.
await build({
  ...SETTINGS,
  entryPoints: ["src/pool/worker.ts"],
  outfile: "dist/tileweld-worker.js",
  // With no import or export, tools would take it for CommonJS.
  footer: { js: "export {};" },
});

execSync("npx tsc -p tsconfig.json --noEmit false --noCheck -d --emitDeclarationOnly --rootDir . --outDir dist/types", {
  stdio: "inherit",
});
rmSync("dist/types/assembly", { recursive: true });
rewrite(".d.ts", /("\.{1,2}\/[^"]*)\.ts"/g, '$1.js"');
// No chunk has side effects, so a bare import of one only costs a request, or a bundler's warning.
rewrite(".js", /^import "\.\/(chunks\/)?chunk-\w+\.js";\n/gm, "");
// esbuild turns a top-level const into a var, which V8 cannot fold. The JavaScript kernel is a fifth slower for it.
rewrite(".js", /^var ([A-Z][A-Z_\d]*) =/gm, "const $1 =");

const terms = (...paths) => paths.map((path) => readFileSync(join("node_modules", path), "utf8"));
const notices = [
  "tileweld bundles @assemblyscript/loader, under the Apache License 2.0.\n",
  // The loader's package has no licence file of its own; it is released from the compiler's repository.
  ...terms("assemblyscript/NOTICE", "assemblyscript/LICENSE"),
  ...["clipper2-ts", "earcut"].flatMap((name) => [
    `tileweld-worker.js bundles ${name}.\n`,
    ...terms(`${name}/LICENSE`),
  ]),
];
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join("\n"));

function rewrite(extension, pattern, replacement) {
  for (const name of readdirSync("dist", { recursive: true })) {
    const path = join("dist", name);
    if (name.endsWith(extension)) writeFileSync(path, readFileSync(path, "utf8").replace(pattern, replacement));
  }
}
