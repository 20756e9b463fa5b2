// Reads --body, the measures for a navigation.

import { checkOptions, type NavigationOptions } from "../navigation/body.ts";
import type { Flags } from "./flags.ts";
import { readValue } from "./values.ts";

export function bodyOf({ body, svg }: Flags): NavigationOptions | undefined {
  if (body === undefined) return undefined;
  if (svg === undefined) throw new Error("--body is only drawn, so it needs --svg");
  const settings = body.split(",").map((setting) => setting.split(/=(.*)/s).map((part) => part.trim()));
  const avoid = settings.filter(([key]) => key === "avoid").map(([, name]) => name);
  const measures = Object.fromEntries(settings.map(([key, text = ""]) => [key, readValue(text)]));
  const options = { ...measures, avoid } as unknown as NavigationOptions;
  try {
    checkOptions(options);
  } catch (error) {
    throw new Error(`--body: ${(error as Error).message}`);
  }
  return options;
}
