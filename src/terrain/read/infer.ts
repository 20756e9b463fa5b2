// Reads a map where its file is silent, by the names of its layers and by how they lie.

import { addTo } from "../../core/lists.ts";
import type { Rule } from "../rules.ts";
import type { Layer } from "../tile-map.ts";
import { Candidate, isStructure, roleOf } from "./candidate.ts";
import type { SourceMap } from "./grid-map.ts";
import { markOfLayer } from "./marks.ts";
import { testOf } from "./names.ts";
import { exceptionsOn } from "./refine.ts";
import { collides, type Rulebook, type Verdict } from "./rulebook.ts";
import { shareOf } from "./survey.ts";
import { COLLISION, GROUND, PLATFORM, WALL } from "./words.ts";

export interface Inference {
  /** Each is a list of rules, and the first is the likeliest. */
  readonly readings: readonly Rule[][];
  /** Set unless the first reading is the only plausible one. */
  readonly doubt?: string;
}

/** A layer on which the rules so far make something collide. */
interface Marked {
  readonly layer: Layer;
  readonly verdict: Verdict;
  readonly rule?: Rule;
}

/** Takes the file's marks as they are, and ends the guessing. */
export const AS_MARKED: Rule = { when: "undecided", is: "nothing" };
export const NOTHING_MARKED = "nothing is marked as collision";

/** Two layers are one drawing, made once as art and once for the code, if this share of either lies on the other. */
const SAME_DRAWING = 0.3;
const MAX_READINGS = 6;

const isStructureName = /* @__PURE__ */ testOf({ like: [...WALL, ...GROUND, ...PLATFORM, ...COLLISION] });
const isBrick = /* @__PURE__ */ testOf({ word: ["brick", "ladrillo", "tijolo"] });
const isCoin = /* @__PURE__ */ testOf({ word: ["coin", "moneda", "moeda"] });
const isPlainSensor = /* @__PURE__ */ testOf({ like: ["ladder", "spike", "hazard"] });

export function infer(
  map: SourceMap,
  layers: readonly Layer[],
  rulebook: Rulebook,
  marks: readonly Marked[],
  mayGuess: boolean,
): Inference {
  const scene = new Scene(map, layers, rulebook, marks);
  return mayGuess ? scene.guess() : { readings: [scene.exceptions(scene.whole)] };
}

class Scene {
  /** The layers that the file makes solid as a whole. */
  readonly whole: Candidate[] = [];
  /** Those on which it makes only some things solid. */
  readonly #partly: Candidate[] = [];
  /** Those of which no rule has spoken as a whole. */
  readonly #open: Candidate[] = [];
  readonly #all: Candidate[] = [];
  readonly #layers: readonly Layer[];
  readonly #rulebook: Rulebook;
  readonly #marks: ReadonlyMap<Layer, Marked>;
  readonly #tileSize: number;

