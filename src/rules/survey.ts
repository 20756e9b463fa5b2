// A map's layers as evidence: what the name of each says, and what is marked on it.

import { addTo } from "../core/lists.ts";
import { once } from "../core/once.ts";
import { type Box, boxAround } from "../geometry/box.ts";
import type { Lattice } from "../geometry/lattice.ts";
import type { SourceLayer } from "./grid-map.ts";
import { testOf } from "./names.ts";
import { type Role, roleOf, roleOfLayer, STRUCTURE, VAGUE } from "./roles.ts";
import { classOf, type Rulebook, type Verdict } from "./rulebook.ts";
import { extremesOf, hasObjects, type Thing } from "./things.ts";
import type { CellBlock, Layer, MapObject, Properties, Tile } from "./tile-map.ts";
import { MARKS } from "./words.ts";

/** One layer, in all of its levels. Its cells are decoded only when one of its functions is called. */
export interface Survey {
  readonly layer: Layer;
  readonly role: Role;
  /** What the rules say of the layer as a whole. */
  readonly verdict: Verdict;
  readonly hasCells: boolean;
  readonly isMarkedSolid: boolean;
  /** Whether it is marked or named as collision, and not only as walls, ground or platforms. */
  readonly isCollision: boolean;
  /** Collision layers, shapes and IntGrids are made for code, and other tiles for show. */
  readonly isForCode: boolean;
  readonly isArt: boolean;
  /** Set if no rule can tell its tiles apart, so that there is no need to list them. */
  readonly isUniform: boolean;
  /** Its different tiles, or its objects that have a shape. */
  things(): SurveyedThing[];
  /** The things that the file makes solid or one-way. */
  marked(): SurveyedThing[];
  /** The things of which no rule speaks. */
  unmarked(): SurveyedThing[];
  boxes(): Box[];
  blocks(): (CellBlock & { lattice: Lattice })[];
}

export interface SurveyedThing extends Thing {
  readonly className: string;
  readonly properties: Properties;
  readonly role: Role;
  /** What the rules say of the tile or object, whatever they say of its layer. */
  readonly mark: Verdict;
  /** Whether its mark is a shape or a slope, which are the marks that yield to any other. */
  readonly isByShape: boolean;
  /** The name of a property such as `solid` that has no value. Some games only ask whether it is there. */
  readonly blankMark?: string;
  /** Whether it is a shape that is named as structure. An LDtk entity that is called a platform is not: it moves. */
  readonly isStructure: boolean;
}

const isMarkName = /* @__PURE__ */ testOf({ like: MARKS });

export function surveyLayers(layers: readonly Layer[], rulebook: Rulebook): Survey[] {
  const byPath = new Map<Layer | string, Layer[]>();
  for (const layer of layers) addTo(byPath, layer.level === undefined ? layer : layer.kind + layer.path, layer);
  return [...byPath.values()].map((inLevels) => {
    const [layer] = inLevels;
    const grids = hasObjects(layer) ? [] : (inLevels as SourceLayer[]);
    const [role, verdict] = [roleOfLayer(layer), rulebook.judgeLayer(layer)];
    const isMarkedSolid = verdict.is === "solid" && !verdict.isGiven;
    const isCollision = isMarkedSolid || role === "collision";
    const hasShape = ({ object }: Thing): boolean => object?.figures.length !== 0;
    const listed = (one: Layer): Thing[] => rulebook.thingsOn(one).filter(hasShape);
    const things = once(() => inLevels.flatMap(listed).map((thing) => surveyThing(thing, rulebook)));
    const isMarked = ({ mark }: SurveyedThing) => (mark.is === "solid" || mark.is === "oneWay") && !mark.isGiven;
    return {
      layer,
      role,
      verdict,
      hasCells: grids.length > 0,
      isMarkedSolid,
      isCollision,
      isForCode: isCollision || layer.kind !== "tiles",
      isArt: !STRUCTURE.includes(role) && !VAGUE.includes(role),
      isUniform: layer.kind !== "intGrid" && !rulebook.hasGivenRules && grids[0]?.describedTiles().length === 0,
      things,
      marked: once(() => (rulebook.mayMark(layer) ? things().filter(isMarked) : [])),
      unmarked: once(() => things().filter(({ mark }) => !mark.is)),
      boxes: once(() => inLevels.flatMap((one) => (hasObjects(one) ? one.objects.map(boxOfObject) : []))),
      blocks: once(() => grids.flatMap(({ blocks, lattice }) => blocks.map((block) => ({ ...block, lattice })))),
    };
  });
}

function surveyThing(thing: Thing, rulebook: Rulebook): SurveyedThing {
  const { layer, tile, object, count } = thing;
  const owner = object ?? (tile as Tile);
  const [className, { properties }, mark] = [classOf(owner), owner, rulebook.judge(thing)];
  const role = roleOf(roleOf(className) === "unknown" ? (object?.name ?? tile?.group ?? "") : className);
  const isByShape = mark.rule?.when === "undecided";
  const blankMark = Object.keys(properties).find((name) => properties[name] === "" && isMarkName(name));
  const isStructure = !tile && STRUCTURE.includes(role) && !(role === "platform" && layer.kind === "entities");
  return { layer, tile, object, count, className, properties, role, mark, isByShape, blankMark, isStructure };
}

/** A point is often put exactly on the ground, so its box stands just above it. */
export function boxOfObject({ x, y, figures }: MapObject): Box {
  return boxAround(figures.length > 0 ? figures.flatMap(extremesOf) : [x, y - 1]);
}
