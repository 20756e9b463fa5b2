// The guesses. They only put a refused map's readings in order, and never decide what a terrain is made of.
// Each names public games that justify it.

import { valuesStoodOn } from "../../rules/coverage.ts";
import { type Disagreement, type Evidence, isOutline, type Kind } from "../../rules/evidence.ts";
import { testOf } from "../../rules/names.ts";
import { roleOf, STRUCTURE } from "../../rules/roles.ts";
import type { Survey, SurveyedThing } from "../../rules/survey.ts";

const isBrick = /* @__PURE__ */ testOf({ word: ["brick", "ladrillo", "tijolo"] });
const isCoin = /* @__PURE__ */ testOf({ word: ["coin", "moneda", "moeda"] });

/** Whether a game is likely to read the things of a disagreement the other way. For a kind that is not here, it is not. */
export const READS_OTHERWISE: { [kind in Kind]?: (found: Disagreement, evidence: Evidence) => boolean } = {
  // `Platform` is one-way (pixel_adventure). Walkable tiles are not solid (lovelite), nor is an object that has a name
  // and properties (JavaScript-Metroidvania), or that stands among ones that are called walls (zombie-survival).
  platform: () => true,
  passable: () => true,
  setApart: () => true,
  notStructure: () => true,
  // `exit` is a trigger (Kirby-like-ts), unless many objects have labels (2d-portfolio-kaboom).
  trigger: ({ on }) => new Set(on.things().map(({ object }) => object?.name)).size <= 4,
  // A value is not solid if it is a floor (StorageRoomShootout), has no name (Esir-game-KKRE) or is rare (pondwatchlove).
  value: ({ on, things }) => things[0].role === "ground" || !things[0].className || shareOf(things, on) < 0.05,
  // A game goes by a property (jumpandlearn), but by shapes only if most tiles have them (MysticWoods).
  unmarked: ({ on, things }) => on.marked().some(({ isByShape }) => !isByShape) || shareOf(things, on) < 0.5,
  // A game asks for no marks beside its collision layer (APS3-Jogo), and for no properties on art (witches_can_t_fly).
  stray: ({ on, things: [{ mark, isByShape }] }, { solid }) =>
    mark.is !== "oneWay" &&
    (solid.some(({ isForCode }) => isForCode) || (!isByShape && (on.role === "art" || on.role === "actor"))),
  // Props are solid too (SuperMario), as are shapes (astro-jumper) and like layers that are named as structure. But not
  // ground beside walls (monogamejam-2018), nor platforms that move (jelly-jumper).
  rival: ({ on, things }, { solid: [lead] }) => {
    const isAlike = on.layer.kind === lead?.layer.kind && !(on.role === "ground" && lead.role === "wall");
    const isNamed = STRUCTURE.includes(roleOf(on.layer.path)) && (isAlike || !on.hasCells);
    return (isNamed || on.role === "prop") && things.every(({ role }) => role !== "actor");
  },
  // Platforms that are one tile thick are one-way (Super-Pirate-World), and others solid (LPOO-BunnyRunner).
  ledges: ({ on: { hasCells, blocks } }) =>
    hasCells && !blocks().some(({ values, width }) => values.some((value, at) => value && values[at + width])),
};

/** Beside bricks, "coins" are the blocks that hold them (SuperMario, Gyaya). */
export function findCoinBlocks(all: readonly Survey[], followed: readonly Disagreement[]): Survey[] {
  const hasBricks = followed.some(({ kind, on }) => kind === "rival" && isBrick(on.layer.name));
  return all.filter(({ layer, hasCells }) => hasBricks && !hasCells && isCoin(layer.name));
}

/** The floor is the commonest tile that an object stands on (WebCourseWork). */
export function findFloor({ on, things }: Disagreement, { all }: Evidence): SurveyedThing {
  const stoodOn = valuesStoodOn(on, all);
  const byCount = things.toSorted((a, b) => b.count - a.count);
  return byCount.find(({ tile }) => stoodOn.has(tile?.value)) ?? byCount[0];
}

/** How likely a layer is to be solid. Outlines go first (pink-adventures), then large layers with gaps (The_Last_Husk). */
export function scoreOf({ role, isArt, layer, things, hasCells, blocks }: Survey, tileSize: number): number {
  const byName = isArt || layer.kind === "autoTiles" ? -5 : 2 * Number(STRUCTURE.includes(role));
  if (!hasCells) return byName + (Math.min(3, things().filter((one) => isOutline(one, tileSize)).length) || -6);
  const fill = countOf(things()) / blocks().reduce((sum, { values }) => sum + values.length, 0);
  return byName + (fill > 0.8 ? -3 : fill);
}

function shareOf(some: readonly SurveyedThing[], { things }: Survey): number {
  return countOf(some) / countOf(things());
}

function countOf(things: readonly SurveyedThing[]): number {
  return things.reduce((sum, { count }) => sum + count, 0);
}
