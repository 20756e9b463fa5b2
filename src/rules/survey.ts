// A map's layers as evidence: what the name of each says, what is marked on it, and how it lies among the others.

import { addTo } from "../core/lists.ts";
import { type Box, boxAround } from "../geometry/box.ts";
import type { Lattice } from "../geometry/lattice.ts";
import type { SourceLayer } from "./grid-map.ts";
import { classOf, type Rulebook, SOLID, type Verdict } from "./rulebook.ts";
import { extremesOf, hasObjects, type Thing } from "./things.ts";
import type { CellBlock, Layer, MapObject, Properties, Tile } from "./tile-map.ts";
import { isVague, type Role, roleOf, roleOfLayer } from "./words.ts";

/** A map of fewer rows is too small to show how a layer lies. */
const MIN_ROWS = 4;

export interface MarkedThing extends Thing {
  /** What the rules say of the tile or object, whatever they say of its layer. */
  readonly mark: Verdict;
  readonly className: string;
  readonly properties: Properties;
}

export function surveyLayers(layers: readonly Layer[], rulebook: Rulebook): SurveyedLayer[] {
  const byPath = new Map<Layer | string, Layer[]>();
  for (const layer of layers) addTo(byPath, layer.level === undefined ? layer : layer.kind + layer.path, layer);
  return [...byPath.values()].map((inLevels) => new SurveyedLayer(inLevels, rulebook));
}

/** One layer, in all of its levels. Its cells are decoded only when they are asked about. */
export class SurveyedLayer {
  readonly layer: Layer;
  readonly role: Role;
  readonly hasCells: boolean;
  /** What the rules say of the layer as a whole. */
  readonly verdict: Verdict;
  /** Whether the file itself makes the whole layer solid. */
  readonly isMarkedSolid: boolean;
  /** Whether it is marked or named as collision, and not only as walls, ground or platforms. */
  readonly isCollision: boolean;
  /** Collision layers, shapes and IntGrids are made for code, and other tiles for show. */
  readonly isForCode: boolean;
  /** Whether its name says that it is for show, or for things that are not solid. */
  readonly isArt: boolean;
  readonly #inLevels: readonly Layer[];
  readonly #rulebook: Rulebook;
  #things?: MarkedThing[];
  #marked?: MarkedThing[];
  #boxes?: Box[];

  constructor(inLevels: readonly Layer[], rulebook: Rulebook) {
    const [layer] = inLevels;
    const role = roleOfLayer(layer);
    this.layer = layer;
    this.role = role;
    this.hasCells = !hasObjects(layer);
    this.verdict = rulebook.judgeLayer(layer);
    this.isMarkedSolid = this.verdict.is === "solid" && !this.verdict.isGiven;
    this.isCollision = this.isMarkedSolid || role === "collision";
    this.isForCode = this.isCollision || layer.kind !== "tiles";
    this.isArt = role === "art" || role === "actor" || role === "ladder" || role === "hazard";
    this.#inLevels = inLevels;
    this.#rulebook = rulebook;
  }

