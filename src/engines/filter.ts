// Box2D's collision filter, which matter-js shares, and Rapier too but for the group.
import type { Material } from "../terrain/shape.ts";

/** Box2D v3 gives its 64 bits as decimal text. */
export interface FilterValues {
  readonly categoryBits: number | string;
  readonly maskBits: number | string;
  readonly groupIndex: number;
}

/** The default mask of Box2D 2.x, and all that Rapier has room for. */
export const SIXTEEN_BITS = 0xffff;
export const ALL_BITS = -1;

export function filtersCollide(a: FilterValues, b: FilterValues): boolean {
  if (a.groupIndex === b.groupIndex && a.groupIndex !== 0) return a.groupIndex > 0;
  const accepts = (one: FilterValues, other: FilterValues): boolean =>
    (BigInt(one.maskBits) & BigInt(other.categoryBits)) !== 0n;
  return accepts(a, b) && accepts(b, a);
}

/** A material's filter, with the defaults filled in. */
export function filterOf(
  { filter }: Material,
  defaultMask: number,
): { categoryBits: number; maskBits: number; groupIndex: number } {
  return {
    categoryBits: filter?.categoryBits ?? 1,
    maskBits: filter?.maskBits ?? defaultMask,
    groupIndex: filter?.groupIndex ?? 0,
  };
}
