// Finds where a map disagrees with itself about what collides. Any disagreement counts, be it one tile or half of them.

import { type Choices, isSolid } from "./choose-layers.ts";
import { hasTop, isEmpty, isFull, lies, valuesStoodOn } from "./coverage.ts";
import { type Exception, findExceptions } from "./exceptions.ts";
import { fold, testOf } from "./names.ts";
import { STRUCTURE, VAGUE } from "./roles.ts";
import { SOLID } from "./rulebook.ts";
import { boxOfObject, type Survey, type SurveyedThing, surveyLayers } from "./survey.ts";
import { COLLISION } from "./words.ts";

export interface Evidence extends Choices {
  readonly all: readonly Survey[];
  /** The layers that are read as solid as a whole. */
  readonly solid: readonly Survey[];
  readonly tileSize: number;
}

/** `things` on the layer `on` can be read in a second way. */
export type Disagreement = { readonly kind: Kind; readonly on: Survey; readonly things: SurveyedThing[] };
export type Kind = Exception | "unmarked" | "floor" | "stray" | "rival" | "ledges";

/** A shape that is longer than this many tiles is no spawn box or pickup. */
const MAX_ACTOR_TILES = 3;

const isPassThrough = /* @__PURE__ */ testOf({ like: ["pass-through", "pass-thru"] });
const isCollisionName = /* @__PURE__ */ testOf({ like: COLLISION });

/** Where no layer is marked, the best named are solid: collision, then shapes, IntGrids and tiles, each by its role. */
export function weigh(choices: Choices, tileSize = 1): Evidence {
  const all = surveyLayers(choices.candidates, choices.rulebook);
  const marked = all.filter((one) => one.isMarkedSolid);
  if (marked.length > 0 || choices.settings.rules.some(isSolid)) return { ...choices, all, solid: marked, tileSize };
  const rankOf = ({ role, layer, isCollision }: Survey): number =>
    isCollision ? 0 : STRUCTURE.length * ["objects", "intGrid", "tiles"].indexOf(layer.kind) + STRUCTURE.indexOf(role);
  // A layer of tile objects is as often one of things that move.
  const named = all.filter((one) => isNamedSolid(one) && (one.hasCells || one.things().some(({ tile }) => !tile)));
  const bestRank = named.reduce((lowest, one) => Math.min(lowest, rankOf(one)), Infinity);
  const best = named.filter((one) => rankOf(one) === bestRank);
  // Each IntGrid is made for a purpose of its own, so a second one is a rival.
  return { ...choices, all, solid: best[0]?.layer.kind === "intGrid" ? [best[0]] : best, tileSize };
}

export function findDisagreements(evidence: Evidence): Disagreement[] {
  const { all, solid } = evidence;
  return all.flatMap((on) => {
    const { is, isGiven } = on.verdict;
    const isReadAsSolid = solid.includes(on);
    const isOpen = !isReadAsSolid && (!is || (on.layer.kind === "entities" && !isGiven));
    const rivals = isOpen && findRivals(on, evidence);
    const found: [Kind, SurveyedThing[] | false][] = [
      ["stray", isOpen ? findStrayMarks(on, solid) : findMarkedArt(on, solid)],
      ["rival", rivals],
      // A further layer of platforms has a third reading: one-way.
      ["ledges", on.role === "platform" && rivals],
      ["unmarked", isReadAsSolid && findUnmarked(on)],
      ["floor", isReadAsSolid && mayBeFloor(on, all) && on.unmarked()],
      ...(isReadAsSolid ? findExceptions(on, evidence) : []),
    ];
    return found.flatMap(([kind, things]) => (things && things.length > 0 ? { kind, on, things } : []));
  });
}

/** The getting-started guide leaves it free where "Collision" is painted, what art is called, and where slopes appear. */
export function isSettledByGuide({ kind, on, things }: Disagreement, { all, solid, rulebook }: Evidence): boolean {
  if (!solid.some(isGuideLayer)) return false;
  if (kind === "stray") return things.every(({ isByShape, mark }) => isByShape || mark.is === "oneWay");
  if (kind === "rival" || kind === "ledges") return !on.isForCode;
  if (kind !== "value") return kind === "floor" && isGuideLayer(on);
  if (!isGuideLayer(on) || things[0].className === "") return false;
  // A map with ladders goes beyond the guide, so its other values may not be solid either.
  if (on.things().some((thing) => rulebook.judge(thing, SOLID).is === "ladder")) return false;
  // Ground that has no top is buried, and no floor, if the actors stand in the open.
  const stoodOn = things[0].role === "ground" && valuesStoodOn(on, all);
  return !stoodOn || (stoodOn.has(0) && !stoodOn.has(things[0].tile?.value));
}

