// The baked format. Users store these files: add fields freely, but change a meaning only with a new format number.

import type { Ground, Material, ObjectInfo, Properties, Shape, Terrain, WorldLevel, WorldObject } from "../index.ts";

const FORMAT = 1;
/** Characters. The whole file may be longer than a string can be. */
const PART_LENGTH = 2 ** 18;

interface Baked {
  /** The map's file name without its folders, so that every machine bakes the same bytes. */
  readonly source: string;
  /** The map's own. */
  readonly properties: Properties;
  readonly terrain: Terrain;
  readonly shapes: readonly Shape[];
  readonly platforms: readonly Ground[];
}

/** The JSON text in parts. With `lineBreak` "\n", each item of a list has a line, for small diffs. */
export function* bake(
  { source, properties, terrain, shapes, platforms }: Baked,
  lineBreak: "\n" | "",
): Generator<string> {
  const { pixelsPerMeter, yAxis, tileWidth, tileHeight } = terrain;
  const { x, y, width, height } = terrain.bounds();
  const heading = {
    format: FORMAT,
    source,
    units: { pixelsPerMeter, yAxis, tileWidth, tileHeight },
    bounds: { x, y, width, height },
    properties,
  };
  let text = `{${lineBreak}`;
  for (const [key, value] of Object.entries(heading)) text += `"${key}":${JSON.stringify(value)},${lineBreak}`;

  function* addList<Item>(open: string, items: Iterable<Item>, write: (item: Item) => string, close: string) {
    text += open;
    let separator = lineBreak as string;
    for (const item of items) {
      text += separator + write(item);
      separator = `,${lineBreak}`;
      if (text.length < PART_LENGTH) continue;
      yield text;
      text = "";
    }
    text += lineBreak + close + lineBreak;
  }

  yield* addList('"materials":{', terrain.materials.values(), materialJson, "},");
  yield* addList('"shapes":[', shapes, shapeJson, "],");
  yield* addList('"platforms":[', platforms, platformJson, "],");
  yield* addList('"levels":[', terrain.levels, levelJson, "],");
  yield* addList('"entities":[', terrain.findObjects(), entityJson, "]");
  yield `${text}}\n`;
}

function materialJson(material: Material): string {
  const { name, friction, restitution, sensor, oneWay, ladder, hazard, filter, userData } = material;
  const fields = { friction, restitution, sensor, oneWay, ladder, hazard, filter, userData };
  return `${JSON.stringify(name)}:${JSON.stringify(fields)}`;
}

/** Fields are named one by one, so that a new field of the library's shapes does not slip into the format. */
function shapeJson(shape: Shape): string {
  const { type, material } = shape;
  const object = shape.object && objectFields(shape.object);
  switch (type) {
    case "box": {
      const { x, y, width, height } = shape;
      return JSON.stringify({ type, material, x, y, width, height, object });
    }
    case "polygon":
      return JSON.stringify({ type, material, points: shape.points, object });
    case "circle":
      return JSON.stringify({ type, material, x: shape.x, y: shape.y, radius: shape.radius, object });
    case "chain": {
      const { points, loop, before, after } = shape;
      return JSON.stringify({ type, material, points, loop, before, after });
    }
  }
}

function platformJson({ left, right, y, leftEnd, rightEnd, points }: Ground): string {
  return JSON.stringify({ left, right, y, leftEnd, rightEnd, points });
}

function levelJson({ name, x, y, width, height, properties }: WorldLevel): string {
  return JSON.stringify({ name, x, y, width, height, properties });
}

function entityJson(object: WorldObject): string {
  const { layer, level, x, y, width, height, anchor, rotation, points } = object;
  return JSON.stringify({ ...objectFields(object), layer, level, x, y, width, height, anchor, rotation, points });
}

function objectFields(object: ObjectInfo): ObjectInfo {
  return { id: object.id, name: object.name, class: object.class, properties: object.properties };
}
