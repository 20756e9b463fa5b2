// What a name says that a layer, a tile or an object is for.

import { once } from "../core/once.ts";
import type { SourceLayer } from "./grid-map.ts";
import { testOf } from "./names.ts";
import { remembered } from "./remembered.ts";
import type { Layer } from "./tile-map.ts";
import { ACTOR, ART, GROUND, HAZARD, LADDER, MARKS, PLATFORM, PROP, WALL } from "./words.ts";

export type Role = ReturnType<typeof listRoles>[number][0] | "unknown";

/** The first test that a name passes gives its role. */
const listRoles = /* @__PURE__ */ once(
  () =>
    [
      ["hazard", testOf({ word: HAZARD, like: ["lava"] })],
      ["ladder", testOf({ word: [...LADDER, "climbable"] })],
      ["actor", testOf({ word: ACTOR.filter((word) => word !== "player") })],
      ["collision", testOf({ word: [...MARKS, "hitbox"] })],
      // These names hold the word "ground", and do not mean it.
      ["unknown", testOf({ like: ["fore-ground", "mid-ground"] })],
      ["art", testOf({ word: ART })],
      ["actor", testOf({ word: ["player", "start", "end", "flag", "door"] })],
      ["platform", testOf({ word: PLATFORM })],
      ["wall", testOf({ word: WALL })],
      ["ground", testOf({ word: GROUND })],
      ["prop", testOf({ word: PROP })],
    ] as const,
);

/** The roles that a level is built of, the plainest first. */
export const STRUCTURE: readonly Role[] = ["collision", "wall", "ground", "platform"];
/** The roles that do not say whether something is solid. Those in neither list say that it is not. */
export const VAGUE: readonly Role[] = ["prop", "unknown"];

export const hasSlopeWord = /* @__PURE__ */ testOf({ word: ["slope", "ramp"] });

const knownRoles = new Map<string, Role>();

export function roleOf(name: string): Role {
  return remembered(knownRoles, name, () => listRoles().find(([, test]) => test(name))?.[0] ?? "unknown");
}

/** An IntGrid whose name says nothing is what its values are called, though at most a layer of walls. */
export function roleOfLayer(layer: Layer): Role {
  const role = layer.parallax ? "art" : roleOf(layer.path);
  const values = layer.kind === "intGrid" && VAGUE.includes(role) ? (layer as SourceLayer).describedTiles() : [];
  const ofValues = STRUCTURE.find((best) => values.some((tile) => roleOf(tile.class) === best));
  return ofValues === "collision" ? "wall" : (ofValues ?? role);
}
