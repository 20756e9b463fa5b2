// Applies rules to layers, and to the tiles, objects and shapes on them.

import { isString, type Rule } from "../rules.ts";
import type { Figure, Layer, MapObject, Properties, PropertyValue, Tile } from "../tile-map.ts";
import { conventions } from "./conventions.ts";
import { asBoolean, findProperty, fold, isPlain, type NameTest, testOf } from "./names.ts";

/** What the rules have made of something. `is` is absent while no rule has said. */
export interface Verdict extends Pick<Rule, "is" | "hazard" | "shape" | "material"> {
  /** The rule that gave `is`. */
  readonly rule?: Rule;
  /** Set if that rule is not a built-in one. */
  readonly isGiven?: boolean;
  /** Rules before this index leave alone whatever lies inside. */
  readonly from?: number;
}

/** A layer, or a tile or object on it, or one of a tile's shapes. */
export interface Subject {
  readonly layer: Layer;
  readonly tile?: Tile;
  readonly object?: MapObject;
  readonly figure?: Figure;
}

type Test = (subject: Subject, own: Described) => boolean;
type Described = Pick<Figure, "class" | "properties">;

interface CompiledRule {
  readonly rule: Rule;
  /** "layer": it speaks of whole layers. "thing": of tiles and objects. "any": of whatever has the class or property. */
  readonly level: "layer" | "thing" | "any";
  readonly test: Test;
}

/** Properties that old maps, and some engines, use in place of a class. */
const isClassProperty = /* @__PURE__ */ testOf(["type", "kind", "class", "collision", "collisionType"]);

let builtIn: CompiledRule[] | undefined;

export class Rulebook {
  /** The given rules that have matched something. */
  readonly matched = new Set<Rule>();
  readonly #builtIn: readonly CompiledRule[];
  readonly #all: readonly CompiledRule[];
  /** For each layer, the indexes of the rules that may match on it. */
  readonly #onLayer = new Map<Layer, number[]>();
  readonly #layerTests: ((layer: Layer) => boolean)[];

  /** `layers` are all that it will be asked about. */
  constructor(given: readonly Rule[], layers: readonly Layer[]) {
    builtIn ??= conventions().map(compile);
    this.#builtIn = builtIn;
    this.#all = [...builtIn, ...given.map(compile)];
    this.#layerTests = this.#all.map(({ rule }) => layerTestOf(rule, layers));
  }

  /** Starts from `outer`, the verdict on the layer or tile that holds the subject. */
  judge(subject: Subject, outer: Verdict = {}): Verdict {
    const { layer, tile, object, figure } = subject;
    const own: Described = figure ?? object ?? tile ?? layer;
    const isLayer = own === layer;
    let verdict: Verdict = isLayer && layer.collides ? { is: "solid" } : withdrawn(outer, own);
    for (const index of this.#rulesOn(layer)) {
      const { rule, level, test } = this.#all[index];
      const isInReach = level === "any" || (isLayer ? level === "layer" : level === "thing" && !figure);
      if (!isInReach || index < (outer.from ?? 0)) continue;
      if (rule.when && (rule.when === "undecided" ? verdict.is : collides(verdict) !== (rule.when === "colliding")))
        continue;
      if (!test(subject, own)) continue;
      const isGiven = index >= this.#builtIn.length;
      // Naming a material takes back an earlier rule that made this very thing nothing.
      if (rule.material && !collides(verdict) && verdict.isGiven && verdict.rule !== outer.rule) verdict = outer;
      if (isGiven && (rule.is || isLayer || collides(verdict))) this.matched.add(rule);
      if (!isGiven && !mayOverride(rule, verdict)) continue;
      const { is, hazard = verdict.hazard, shape = verdict.shape, material = verdict.material } = rule;
      const isFinal = is === "nothing" || (isGiven && !isLayer);
      const from = isFinal ? Math.max(index, this.#builtIn.length) : 0;
      verdict = { ...verdict, hazard, shape, material, ...(is && { is, rule, isGiven, from }) };
    }
    return verdict;
  }

  /** Whether a given rule picks tiles on this layer that the file need not describe. */
  picksPlainTiles(layer: Layer, { from = 0 }: Verdict): boolean {
    return this.#rulesOn(layer).some((index) => {
      const { rule, level } = this.#all[index];
      return index >= Math.max(from, this.#builtIn.length) && level === "thing" && collides(rule);
    });
  }

  #rulesOn(layer: Layer): number[] {
    let indexes = this.#onLayer.get(layer);
    if (!indexes) {
      indexes = this.#layerTests.flatMap((test, index) => (test(layer) ? index : []));
      this.#onLayer.set(layer, indexes);
    }
    return indexes;
  }
}

