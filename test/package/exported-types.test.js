// Reads the built declarations, and follows every name in a public signature to where it is declared.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseAst } from "rolldown/parseAst";
import { expect, test } from "vitest";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const entries = Object.keys(exports).filter((entry) => exports[entry].types);
const bodies = new Map();

function statementsOf(file) {
  if (!bodies.has(file)) bodies.set(file, parseAst(readFileSync(file, "utf8"), { lang: "dts" }).body);
  return bodies.get(file);
}

const namesOf = (node) => (node?.declarations ?? [node]).flatMap((part) => part?.id?.name ?? []);

/** The declarations of a name as a file sees it. None for a global, a type parameter or another package's name. */
function resolve(file, name) {
  return statementsOf(file).flatMap((statement) => {
    const node = statement.declaration ?? statement;
    if (namesOf(node).includes(name)) return { file, name, node };
    const specifier = statement.specifiers?.find(({ exported, local }) => (exported ?? local).name === name);
    if (!specifier || !statement.source?.value.startsWith(".")) return [];
    const from = join(dirname(file), statement.source.value.replace(/\.[jt]s$/, ".d.ts"));
    return resolve(from, (specifier.imported ?? specifier.local).name);
  });
}

function exportsOf(entry) {
  const file = join(exports[entry].types);
  return statementsOf(file)
    .filter(({ type }) => type === "ExportNamedDeclaration")
    .flatMap(({ declaration, specifiers }) => [
      ...namesOf(declaration),
      ...specifiers.map(({ exported }) => exported.name),
    ])
    .flatMap((name) => resolve(file, name));
}

/** A base only lends its members. Users get instances from functions, so constructors do not count. */
function typesIn(file, node) {
  if (typeof node !== "object" || node === null || node.kind === "constructor") return [];
  const base = node.superClass ?? (node.type === "TSInterfaceHeritage" ? node.expression : undefined);
  return [
    ...(node.typeName?.name ? resolve(file, node.typeName.name) : []),
    ...(base?.name ? resolve(file, base.name).flatMap((found) => typesIn(found.file, found.node)) : []),
    ...Object.values(node).flatMap((child) => typesIn(file, child)),
  ];
}

test.each(entries)("every type in the signatures of %s can be imported", (entry) => {
  // The types of a terrain, a map or a navigation come from the entry point that makes one.
  const known = new Set([entry, ".", "./maps", "./navigation"].flatMap(exportsOf).map(({ node }) => node));
  const used = exportsOf(entry).flatMap(({ file, node }) => typesIn(file, node));
  const missing = used.filter(({ node }) => !known.has(node)).map(({ name, file }) => `${name} (${file})`);
  expect([...new Set(missing)]).toEqual([]);
  expect(used.length > 0).toBe(entry !== "./worker");
});
