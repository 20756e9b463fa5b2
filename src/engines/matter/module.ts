import type * as Matter from "matter-js";

/** `import Matter from "matter-js"`, or Phaser's own copy. */
export type MatterModule = Pick<
  typeof Matter,
  "Bodies" | "Body" | "Composite" | "Detector" | "Engine" | "Sleeping" | "Vertices"
>;

/** The first part of a compound body is its hull, which does not collide. */
export function solidPartsOf({ parts }: Matter.Body): Matter.Body[] {
  return parts.slice(parts.length > 1 ? 1 : 0).filter((part) => !part.isSensor);
}