  /** Its different tiles, or its objects that have a shape. */
  get things(): MarkedThing[] {
    this.#things ??= this.#inLevels
      .flatMap((layer) => this.#rulebook.thingsOn(layer))
      .filter(({ object }) => object?.figures.length !== 0)
      .map((thing) => {
        const { layer, tile, object, count } = thing;
        const owner = object ?? (tile as Tile);
        const mark = this.#rulebook.judge(thing);
        return { layer, tile, object, count, mark, className: classOf(owner), properties: owner.properties };
      });
    return this.#things;
  }

  /** The things that the file's marks make solid or one-way. */
  get marked(): MarkedThing[] {
    this.#marked ??= this.#rulebook.mayMark(this.layer) ? this.things.filter(isMarked) : [];
    return this.#marked;
  }

  /** Whether no rule speaks of the layer, and marks make something on it solid. */
  get hasSolidMarks(): boolean {
    return !this.verdict.is && this.marked.some(({ mark }) => mark.is === "solid");
  }

  /** The things of which no rule speaks. */
  get unmarked(): MarkedThing[] {
    return this.things.filter(({ mark }) => !mark.is);
  }

  /** False if its tiles cannot differ for any rule, so that there is no need to list them. */
  get mayDiffer(): boolean {
    return !this.hasCells || this.#rulebook.hasGivenRules || (this.layer as SourceLayer).describedTiles().length > 0;
  }

  /** False if nothing on it has a name or a class that could set it apart, so that there is no need to list it. */
  get mayHaveNames(): boolean {
    if (!this.hasCells)
      return this.things.some((one) => one.object?.name || one.className || Object.keys(one.properties)[0]);
    const isVagueGrid = this.layer.kind === "intGrid" && isVague(roleOf(this.layer.path));
    return isVagueGrid || (this.layer as SourceLayer).describedTiles().some(classOf);
  }

  /** What a thing would be if its layer were solid. */
  onSolidLayer(thing: Thing): Verdict["is"] {
    return this.#rulebook.judge(thing, SOLID).is;
  }

  get blocks(): readonly CellBlock[] {
    return ([] as CellBlock[]).concat(...this.#inLevels.map((layer) => (layer as SourceLayer).blocks ?? []));
  }

  get isEmpty(): boolean {
    for (const { values } of this.blocks) for (let at = 0; at < values.length; at++) if (values[at]) return false;
    return this.hasCells || this.things.length === 0;
  }

  /** Whether every cell has a tile, as in a backdrop or a floor seen from above. */
  get isFull(): boolean {
    return this.hasCells && this.blocks.every(({ values, height }) => height >= MIN_ROWS && !values.includes(0));
  }

  /** Whether any tile, or any with this value, could be stood on in a side view: it has an empty cell above it. */
  hasTop(value?: number): boolean {
    const { columnStep, stagger } = (this.layer as SourceLayer).lattice;
    const isTop = ({ values, width, height }: CellBlock): boolean => {
      for (let at = width; at < values.length; at++)
        if (values[at] !== 0 && values[at - width] === 0 && values[at] === (value ?? values[at])) return true;
      return height < MIN_ROWS;
    };
    return !columnStep[1] && !stagger && this.blocks.some(isTop);
  }

  /** Whether any of its tiles or objects lies on one of `others`. */
  liesOn(others: readonly SurveyedLayer[]): boolean {
    return this.someCentre((x, y) => others.some((other) => other.valueAt(x, y)));
  }

  /** Whether any of its tiles or objects, or of `only`, lies on none of `others`. */
  liesOff(others: readonly SurveyedLayer[], only?: readonly MarkedThing[]): boolean {
    return this.someCentre((x, y) => !others.some((other) => other.valueAt(x, y)), only);
  }

  /** Whether the middle of any object passes, or of any cell that has a tile, or one of `only`. In map pixels. */
  someCentre(test: (x: number, y: number) => unknown, only?: readonly MarkedThing[]): boolean {
    const wanted = only && new Set(only.map(({ tile }) => tile?.value));
    return this.#inLevels.some((layer) => {
      if (hasObjects(layer))
        return layer.objects.map(boxOfObject).some((box) => test((box.minX + box.maxX) / 2, (box.minY + box.maxY) / 2));
      const { lattice, blocks } = layer as SourceLayer;
      return blocks.some((block) =>
        block.values.some(
          (value, at) => value && wanted?.has(value) !== false && test(...centreOf(lattice, block, at)),
        ),
      );
    });
  }

  /** The cell's value at a point in map pixels or, within the bounds of an object, 1. It is 0 where there is nothing. */
  valueAt(x: number, y: number): number {
    if (!this.hasCells) {
      this.#boxes ??= this.things.flatMap(({ object }) => (object ? boxOfObject(object) : []));
      return Number(this.#boxes.some((box) => x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY));
    }
    for (const { lattice, blocks } of this.#inLevels as SourceLayer[]) {
      const [[a, b], [c, d], right, down] = [lattice.columnStep, lattice.rowStep, x - lattice.x, y - lattice.y];
      const u = Math.floor((right * d - down * c) / (a * d - b * c));
      const v = Math.floor((down * a - right * b) / (a * d - b * c));
      for (const { column, row, width, height, values } of blocks) {
        const isInside = u >= column && u < column + width && v >= row && v < row + height;
        if (isInside) return values[(v - row) * width + u - column];
      }
    }
    return 0;
  }
}

/** The middle of the cell that has the index `at` in a block, in map pixels. */
export function centreOf({ x, y, columnStep, rowStep }: Lattice, block: Omit<CellBlock, "values">, at: number) {
  const [u, v] = [block.column + (at % block.width) + 0.5, block.row + Math.floor(at / block.width) + 0.5];
  return [x + u * columnStep[0] + v * rowStep[0], y + u * columnStep[1] + v * rowStep[1]] as const;
}

/** A point is often put exactly on the ground, so its box stands just above it. */
export function boxOfObject({ x, y, figures }: MapObject): Box {
  return boxAround(figures.length > 0 ? figures.flatMap(extremesOf) : [x, y - 1]);
}

/** By the class of a tile or an object or, failing that, by an object's name or the group of an IntGrid value. */
export function roleOfThing({ className, tile, object }: MarkedThing): Role {
  const role = roleOf(className);
  return role === "unknown" ? roleOf(object?.name ?? tile?.group ?? "") : role;
}

function isMarked({ mark }: MarkedThing): boolean {
  return (mark.is === "solid" || mark.is === "oneWay") && !mark.isGiven;
}
