import type { Properties } from "../terrain/tile-map.ts";

/** Property maps have no prototype, so names such as `__proto__` and `constructor` are ordinary. */
export const NO_PROPERTIES: Properties = Object.freeze(Object.create(null));

/** `over` wins. Neither is changed. */
export function mergeProperties(under: Properties, over: Properties): Properties {
  if (over === NO_PROPERTIES) return under;
  if (under === NO_PROPERTIES) return over;
  return Object.assign(Object.create(null), under, over);
}
