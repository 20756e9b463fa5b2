import { expect } from "../core/options.ts";

export interface JobOptions {
  /** Rejects the job with the code "aborted", and stops its work. */
  signal?: AbortSignal;
}

export interface GridJobOptions extends JobOptions {
  /** Moves a Uint16Array that fills its buffer to the worker in place of a copy, and leaves the caller's empty. */
  transfer?: boolean;
}

/** Checks the options named in `own`, and parts them from those of the function that the job runs. */
export function takeJobOptions<Options extends GridJobOptions>(
  given: Options | undefined,
  own: readonly (keyof GridJobOptions)[],
): GridJobOptions & { options: Options | undefined } {
  // The function refuses these in its own words.
  if (typeof given !== "object" || given === null || Array.isArray(given)) return { options: given };
  const { signal, transfer } = given;
  expect(signal, () => typeof signal?.addEventListener === "function", "signal", "an AbortSignal");
  expect(transfer, () => typeof transfer === "boolean", "transfer", "true or false");
  const rest = Object.entries(given).filter(([key]) => !own.includes(key as keyof GridJobOptions));
  return { signal, transfer, options: Object.fromEntries(rest) as Options };
}
