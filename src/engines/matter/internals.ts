// All that the adapter uses of Matter's private parts. Matter has no event between finding collisions and solving them,
// so, as its own plugins do, this wraps `Detector.collisions`. Engines without a terrain get its result unchanged.
import type * as Matter from "matter-js";
import { describe, TileweldError } from "../../core/error.ts";
import { checkBuild } from "../checks.ts";
import type { MatterModule } from "./module.ts";

/** Returns the collisions to keep, and may change them. */
type Review = (collisions: Matter.Collision[]) => Matter.Collision[];

const reviews = new WeakMap<Matter.Detector, Review>();
const wrapped = new WeakSet<MatterModule["Detector"]>();

export function checkInternals(matter: MatterModule, engine: Matter.Engine): void {
  if (!engine?.detector || engine.world?.type !== "composite") {
    const message = `buildBodies: the second argument must be a Matter Engine, not ${describe(engine)}`;
    throw new TileweldError("invalid-argument", `${message}; in Phaser it is this.matter.world.engine`);
  }
  // Only Phaser's copy of Matter has this member, and each copy calls its own detector.
  if ("wrapBounds" in engine.world !== "wrapBounds" in matter.Composite.create()) {
    const message = "buildBodies: the engine was made by another copy of Matter";
    throw new TileweldError("invalid-argument", `${message}; Phaser's is Phaser.Physics.Matter.Matter`);
  }
  if (!wrapped.has(matter.Detector)) checkBuild(hasKnownCollisions(matter), "matter-js", "its collisions");
}

/** From now on, `review` sees the engine's collisions in each update, before they become pairs. */
export function reviewCollisions({ Detector }: MatterModule, engine: Matter.Engine, review: Review): void {
  reviews.set(engine.detector, review);
  if (wrapped.has(Detector)) return;
  wrapped.add(Detector);
  const { collisions } = Detector;
  Detector.collisions = (detector) => {
    const found = collisions.call(Detector, detector);
    return reviews.get(detector)?.(found) ?? found;
  };
}

/** Two boxes overlap in a scratch detector. The normal must point at `bodyA`, and the supports be counted apart. */
function hasKnownCollisions({ Bodies, Detector }: MatterModule): boolean {
  const bodies = [Bodies.rectangle(0, 0, 4, 4), Bodies.rectangle(0, 3, 4, 4)];
  const [collision] = Detector.collisions?.(Detector.create({ bodies })) ?? [];
  return collision?.bodyA === bodies[0] && collision.normal.y === -1 && "supportCount" in collision;
}