  constructor(map: SourceMap, layers: readonly Layer[], rulebook: Rulebook, marks: readonly Marked[]) {
    this.#layers = layers;
    this.#rulebook = rulebook;
    this.#marks = new Map(marks.map((mark) => [mark.layer, mark]));
    this.#tileSize = map.tileHeight ?? 1;
    const byPath = new Map<string, Layer[]>();
    for (const layer of layers) addTo(byPath, `${layer.kind} ${layer.path}`, layer);
    for (const group of byPath.values()) {
      const candidate = new Candidate(group, this.#tileSize);
      const { is, isGiven } = rulebook.judge({ layer: group[0] });
      this.#all.push(candidate);
      if (is === "solid" && !isGiven) this.whole.push(candidate);
      if (is) continue;
      this.#open.push(candidate);
      if (group.some((layer) => this.#marks.get(layer)?.rule?.is === "solid")) this.#partly.push(candidate);
    }
  }

  guess(): Inference {
    const isMarked = this.whole.length > 0;
    const named = isMarked ? [] : this.#findByName();
    const lead = isMarked ? this.whole : named;
    if (lead.length === 0) return this.#guessByLie();

    const isPlain = isMarked || lead[0].role === "collision";
    const { likely, possible } = isPlain ? this.#rivalsOfCollision(lead) : this.#rivalsOfGround(lead);
    const solids = [...lead, ...likely];
    // Only in LDtk is a layer made for its meaning alone. Elsewhere "Platforms" is as often solid.
    const platforms = solids.filter(
      (one) => !this.whole.includes(one) && roleOf(one.layer.name.replace(/colli?[ds]\w*/i, "")) === "platform",
    );
    const ledges = platforms.length < solids.length ? platforms : [];
    const thin = ledges.filter((one) => this.#isThin(one));
    const isLedge = (one: Candidate): boolean => one.form === "intGrid" && thin.includes(one);
    const doubled = this.#partly.filter((one) => !solids.includes(one) && this.#isDrawnOver(one, solids));

    const contested = [...likely, ...possible, ...ledges, ...doubled].filter((one) => !isLedge(one));
    if (!isPlain && this.#partly.length > 0) contested.unshift(...lead);
    if (!isPlain && lead[0].form === "tiles" && lead.some(({ role }) => role !== "wall"))
      contested.push(...lead.slice(1));
    if (!isPlain)
      contested.push(
        ...lead.filter(
          (one) =>
            one.form === "sprites" || this.#pickedOn(one) || this.exceptions([one]).some(({ is }) => is === "sensor"),
        ),
      );
    if (contested.length === 0) return { readings: [this.#reading(solids, thin, [], false)] };

    const objectsInstead = possible.filter((one) => !one.hasCells && lead[0].hasCells);
    return this.#doubt(contested, [
      objectsInstead.length > 0 && this.#reading(objectsInstead),
      this.#reading(solids, thin, doubled),
      this.#reading(solids, thin.length > 0 ? [] : ledges, doubled),
      this.#reading(solids, thin),
      this.#reading([...solids, ...possible], thin, doubled),
      this.#reading(
        solids.filter(({ role }) => role !== "actor"),
        thin,
        doubled,
      ),
      this.#reading(lead, [], doubled),
      this.#partly.length > 0 && [AS_MARKED],
      this.#reading(solids, thin, doubled).filter((rule) => rule.is !== "sensor"),
      ...(isMarked ? [] : solids.map((one) => this.#reading([one]))),
    ]);
  }

  exceptions(solids: readonly Candidate[]): Rule[] {
    return solids.flatMap((one) =>
      exceptionsOn(one, this.#rulebook).map((rule) => ({ ...one.selectorIn(this.#layers), ...rule })),
    );
  }

  /** The layers whose names best say structure. Shapes outrank tiles, which are then their art. */
  #findByName(): Candidate[] {
    const ranks: ((one: Candidate) => unknown)[] = [
      (one) => one.role === "collision" || (one.form === "intGrid" && this.#partly.includes(one) && one.role !== "art"),
      (one) => one.form === "shapes" && (isStructure(one.role) || this.#pickedOn(one)),
      (one) => one.form === "intGrid" && isStructure(one.role),
      (one) => one.form === "tiles" && isStructure(one.role),
      (one) => one.form === "sprites" && isStructure(one.role),
    ];
    for (const [rank, fits] of ranks.entries()) {
      const found = this.#open.filter((one) => fits(one) && one.size > 0 && (rank === 0 || this.#isMissed(one)));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** With no telling name, a map's one layer that could be a side view is taken. */
  #guessByLie(): Inference {
    const hasSolids = this.#partly.length > 0;
    const unnamed = this.#open.filter(({ role }) => role === "main" || role === "unknown" || role === "prop");
    const plausible = unnamed.filter((one) => (one.hasCells ? one.size > 0 : one.plainShapes > 2 && !hasSolids));
    if (hasSolids) {
      const missed = plausible.filter((one) => one.role !== "prop" && this.#isMissed(one) && this.#isSideView(one));
      if (missed.length === 0) return { readings: [this.#reading([], [], [], false)] };
      return this.#doubt(missed, [...this.#ranked(missed).map((one) => this.#reading([one])), [AS_MARKED]]);
    }

    const [only] = plausible;
    const isFromAbove = () => this.#open.some((one) => one.role === "ground" && one.size > 0);
    if (
      plausible.length === 1 &&
      only.role !== "prop" &&
      (only.form === "intGrid" || (this.#isSideView(only) && !isFromAbove()))
    ) {
      return { readings: [this.#reading([only], [], [], false)] };
    }
    const isChosen = [...this.#marks.values()].some(({ verdict, rule }) => verdict.isGiven || (rule && !rule.note));
    if (
      this.#marks.size > 0 &&
      (isChosen || !this.#open.some((one) => one.role !== "art" && one.size > 0 && !this.#marks.has(one.layer)))
    )
      return { readings: [] };
    const ranked = this.#ranked(this.#open.filter((one) => one.size > 0));
    const props = ranked.filter(({ role, form }) => role === "prop" && form === ranked[0].form);
    const readings = [
      props.length > 0 && this.#reading([...new Set([ranked[0], ...props])]),
      ...ranked.map((one) => this.#reading([one])),
    ];
    return {
      ...this.#doubt([], [...readings.slice(0, MAX_READINGS - 1), this.#marks.size > 0 && [AS_MARKED]]),
      doubt: NOTHING_MARKED,
    };
  }

  /** Beside a collision layer, structure that it does not cover may be meant to collide too. */
  #rivalsOfCollision(lead: readonly Candidate[]): Rivals {
    const isCertain = lead.some(({ layer, form }) => markOfLayer(layer) || form === "intGrid");
    const likely = this.#open.filter(
      (one) =>
        !lead.includes(one) &&
        isStructure(one.role) &&
        one.form !== "sprites" &&
        !this.#partly.includes(one) &&
        (one.form !== "tiles" || one.role === "platform" || one.role === "collision" || !isCertain) &&
        this.#isApart(one, lead),
    );
    return { likely, possible: [] };
  }

  /** Beside a layer that is only named as ground or walls, there may be more, or the real collision. */
  #rivalsOfGround(lead: readonly Candidate[]): Rivals {
    const [{ form }] = lead;
    const others = this.#open.filter((one) => !lead.includes(one) && one.role !== "art" && one.size > 0);
    const likely = others.filter((one) =>
      one.role === "prop"
        ? one.form === form
        : isStructure(one.role) && one.hasCells && this.#isApart(one, lead) && this.#isSideView(one),
    );
    if (form === "shapes") {
      // Beside bricks, "coins" are the blocks that hold them.
      const hasBricks = likely.some(({ layer }) => isBrick(layer.name));
      const blocks = others.filter((one) => hasBricks && one.form === form && isCoin(one.layer.name));
      return { likely: [...new Set([...likely, ...blocks])], possible: [] };
    }
    const isFromAbove = others.some((one) => one.role === "ground" && this.#isFloor(one));
    const size = Math.max(...lead.map((one) => one.size));
    const possible = others.filter((one) => {
      if (one.role === "scenery") return isFromAbove && one.hasCells;
      if (one.role !== "main" && one.role !== "unknown") return false;
      if (!one.hasCells) return one.plainShapes > 2 && one.shareOn(lead) > 0.5;
      return (isFromAbove || one.size > size / 4) && this.#isApart(one, lead);
    });
    return { likely, possible };
  }

  /** The likeliest to be the collision first. */
  #ranked(candidates: readonly Candidate[]): Candidate[] {
    const scoreOf = (one: Candidate): number => {
      const byName = isStructure(one.role)
        ? 2
        : ({ main: 2, prop: 1.5, unknown: 1, scenery: 0 }[one.role as string] ?? -4);
      if (!one.hasCells) return byName + (one.plainShapes > 2 ? 1 + Math.min(2, one.plainShapes / 5) : -3);
      const tiles = one.survey.samples.map(({ tile }) => tile);
      const byContents =
        shareOf(tiles, (tile) => isStructure(roleOf(tile?.class ?? ""))) + Number(this.#marks.has(one.layer));
      const byLie = this.#isFloor(one) ? -4 : Number(this.#isSideView(one)) + Math.min(0.9, one.survey.fill * 5);
      const isHidden = !one.layer.visible || one.layer.opacity < 1;
      return byName + byContents + byLie + (isHidden ? 1.5 : 0) + (one.form === "intGrid" ? 3 : 0);
    };
    const scores = new Map(candidates.map((one) => [one, scoreOf(one)]));
    return [...scores].sort(([, a], [, b]) => b - a).map(([one]) => one);
  }

  /** Whether the layer could be structure that the marks on single tiles and objects leave out. */
  #isMissed(one: Candidate): boolean {
    if (this.#isFloor(one)) return false;
    if (this.#partly.length === 0) return true;
    const count = (of: Candidate, test: (verdict: Verdict) => unknown): number =>
      of.survey.count * shareOf(of.survey.samples, (sample) => test(this.#rulebook.judge(sample)));
    const unmarked = count(one, ({ is }) => !is);
    if (one.form === "shapes") return unmarked > one.size / 2;
    // Many tilesets come with shapes on their slopes alone. A property is set on purpose.
    const weight = (of: Candidate): number => (this.#marks.get(of.layer)?.rule?.shaped ? 1 : 4);
    return unmarked > this.#partly.reduce((sum, of) => sum + weight(of) * count(of, collides), 0);
  }

  /** Whether it is walked on from above, or is a backdrop: it fills the map, or the other layers stand on it. */
  #isFloor(one: Candidate): boolean {
    if (!one.hasCells) return false;
    const isGround = one.role === "ground";
    if (one.survey.fill > (isGround || one.role === "unknown" ? 0.8 : 0.95) || (isGround && !one.isUpright))
      return true;
    if (one.role === "wall" || one.role === "platform" || one.survey.fill === 0) return false;
    const later = this.#all.slice(this.#all.indexOf(one) + 1);
    const upon = later.filter(
      (other) =>
        (other.hasCells ? isGround && other.form === one.form : other.role === "actor" || other.plainShapes === 0) &&
        other.survey.count > 0,
    );
    return shareOf(upon, (other) => other.shareOn([one]) > 0.7) > 0.6;
  }

  /** Whether it looks like ground under open air. */
  #isSideView(one: Candidate): boolean {
    if (!one.hasCells || !one.isUpright || this.#isFloor(one)) return false;
    const { samples, fill, covers } = one.survey;
    const step = this.#tileSize;
    const isLevel = shareOf(samples, ({ x, y }) => covers(x + step, y) || covers(x - step, y)) > 0.8;
    return fill > 0.02 && fill < 0.6 && isLevel;
  }

  #isThin({ hasCells, survey }: Candidate): boolean {
    if (!hasCells) return shareOf(survey.boxes, ({ top, bottom }) => bottom - top < this.#tileSize * 0.75) > 0.8;
    return shareOf(survey.samples, ({ x, y }) => survey.covers(x, y + this.#tileSize)) < 0.1;
  }

  #isApart(one: Candidate, lead: readonly Candidate[]): boolean {
    if (one.size === 0 || one.shareOn(lead) >= SAME_DRAWING) return false;
    return !this.#isFloor(one) && lead.every((other) => other.shareOn([one]) < 2 * SAME_DRAWING);
  }

  /** Whether `solids` were drawn over the art whose tiles are marked, and yet leave some of it out. */
  #isDrawnOver(one: Candidate, solids: readonly Candidate[]): boolean {
    if (!one.hasCells) return false;
    const marked = one.survey.samples.filter((sample) => this.#rulebook.judge(sample).is === "solid");
    const share = shareOf(marked, ({ x, y }) => solids.some(({ survey }) => survey.covers(x, y)));
    return share >= SAME_DRAWING && share < 1;
  }

  /** On a layer of all sorts of objects, the selector for those that are called walls or ground. */
  #pickedOn({ role, objects, plainShapes }: Candidate): Rule | undefined {
    if (role === "art" || role === "actor" || role === "collision" || plainShapes > objects.length / 2)
      return undefined;
    const drawn = objects.filter(({ figures, tile }) => figures.length > 0 && !tile);
    for (const key of ["class", "name"] as const) {
      const names = drawn.map((object) => object[key]).filter(isStructureName);
      const isMost = names.length > (isStructure(role) ? drawn.length / 2 : Math.min(2, drawn.length / 2));
      if (isMost && !(isStructure(role) && names.length === drawn.length)) return { [key]: [...new Set(names)] };
    }
    return undefined;
  }

  /** A suggestion restates the file's own collision layers, since only a solid of the user's ends the guessing. */
  #reading(
    solids: readonly Candidate[],
    oneWay: readonly Candidate[] = [],
    off: readonly Candidate[] = [],
    isSuggestion = true,
  ): Rule[] {
    const rule = (one: Candidate, is: Rule["is"]): Rule => ({ ...one.selectorIn(this.#layers), is });
    const hasMarks = this.whole.length + this.#partly.length > 0;
    const sensors = this.#open.filter(
      (one) =>
        (one.role === "ladder" || one.role === "hazard") &&
        !solids.includes(one) &&
        !one.layers.some((layer) => this.#marks.has(layer)) &&
        (!hasMarks || one.form === "intGrid" || isPlainSensor(one.layer.name)) &&
        one.size > 0,
    );
    return [
      ...solids
        .filter((one) => isSuggestion || !this.whole.includes(one))
        .map(
          (one) =>
            ({
              ...one.selectorIn(this.#layers),
              ...(!this.whole.includes(one) && this.#pickedOn(one)),
              is: oneWay.includes(one) ? "oneWay" : "solid",
            }) as Rule,
        ),
      ...this.exceptions(solids.filter((one) => this.whole.includes(one) || !this.#pickedOn(one))),
      ...sensors.map((one) => rule(one, one.role as "ladder" | "hazard")),
      ...off.map((one) => rule(one, "nothing")),
    ];
  }

  #doubt(contested: readonly Candidate[], readings: readonly (Rule[] | false)[]): Inference {
    const names = [...new Set(contested.map(({ layer }) => JSON.stringify(layer.path)))].slice(0, 5).join(", ");
    const distinct = new Map(
      readings.filter((rules) => rules !== false).map((rules) => [JSON.stringify(rules), rules]),
    );
    return {
      readings: [...distinct.values()].slice(0, MAX_READINGS),
      doubt: `${this.whole.length + this.#partly.length > 0 ? "" : `${NOTHING_MARKED}, and `}${names} can be read in more than one way`,
    };
  }
}

/** Layers that the first reading makes solid beside the lead, and those that only a later one does. */
interface Rivals {
  readonly likely: Candidate[];
  readonly possible: Candidate[];
}