export function collides({ is }: Verdict): boolean {
  return is !== undefined && is !== "nothing";
}

/** The layers that a name stands for. Letter case and separators count only if that leaves a match. */
export function layersNamed(layers: readonly Layer[], wanted: string): Layer[] {
  for (const spell of [(path: string) => path, (path: string) => path.split("/").map(fold).join("/")]) {
    const part = `/${spell(wanted)}/`;
    const found = layers.filter(({ path }) => `/${spell(path)}/`.includes(part) || `//${spell(path)}/` === part);
    // The art that LDtk draws for an IntGrid may have its name.
    const drawn = found.filter(({ kind }) => kind !== "autoTiles");
    if (found.length > 0) return drawn.length > 0 ? drawn : found;
  }
  return [];
}

/** A built-in rule may take a tile out of a layer that the user made a sensor or one-way, but not change its form. */
function mayOverride({ is }: Rule, verdict: Verdict): boolean {
  if (is === "solid") return !collides(verdict);
  return !verdict.isGiven || verdict.is === "solid" || is === "nothing" || is === undefined;
}

/** `oneWay: false` on a tile takes back `oneWay: true` on its layer. */
function withdrawn(outer: Verdict, { properties = {} }: Described): Verdict {
  const names = collides(outer) && outer.rule?.equals === true && outer.rule.property;
  return names && asBoolean(findProperty(properties, testOf(names))) === false ? { ...outer, is: "solid" } : outer;
}

function layerTestOf({ layer: names, kind }: Rule, layers: readonly Layer[]): (layer: Layer) => boolean {
  const named =
    names !== undefined && isPlain(names) && new Set([names].flat().flatMap((name) => layersNamed(layers, name)));
  const test = names !== undefined && testOf(names);
  return (layer) => {
    if (kind && kind !== layer.kind && kind !== ("objects" in layer ? "objects" : "tiles")) return false;
    if (!test) return true;
    if (named) return named.has(layer);
    return layer.kind !== "autoTiles" && layer.path.split("/").some(test);
  };
}

function compile(rule: Rule): CompiledRule {
  const { name, tileset, group, tag, tiles, value, shaped, property } = rule;
  const tests: Test[] = [];
  const add = (names: Rule["class"], has: (subject: Subject, test: NameTest, own: Described) => boolean): void => {
    if (names === undefined) return;
    const test = testOf(names);
    tests.push((subject, own) => has(subject, test, own));
  };
  if (shaped !== undefined) tests.push(({ tile }) => tile !== undefined && tile.figures.length > 0 === shaped);
  add(name, ({ object }, test) => !!object?.name && test(object.name));
  add(tileset, ({ tile }, test) => !!tile && test(tile.tileset));
  add(group, ({ tile }, test) => !!tile?.group && test(tile.group));
  add(tag, ({ tile, object }, test) => !!(object?.tags ?? tile?.tags)?.some(test));
  if (tiles !== undefined) {
    const ranges = `${tiles === "*" ? "0-Infinity" : tiles}`.split(",").map((range) => range.split("-").map(Number));
    tests.push(({ tile }) => !!tile && ranges.some(([first, last = first]) => first <= tile.id && tile.id <= last));
  }
  if (value !== undefined) {
    const test = testOf([value].flat().map(String));
    tests.push(({ tile }) => tile?.material !== undefined && (test(`${tile.id}`) || test(tile.material)));
  }
  const isThing = tests.length > 0 || rule.when === "undecided";
  add(rule.class, (_, test, own) => hasClass(own, test));
  add(property, (_, test, { properties = {} }) => hasProperty(properties, test, rule.equals));
  const level = isThing ? "thing" : tests.length > 0 ? "any" : "layer";
  return { rule, level, test: (subject, own) => tests.every((test) => test(subject, own)) };
}

function hasClass({ class: name, properties = {} }: Described, test: NameTest): boolean {
  if (name) return test(name);
  const stated = findProperty(properties, isClassProperty);
  return isString(stated) && test(stated);
}

function hasProperty(properties: Properties, test: NameTest, wanted: Rule["equals"]): boolean {
  for (const name in properties) if (test(name) && isAsWanted(properties[name], wanted)) return true;
  return false;
}

function isAsWanted(value: PropertyValue, wanted: Rule["equals"]): boolean {
  if (wanted === undefined) return asBoolean(value) !== false;
  if (typeof wanted === "boolean") return asBoolean(value) === wanted;
  if (typeof value === "object") return false;
  return typeof wanted === "number" ? value !== "" && Number(value) === wanted : fold(`${value}`) === fold(wanted);
}
