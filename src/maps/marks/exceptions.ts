// Infers what is not solid on a layer that is solid as a whole.

import type { SourceLayer } from "../../terrain/read/grid-map.ts";
import { findProperty, testOf } from "../../terrain/read/names.ts";
import { classOf, type Subject } from "../../terrain/read/rulebook.ts";
import { thingsOn } from "../../terrain/read/things.ts";
import type { Rule } from "../../terrain/rules.ts";
import type { MapObject, Tile } from "../../terrain/tile-map.ts";
import { type Candidate, roleOf } from "./candidate.ts";
import type { Scene } from "./scene.ts";
import { shareOf } from "./survey.ts";
import { COLLIDES, ONE_WAY, PLATFORM, SOLID, TRIGGER } from "./words.ts";

const isPlatform = /* @__PURE__ */ testOf({ like: PLATFORM });
const isTrigger = /* @__PURE__ */ testOf({ like: [...TRIGGER, "player", "enemy", "coin"] });
const isGoal = /* @__PURE__ */ testOf({ word: ["goal", "exit", "finish", "flag"] });
const isStatement = /* @__PURE__ */ testOf({
  word: [...SOLID, ...COLLIDES, ...ONE_WAY, "sensor", "friction", "restitution"],
});

/** Among other solids, what is set apart as a "platform" is one-way. On a collision layer, an exit is a sensor. */
export function exceptionsOn(one: Candidate, scene: Scene): Rule[] {
  if (one.hasCells && !tilesOf(one).some((tile) => isPlatform(classOf(tile)))) return [];
  return pick(one, scene, (own, object) => {
    if (isPlatform(classOf(own))) return { class: classOf(own), is: "oneWay" };
    return isCollision(one, scene) ? triggerRule(object) : undefined;
  });
}

/** Exceptions that are likely but not sure, so that the map is refused. */
export function doubtfulOn(one: Candidate, scene: Scene): Rule[] {
  if (one.form === "intGrid") return doubtfulValues(one, scene);
  if (one.hasCells) return isCollision(one, scene) ? [] : tilesBehindGoals(one, scene);
  // Among plain shapes, one with a name and properties of its own is there for a script.
  const isPlain = one.plainShapes > one.objects.length * 0.75;
  return pick(one, scene, ({ properties }, object) => {
    const trigger = triggerRule(object);
    if (trigger) return isCollision(one, scene) ? undefined : trigger;
    const isScripted = isPlain && object?.name && !object.tile && Object.keys(properties).length > 0;
    return isScripted ? { name: object.name, is: "sensor" } : undefined;
  });
}

function isCollision(one: Candidate, scene: Scene): boolean {
  return one.role === "collision" || scene.whole.includes(one);
}

function tilesOf({ layer }: Candidate): readonly Tile[] {
  return (layer as SourceLayer).describedTiles();
}

function triggerRule(object?: MapObject): Rule | undefined {
  if (!object) return undefined;
  const property = Object.keys(object.properties).find((name) => object.properties[name] === "" && isTrigger(name));
  if (isTrigger(classOf(object))) return { class: classOf(object), is: "sensor" };
  return isTrigger(object.name)
    ? { name: object.name, is: "sensor" }
    : property
      ? { property, is: "sensor" }
      : undefined;
}

/** The rules that `ruleFor` gives, if some solids remain. None may touch a thing that says itself what it is. */
function pick(
  one: Candidate,
  { rulebook, whole }: Scene,
  ruleFor: (own: Tile | MapObject, object?: MapObject) => Rule | undefined,
): Rule[] {
  if (one.picked && !whole.includes(one)) return [];
  const things = one.layers.flatMap(thingsOn).filter(({ object }) => object?.figures.length !== 0);
  const rules = things.map(({ tile, object }) => ruleFor((object ?? tile) as Tile | MapObject, object));
  if (!rules.some(Boolean)) return [];
  const isSolid = (thing: Subject): boolean => rulebook.judge(thing, { is: "solid" }).is === "solid";
  const found = new Map<string, Rule | undefined>();
  let hasOthers = false;
  for (const [at, thing] of things.entries()) {
    const rule = rules[at];
    if (rule) {
      const key = JSON.stringify(rule);
      const isOpen =
        isSolid(thing) && findProperty((thing.object ?? thing.tile)?.properties ?? {}, isStatement) === undefined;
      if (!isOpen || !found.has(key)) found.set(key, isOpen ? { ...one.selector, ...rule } : undefined);
    } else hasOthers ||= isSolid(thing);
  }
  return hasOthers ? [...found.values()].filter((rule) => rule !== undefined) : [];
}

/** Beside a value called a wall, one with no name may be anything, and ground with no air above is seen from above. */
function doubtfulValues(one: Candidate, scene: Scene): Rule[] {
  const roles = tilesOf(one).map((tile) => (tile.class ? roleOf(tile.class) : "unnamed"));
  if (!roles.includes("wall") || !(roles.includes("unnamed") || roles.includes("ground"))) return [];
  const { samples, covers } = one.survey;
  const step = (one.layer as SourceLayer).lattice.rowStep[1];
  if (!samples.some(({ tile }) => roleOf(tile?.class ?? "") === "wall")) return [];
  return pick(one, scene, (own) => {
    const cells = samples.filter(({ tile }) => tile?.id === own.id);
    const isFloor = roleOf(own.class) === "ground" && shareOf(cells, ({ x, y }) => covers(x, y - step)) > 0.98;
    return isFloor || !own.class ? { value: own.class || (own.id as number), is: "nothing" } : undefined;
  });
}

/** Rare tiles behind a goal, and below it, are likely its picture: a door, or a flag's pole. */
function tilesBehindGoals(one: Candidate, { all }: Scene): Rule[] {
  const { samples, tileAt } = one.survey;
  const step = (one.layer as SourceLayer).lattice.rowStep[1];
  const isRare = (tile?: Tile): tile is Tile =>
    !!tile && shareOf(samples, (sample) => sample.tile?.value === tile.value) < 0.03;
  const found = new Set<Tile>();
  for (const goal of all.filter(({ hasCells, layer }) => !hasCells && isGoal(layer.name))) {
    for (const { x, y } of goal.survey.samples) {
      for (let down = y, tile = tileAt(x, y); step > 0 && isRare(tile); down += step, tile = tileAt(x, down))
        found.add(tile);
    }
  }
  return [...found].map(({ tileset, id }) => ({
    ...one.selector,
    ...(tileset && { tileset }),
    tiles: id,
    is: "nothing",
  }));
}
