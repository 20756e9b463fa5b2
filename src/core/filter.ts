// Box2D's collision filter, which matter-js shares, and Rapier too but for the group.
import { checkKeys, expect } from "./options.ts";

/** Box2D v3 gives its 64 bits as decimal text. What is left out has category 1, meets everything and is in no group. */
export interface FilterValues {
  readonly categoryBits?: number | string;
  readonly maskBits?: number | string;
  readonly groupIndex?: number;
}

export const FILTER_KEYS = ["categoryBits", "maskBits", "groupIndex"] as const;

export function checkFilter(filter: FilterValues | undefined, place: string): void {
  checkKeys(filter, FILTER_KEYS, place);
  for (const key of FILTER_KEYS) expect(filter?.[key], Number.isSafeInteger, `${place}.${key}`, "an integer");
}

/** A common group decides, and otherwise each side's mask must have the other's category. */
export function filtersCollide(a: FilterValues, b: FilterValues): boolean {
  if (a.groupIndex && a.groupIndex === b.groupIndex) return a.groupIndex > 0;
  const accepts = ({ maskBits = -1 }: FilterValues, { categoryBits = 1 }: FilterValues): boolean =>
    (BigInt(maskBits) & BigInt(categoryBits)) !== 0n;
  return accepts(a, b) && accepts(b, a);
}

/** Tells which materials a body meets, given its filter. A caller may give such a test in place of a filter. */
export function testOfFilter<Material extends { readonly filter?: FilterValues }>(
  filter: FilterValues | ((material: Material) => boolean),
): (material: Material) => boolean {
  if (typeof filter === "function") return filter;
  checkFilter(filter, "filter");
  return (material) => filtersCollide(material.filter ?? {}, filter);
}
