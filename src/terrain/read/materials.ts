// Gives each material its name, its properties and its role.

import { describe, TileweldError } from "../../core/error.ts";
import type { Form, Model } from "../model/model.ts";
import type { MaterialOptions } from "../options.ts";
import type { Material } from "../shape.ts";
import type { Properties, PropertyValue } from "../tile-map.ts";
import { asBoolean, propertyNamed } from "./marks.ts";

/** A material's index, plus one, must fit a cell. */
const MAX_MATERIALS = 65_535;
const DEFAULT_FRICTION = 0.2;

/** A material as a map file states it. */
export interface Stated {
  readonly name: string;
  readonly physical: Physical;
}

type Physical = Pick<MaterialOptions, "friction" | "restitution" | "sensor" | "oneWay">;

export class MaterialTable {
  /** Those that have been used. */
  readonly byName = new Map<string, Material>();
  readonly #all: Material[] = [];
  readonly #model: Model;
  readonly #options: ReadonlyMap<string, MaterialOptions>;
  readonly #known = new Map<string, { index: number; stated: string }>();
  readonly #groups = new Map<string, number>();

  constructor(model: Model, options: ReadonlyMap<string, MaterialOptions>) {
    this.#model = model;
    this.#options = options;
  }

  /**
   * The material that a file states through `properties`, the most specific first. Art that merely collides is all
   * "solid"; a class names the material only where that makes a difference.
   */
  stated(
    properties: readonly Properties[],
    className: string,
    ownName: string | undefined,
    place: () => string,
  ): Stated {
    const find = (name: string): PropertyValue | undefined => {
      for (const set of properties) {
        const value = propertyNamed(set, name);
        if (value !== undefined && value !== "") return value;
      }
      return undefined;
    };
    const sensor = readFlag(find("sensor"), "sensor", place);
    const physical = {
      sensor,
      oneWay: !sensor && readFlag(find("oneway"), "oneWay", place),
      friction: readAmount(find("friction"), "friction", place),
      restitution: readAmount(find("restitution"), "restitution", place),
    };
    const summary = summaryOf(physical);
    const isClassUsed = className !== "" && (summary !== "" || this.#options.has(className));
    return { name: ownName ?? (isClassUsed ? className : summary || "solid"), physical };
  }

  shapeOf(name: string): MaterialOptions["shape"] {
    return this.#options.get(name)?.shape;
  }

  /** The material that an entry with `madeOf` is a shape of. Any other name stands for itself. */
  baseOf(name: string): string {
    return this.#options.get(name)?.madeOf ?? name;
  }

  /** One name stated with two sets of properties makes two materials. The options of that name hold for both. */
  indexOf({ name: givenName, physical }: Stated): number {
    const stated = summaryOf(physical);
    const first = this.#known.get(givenName);
    if (first?.stated === stated) return first.index;

    const name = first ? `${givenName} (${stated || "plain"})` : givenName;
    const options = { ...this.#options.get(givenName), ...this.#options.get(name) };
    const index = this.#known.get(name)?.index ?? this.#add(name, physical, options);
    this.#known.set(name, { index, stated });
    return index;
  }

  use(index: number): void {
    this.byName.set(this.#all[index].name, this.#all[index]);
  }

  #add(name: string, physical: Physical, options: MaterialOptions): number {
    const model = this.#model;
    const index = model.roles.length;
    if (index === MAX_MATERIALS) {
      throw new TileweldError("limit-exceeded", `material ${describe(name)} is past the limit of ${MAX_MATERIALS}`);
    }
    const sensor = options.sensor ?? (!options.oneWay && (options.ladder || physical.sensor === true));
    const oneWay = options.oneWay ?? (!sensor && physical.oneWay === true);
    const friction = options.friction ?? physical.friction ?? DEFAULT_FRICTION;
    const restitution = options.restitution ?? physical.restitution ?? 0;
    const { filter, userData } = options;
    this.#all.push({
      name,
      friction,
      restitution,
      sensor,
      oneWay,
      filter,
      userData,
      ...(options.ladder && { ladder: true }),
      ...(options.hazard && { hazard: true }),
    });

    const form: Form = sensor ? "sensor" : oneWay ? "oneWay" : "solid";
    const bits = filter ? `${filter.categoryBits ?? 1} ${filter.maskBits ?? -1} ${filter.groupIndex ?? 0}` : "1 -1 0";
    const groupName = `${form} ${bits}`;
    const group = sensor ? index : (this.#groups.get(groupName) ?? index);
    if (!sensor) this.#groups.set(groupName, group);
    model.roles.push({ name, form, group });
    model.hasSensors ||= sensor;
    if (form === "solid") {
      model.solidMaterials.push(index);
      model.solidGroups.add(group);
    }
    return index;
  }
}

/** Such as "oneWay friction=0.1". Empty for a plain solid. */
function summaryOf({ sensor, oneWay, friction, restitution }: Physical): string {
  let summary = sensor ? " sensor" : oneWay ? " oneWay" : "";
  if (friction !== undefined) summary += ` friction=${friction}`;
  if (restitution !== undefined) summary += ` restitution=${restitution}`;
  return summary.slice(1);
}

function readFlag(value: PropertyValue | undefined, name: string, place: () => string): boolean {
  const flag = value === undefined ? false : asBoolean(value);
  if (flag !== undefined) return flag;
  throw new TileweldError("invalid-map", `${place()}: property ${name} must be true or false, not ${describe(value)}`);
}

function readAmount(value: PropertyValue | undefined, name: string, place: () => string): number | undefined {
  if (value === undefined) return undefined;
  const amount = typeof value === "string" || typeof value === "number" ? Number(value) : Number.NaN;
  if (Number.isFinite(amount) && amount >= 0) return amount;
  const wanted = "a number such as 0.5, and not negative";
  throw new TileweldError("invalid-map", `${place()}: property ${name} must be ${wanted}, not ${describe(value)}`);
}
