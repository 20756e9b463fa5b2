// The values that flags hold, and the JSON files that they name.

import { readFileSync } from "node:fs";

/** Text that is no number stays text, for the error to quote. */
export function asNumber(text: string | undefined): number | string | undefined {
  return text?.trim() && !Number.isNaN(Number(text)) ? Number(text) : text;
}

export function readValue(text: string): boolean | number | string | undefined {
  return text === "true" || text === "false" ? text === "true" : asNumber(text);
}

export function readJson(file: string, flag: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new Error(`${flag} ${file}: ${(error as Error).message}`);
  }
}
