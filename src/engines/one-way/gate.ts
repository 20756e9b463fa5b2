// The one-way chains of one world, from all of its terrains, and the bodies that have touched them.
import { describe, TileweldError } from "../../core/error.ts";
import type { ChainShape } from "../../terrain/shape.ts";
import type { Point } from "../engine.ts";
import { type CrossesLine, type Motion, Passage, type Surface, type Touch } from "./passage.ts";

/** A `WeakMap` where bodies are objects, and a `Map` where they are addresses that the engine reuses. */
interface Passages<Key> {
  get(key: Key): Passage | undefined;
  set(key: Key, passage: Passage): void;
}

export abstract class Gate<Body, Handle, Key> {
  readonly #chains = new Map<Handle, ChainShape>();
  readonly #passages: Passages<Key>;
  readonly #unitsPerMeter: number;
  #stopListening: (() => void) | undefined;

  /** `unitsPerMeter` is the engine's own setting, which scales its tolerances. */
  constructor(passages: Passages<Key>, unitsPerMeter = 1) {
    this.#unitsPerMeter = unitsPerMeter;
    this.#passages = passages;
  }

  /** Starts to receive pre-solve calls, unless that would displace the game's. Returns the way to stop. */
  protected abstract listen(): (() => void) | undefined;
  protected abstract isBody(body: Body): boolean;
  protected abstract keyOf(body: Body): Key;
  protected abstract motionOf(body: Body): Motion;
  protected abstract wake(body: Body): void;

  add(handle: Handle, chain: ChainShape): void {
    this.#chains.set(handle, chain);
    if (this.#chains.size === 1) this.#stopListening = this.listen();
  }

  remove(handle: Handle): void {
    if (this.#chains.delete(handle) && this.#chains.size === 0) this.#stopListening?.();
  }

  dropThrough(body: Body): void {
    if (!body || !this.isBody(body)) {
      throw new TileweldError("invalid-argument", `dropThrough takes a body of this world, not ${describe(body)}`);
    }
    this.#passageOf(body).drop(this.motionOf(body));
    this.wake(body);
  }

  protected chainOf(handle: Handle): ChainShape | undefined {
    return this.#chains.get(handle);
  }

  protected holds(body: Body, surface: Surface, touch: Touch, crossesLine: CrossesLine): boolean {
    return this.#passageOf(body).isHeld(surface, touch, this.motionOf(body), crossesLine);
  }

  #passageOf(body: Body): Passage {
    const key = this.keyOf(body);
    const passage = this.#passages.get(key) ?? new Passage(this.#unitsPerMeter);
    this.#passages.set(key, passage);
    return passage;
  }
}

/** A segment of an open chain, moved by `shiftY`. */
export function surfaceOf({ points }: ChainShape, segment: number, shiftY = 0): Surface {
  const from = { x: points[2 * segment], y: points[2 * segment + 1] + shiftY };
  const to = { x: points[2 * segment + 2], y: points[2 * segment + 3] + shiftY };
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return { from, to, normal: { x: (to.y - from.y) / length, y: (from.x - to.x) / length } };
}

export function motion(center: Point, velocity: Point, spin: number): Motion {
  return { x: center.x, y: center.y, velocity: { x: velocity.x, y: velocity.y }, spin };
}

/** The touch behind a Box2D 2.x world manifold. */
export function deepestTouch(
  manifold: { normal: Point; points: readonly Point[]; separations: readonly number[] },
  pointCount: number,
): Touch {
  const { normal, points, separations } = manifold;
  const deepest = pointCount > 1 && separations[1] < separations[0] ? 1 : 0;
  return { normal, point: points[deepest], depth: -separations[deepest] };
}

/** Box2D's rule for whether two fixtures collide. */
export function filtersCollide(a: FilterValues, b: FilterValues): boolean {
  if (a.groupIndex === b.groupIndex && a.groupIndex !== 0) return a.groupIndex > 0;
  const accepts = (one: FilterValues, other: FilterValues): boolean =>
    (BigInt(one.maskBits) & BigInt(other.categoryBits)) !== 0n;
  return accepts(a, b) && accepts(b, a);
}

/** Box2D v3 gives its 64 bits as decimal text. */
interface FilterValues {
  readonly categoryBits: number | string;
  readonly maskBits: number | string;
  readonly groupIndex: number;
}