/** On a collision layer, a shape or a slope only refines its tile. The values of an IntGrid are weighed one by one. */
function findUnmarked(one: Survey): SurveyedThing[] | false {
  if (one.layer.kind === "intGrid" || one.layer.collides || one.isUniform) return false;
  const isMark = (thing: SurveyedThing) =>
    thing.blankMark || (isSolid(thing.mark) && !(one.isCollision && thing.isByShape));
  return one.things().some(isMark) && one.unmarked().filter(({ blankMark }) => !blankMark);
}

/** A layer is walked on from above if it leaves no room, or all the objects of some other layer stand inside it. */
function mayBeFloor(one: Survey, all: readonly Survey[]): boolean {
  const standsInside = (other: Survey): boolean => other.boxes().length > 0 && !lies(other, "off", [one]);
  // A collision layer may fill a map that is there to be dug, but then nobody starts inside a mix of unmarked tiles.
  if (one.isCollision) return isFull(one) && all.some(standsInside) && one.unmarked().length > 1;
  return one.role === "ground" && one.hasCells ? !hasTop(one) || all.some(standsInside) : isFull(one);
}

/** Two names mark a layer that may be art: "pass-through", and an IntGrid "Walls" that "Collision" does not cover. */
function findMarkedArt(one: Survey, solid: readonly Survey[]): SurveyedThing[] | false {
  if (one.verdict.is === "oneWay") return !one.verdict.isGiven && isPassThrough(one.layer.name) && one.unmarked();
  const guides =
    solid.includes(one) && one.layer.kind === "intGrid" && one.role === "wall" ? solid.filter(isGuideLayer) : [];
  return guides.length > 0 && lies(one, "off", guides) && one.things();
}

/** A mark goes wherever its tile is painted, but most games ask for it on one layer. */
function findStrayMarks(one: Survey, solid: readonly Survey[]): SurveyedThing[] | false {
  const marked = one.marked().filter(({ mark }) => isSolid(mark) || one.isArt);
  const isOnlyNamed = (lead: Survey): boolean => lead.hasCells && !lead.isCollision;
  if (!one.hasCells) return marked.filter(({ role }) => one.isArt || role === "actor" || solid.some(isOnlyNamed));
  // A layer that only a property marks does not claim to be the whole of the collision.
  if (marked.length === 0 || (!one.isArt && solid.every(({ verdict }) => verdict.rule?.property))) return false;
  const drawnOver = solid.filter((lead) => !isOnlyNamed(lead));
  return lies(one, "off", drawnOver, marked) && marked;
}

/** What may be part of the level on a further layer. Tiles beside a layer that is made for code are its picture. */
function findRivals(one: Survey, { all, solid, tileSize }: Evidence): SurveyedThing[] | false {
  const mayBePicture = one.layer.kind === "tiles" && solid.some((lead) => lead.isForCode);
  if (STRUCTURE.includes(one.role)) {
    // A layer that is plainly named "Collision" may leave out only platforms, and platforms may stand on tiles.
    const isOutright = (lead: Survey): boolean => isCollisionName(lead.layer.name) && !isEmpty(lead);
    if (mayBePicture && (one.role === "wall" || one.role === "ground") && solid.some(isOutright)) return false;
    if (mayBePicture && (solid[0].role === "platform" ? !lies(one, "off", solid) : lies(one, "on", solid)))
      return false;
    return isNamedSolid(one) && one.unmarked();
  }
  if (!VAGUE.includes(one.role) || solid.some((lead) => lead.isCollision) || one.layer.kind === "autoTiles")
    return false;
  if (!one.hasCells) return one.unmarked().filter((thing) => one.role === "prop" || isOutline(thing, tileSize));
  // A property on tiles is set on purpose. Shapes often come with the tileset, on its slopes alone.
  const hasProperties = (other: Survey) =>
    other.hasCells && other.marked().some(({ mark, isByShape }) => isSolid(mark) && !isByShape);
  return !mayBePicture && !all.some(hasProperties) && !isFull(one) && one.unmarked();
}

/** Whether a layer is named as structure, and holds anything that no rule speaks of. Ground in every cell is a floor. */
function isNamedSolid(one: Survey): boolean {
  if (!STRUCTURE.includes(one.role) || one.verdict.is || one.layer.kind === "autoTiles") return false;
  if (one.role === "ground" && isFull(one) && (one.layer.kind === "tiles" || one.things().length === 1)) return false;
  return one.isUniform || one.isCollision ? !isEmpty(one) : one.unmarked().some(({ role }) => role !== "actor");
}

function isGuideLayer(one: Survey): boolean {
  return one.hasCells && fold(one.layer.name) === "collision" && !isEmpty(one);
}

/** A level's outline is drawn with shapes that are named as structure, or with long ones that have no name. */
export function isOutline({ object, className, isStructure }: SurveyedThing, tileSize: number): boolean {
  if (!object || object.tile || object.name || className) return isStructure;
  const { minX, minY, maxX, maxY } = boxOfObject(object);
  return Math.max(maxX - minX, maxY - minY) > MAX_ACTOR_TILES * tileSize;
}
