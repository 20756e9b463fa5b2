import type { Properties, PropertyValue } from "../rules/tile-map.ts";
import { type FileRecord, isRecord } from "./fields.ts";
import { checkDepth } from "./limits.ts";

/** Property maps have no prototype, so names such as `__proto__` and `constructor` are ordinary. */
export const NO_PROPERTIES: Properties = Object.freeze(Object.create(null));

/** The classes of a Tiled project, by their names. A map holds only the members that were set. */
export interface Classes {
  defaultsOf(name: string): Properties;
  /** Empty unless the member is itself of a class. */
  classOfMember(name: string, member: string): string;
}

export const NO_CLASSES: Classes = { defaultsOf: () => NO_PROPERTIES, classOfMember: () => "" };

/** The class of a property, a member or a list's item. Maps and projects spell the key differently. */
export function classOfValue({ propertytype, propertyType = propertytype }: FileRecord): string {
  return typeof propertyType === "string" ? propertyType : "";
}

/** `over` wins. Neither is changed. */
export function mergeProperties(under: Properties, over: Properties): Properties {
  if (over === NO_PROPERTIES) return under;
  if (under === NO_PROPERTIES) return over;
  return Object.assign(Object.create(null), under, over);
}

/** A value of a file's JSON, which the map must not share with the caller. It gets the defaults of its class. */
export function copyValue(value: unknown, file: string, classes = NO_CLASSES, ownClass = "", depth = 0): PropertyValue {
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
  checkDepth(depth, file);
  const copy = (part: unknown, partClass: string) => copyValue(part, file, classes, partClass, depth + 1);
  // The items of Tiled's lists are `{ type, value }`.
  if (Array.isArray(value)) {
    return value.map((item) =>
      isRecord(item) && "value" in item ? copy(item.value, classOfValue(item)) : copy(item, ""),
    );
  }
  if (!isRecord(value)) return null;
  const members: Record<string, PropertyValue> = Object.assign(Object.create(null), classes.defaultsOf(ownClass));
  // Sorted, as the editors write them, so that a baked map does not depend on what last saved the file.
  for (const name of Object.keys(value).sort())
    members[name] = copy(value[name], classes.classOfMember(ownClass, name));
  return members;
}
