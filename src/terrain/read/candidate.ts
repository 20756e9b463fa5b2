// A layer as inference sees it: what its name suggests, and how it lies.

import type { Rule } from "../rules.ts";
import type { Layer, MapObject } from "../tile-map.ts";
import type { SourceLayer } from "./grid-map.ts";
import { testOf } from "./names.ts";
import { layersNamed } from "./rulebook.ts";
import { type Survey, shareOf, survey } from "./survey.ts";
import { hasObjects } from "./things.ts";
import * as words from "./words.ts";

/** The first that matches a layer's path is its role. "scenery" stands in the way only in a map seen from above. */
function rolesByName() {
  const collision = [...words.COLLISION, ...words.SOLID, ...words.COLLIDES];
  return [
    ["hazard", testOf({ word: words.HAZARD, like: ["lava"] })],
    ["ladder", testOf({ word: [...words.LADDER, "climbable"] })],
    ["actor", testOf({ word: [...words.ACTOR.filter((word) => word !== "player"), ...words.TRIGGER] })],
    ["collision", testOf({ word: collision })],
    ["main", testOf({ like: words.MAIN })],
    ["art", testOf({ word: words.ART })],
    ["actor", testOf({ word: ["player"] })],
    ["platform", testOf({ word: words.PLATFORM })],
    ["wall", testOf({ word: words.WALL })],
    ["ground", testOf({ word: words.GROUND })],
    ["prop", testOf({ word: words.PROP })],
    ["scenery", testOf({ word: [...words.WATER, "tree", "arbol", "arvore", "arbre", "baum*"] })],
    ["main", testOf({ word: words.MAIN })],
  ] as const;
}

export type Role = ReturnType<typeof rolesByName>[number][0] | "unknown";

let roles: ReturnType<typeof rolesByName> | undefined;

export function roleOf(name: string): Role {
  roles ??= rolesByName();
  return roles.find(([, test]) => test(name))?.[0] ?? "unknown";
}

export function isStructure(role: Role): boolean {
  return role === "wall" || role === "ground" || role === "platform" || role === "collision";
}

export class Candidate {
  /** The same layer in each level. */
  readonly layers: readonly Layer[];
  readonly layer: Layer;
  readonly role: Role;
  readonly objects: readonly MapObject[];
  /** "shapes" are drawn only to be used by code. "sprites" are tile objects. */
  readonly form: "intGrid" | "tiles" | "shapes" | "sprites";
  readonly #margin: number;
  #survey?: Survey;

  constructor(layers: readonly Layer[], tileSize: number) {
    const [layer] = layers;
    this.layers = layers;
    this.layer = layer;
    const isArt = layer.parallax || layer.kind === "autoTiles";
    this.role = isArt ? "art" : layer.kind === "entities" ? "actor" : roleOf(layer.path);
    this.objects = layers.filter(hasObjects).flatMap(({ objects }) => objects);
    if (hasObjects(layer)) this.form = shareOf(this.objects, ({ tile }) => tile) > 0.5 ? "sprites" : "shapes";
    else this.form = layer.kind === "intGrid" ? "intGrid" : "tiles";
    this.#margin = tileSize / 2 + 1;
  }

  /** Decodes the layer's cells, so it is asked for last. */
  get survey(): Survey {
    this.#survey ??= survey(this.layers, this.#margin);
    return this.#survey;
  }

  get hasCells(): boolean {
    return !hasObjects(this.layer);
  }

  /** Its tiles, or its objects that have a shape. */
  get size(): number {
    return this.hasCells ? this.survey.count : this.survey.boxes.length;
  }

  /** The shapes without a name or a class. A level's outline is usually drawn so. */
  get plainShapes(): number {
    return this.objects.filter((object) => object.figures.length > 0 && !(object.tile || object.name || object.class))
      .length;
  }

  get isUpright(): boolean {
    const { columnStep, rowStep, stagger } = (this.layer as SourceLayer).lattice;
    return !(columnStep[1] || rowStep[0] || stagger);
  }

  /** The share of this layer that lies on `others`. */
  shareOn(others: readonly Candidate[]): number {
    return shareOf(this.survey.samples, ({ x, y }) => others.some((other) => other.survey.covers(x, y)));
  }

  /** The shortest selectors that pick this layer alone among `all`. */
  selectorIn(all: readonly Layer[]): Rule {
    const { path } = this.layer;
    const named = layersNamed(all, path);
    const layer = named.some((other) => other.path !== path) ? `/${path}` : path;
    const hasNamesake = named.some((other) => other.path === path && !this.layers.includes(other));
    return hasNamesake ? { layer, kind: this.hasCells ? "tiles" : "objects" } : { layer };
  }
}
