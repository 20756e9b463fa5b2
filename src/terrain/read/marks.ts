// How a map file says that something collides. A mark is true, an explicit false, or absent.

import type { Layer, Properties, PropertyValue } from "../tile-map.ts";

const COLLISION_NAME = /^\s*(collisions?|colliders?)\s*$/i;
const MARK_PROPERTIES = ["collides", "solid", "collidable"];

export function markOfLayer(layer: Layer): boolean | undefined {
  const named = layer.path.split("/").some((name) => COLLISION_NAME.test(name));
  return markOfProperties(layer.properties) ?? (named || layer.collides || undefined);
}

export function markOfProperties(properties: Properties): boolean | undefined {
  let mark: boolean | undefined;
  for (const name of MARK_PROPERTIES) {
    const value = asBoolean(propertyNamed(properties, name));
    if (value === false) return false;
    mark ??= value;
  }
  return mark;
}

/** Finds a property however it was typed: `oneway` matches `oneWay`, `One-Way` and `one_way`. */
export function propertyNamed(properties: Properties, lowerCaseName: string): PropertyValue | undefined {
  for (const name in properties) {
    if (name.replace(/[\s_-]/g, "").toLowerCase() === lowerCaseName) return properties[name];
  }
  return undefined;
}

/** Old maps store every property as a string. */
export function asBoolean(value: PropertyValue | undefined): boolean | undefined {
  if (value === undefined || typeof value === "object") return undefined;
  const text = String(value).trim();
  if (/^(true|yes|1)$/i.test(text)) return true;
  return /^(false|no|0)$/i.test(text) ? false : undefined;
}
