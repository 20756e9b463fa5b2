import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadMap } from "../../src/maps/index.ts";

const folder = process.env.TILEWELD_CORPUS;

/** The entries of the corpus's expected.json. None without TILEWELD_CORPUS. */
export const corpus = folder ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")) : [];

/** The corpus counts 0 as a tile in every CSV file, also in one without a −1. */
export function loadEntry(entry) {
  return loadMap(join(folder, entry.file), entry.features.includes("csv-no-minus-one") ? { empty: -1 } : undefined);
}
