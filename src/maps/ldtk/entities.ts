import type { Lattice } from "../../geometry/lattice.ts";
import type { MapObject, ObjectLayer, Properties, PropertyValue } from "../../rules/tile-map.ts";
import { Fields, isRecord } from "../fields.ts";
import { copyValue, NO_PROPERTIES } from "../properties.ts";
import { squareLattice } from "../tile-layer.ts";
import { byUid, type Instance, layerOf, originOf, pairOf } from "./instance.ts";

/** Entities stand by their place in the layer: their `__worldX` is null or stale in a linear layout. */
export function readEntities(instances: readonly Instance[], definitions: Fields): ObjectLayer[] {
  const entities = byUid(definitions, "entities", "entity");
  return instances.map((instance) => {
    const layer = layerOf(instance, "entities");
    const lattice = squareLattice(...originOf(instance), instance.fields.numberOr("__gridSize", 16));
    const objects = instance.fields.children("entityInstances", "entity").map((entity, index): MapObject => {
      // Before LDtk 1.0 an entity had no iid.
      const id = entity.string("iid") || `${layer.level}#${layer.name}#${index}`;
      return entityAt(id, pairOf(entity, "px"), lattice, entity, entities.get(entity.record.defUid));
    });
    return Object.assign(layer, { objects });
  });
}

/** The fields of an entity or a level. An entity's Points are cells of its layer's `lattice`. */
export function readFieldValues(owner: Fields, lattice?: Lattice): Properties {
  // The simplified export has the values by name.
  const named = Object.entries(owner.child("customFields").record);
  for (const field of owner.children("fieldInstances", "field"))
    named.push([field.string("__identifier"), field.record.__value]);
  if (named.length === 0) return NO_PROPERTIES;
  const properties: Record<string, PropertyValue> = Object.create(null);
  for (const [name, value] of named) properties[name] = copyValue(value, owner.file);
  if (lattice) for (const value of Object.values(properties).flat()) placeIfPoint(value, lattice);
  return properties;
}

/**
 * A Point is a cell `{ cx, cy }`. It gets `x` and `y`: the centre of that cell, where the editor shows it, in map pixels.
 * They are not enumerable, so that the value still equals the file's.
 */
function placeIfPoint(value: unknown, { x, y, columnStep: [size] }: Lattice): void {
  if (!isRecord(value) || typeof value.cx !== "number" || typeof value.cy !== "number") return;
  Object.defineProperties(value, {
    x: { value: x + (value.cx + 0.5) * size },
    y: { value: y + (value.cy + 0.5) * size },
  });
}

/** `pixel` is in the layer. Old files keep an entity's size, pivot and tags only in its definition. */
export function entityAt(
  id: string,
  pixel: readonly [x: number, y: number],
  lattice: Lattice,
  entity: Fields,
  definition = new Fields({}, entity.file),
): MapObject {
  const [x, y] = [lattice.x + pixel[0], lattice.y + pixel[1]];
  const width = entity.number("width", definition.number("width", 0));
  const height = entity.number("height", definition.number("height", 0));
  const [pivotX, pivotY] = entity.has("__pivot")
    ? pairOf(entity, "__pivot")
    : [definition.number("pivotX", 0), definition.number("pivotY", 0)];
  const [left, top] = [x - pivotX * width, y - pivotY * height];
  const [right, bottom] = [left + width, top + height];
  return {
    id,
    name: "",
    class: entity.string("__identifier"),
    properties: readFieldValues(entity, lattice),
    tags: (entity.has("__tags") ? entity.list("__tags") : definition.list("tags")).map(String),
    x,
    y,
    width,
    height,
    rotation: 0,
    visible: true,
    figures: [{ type: "polygon", points: [left, top, right, top, right, bottom, left, bottom] }],
  };
}
