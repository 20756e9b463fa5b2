import { describe, TileweldError } from "./error.ts";

/** Refuses anything but `undefined` or an object whose keys are all `known`. `place` names it in the message. */
export function checkKeys(options: unknown, known: readonly string[], place: string): void {
  if (options === undefined) return;
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TileweldError("invalid-option", `${place} must be an object, not ${describe(options)}`);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TileweldError("invalid-option", `${place}: unknown option ${describe(key)}; use ${known.join(", ")}`);
    }
  }
}

/** Returns `value` if it is one of `choices`, and the first choice if it is `undefined`. */
export function choose<Choice extends string>(value: unknown, choices: readonly Choice[], name: string): Choice {
  if (value === undefined) return choices[0];
  if (choices.includes(value as Choice)) return value as Choice;
  throw new TileweldError(
    "invalid-option",
    `${name} must be ${choices.map(describe).join(" or ")}, not ${describe(value)}`,
  );
}

/** Refuses an option that is not good. One that is left out always is. */
export function expect(value: unknown, isGood: (value: unknown) => boolean, name: string, wanted: string): void {
  if (value === undefined || isGood(value)) return;
  throw new TileweldError("invalid-option", `${name} must be ${wanted}, not ${describe(value)}`);
}
