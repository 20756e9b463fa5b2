// Turns TMX, TSX and TX files into the records of Tiled's JSON format, so that one reader serves both.

import { parseXml, type XmlElement, type XmlNode } from "@rgrove/parse-xml";
import { type FileRecord, invalidMap, reasonOf } from "../fields.ts";
import { checkDepth, checkTagCount } from "../limits.ts";

type Draft = Record<string, unknown>;

export function recordOfXml(text: string, file: string): FileRecord {
  checkTagCount(text, file);
  let root: XmlElement;
  try {
    // The parser's own handling of CRLF takes quadratic time.
    root = parseXml(text.replace(/\r\n?/g, "\n")).root as XmlElement;
  } catch (cause) {
    if (/^<(!doctype html|html|head|body|meta|script)\b/i.test(text))
      throw invalidMap(file, "this is a web page, not a map file", cause);
    throw invalidMap(file, `the XML is cut off or damaged: ${reasonOf(cause)}`, cause);
  }
  const record = recordOf(root, file, 0);
  record.type = root.name.toLowerCase();
  return record;
}

/** An element's attributes, with its children added under their JSON names. */
function recordOf(element: XmlElement, file: string, depth: number): Draft {
  checkDepth(depth, file);
  const record: Draft = element.attributes;
  for (const child of element.children) {
    if (!isElement(child)) continue;
    const { attributes } = child;
    const name = child.name.toLowerCase();
    switch (name) {
      case "properties":
        record.properties = propertiesIn(child, file, depth + 1);
        break;
      case "layer":
      case "group":
      case "objectgroup": {
        const layer = recordOf(child, file, depth + 1);
        layer.type = name === "layer" ? "tilelayer" : name;
        if (isNamed(element, "tile")) record.objectgroup = layer;
        else append(record, "layers", layer);
        break;
      }
      case "tileset":
      case "tile":
      case "object":
        if (isNamed(element, "template")) record[name] = recordOf(child, file, depth + 1);
        else append(record, `${name}s`, recordOf(child, file, depth + 1));
        break;
      case "objecttype":
        append(record, "objecttypes", { name: attributes.name, properties: propertiesIn(child, file, depth + 1) });
        break;
      case "data":
        record.encoding = attributes.encoding;
        record.compression = attributes.compression;
        addCells(record, child);
        break;
      case "image":
        record.image = attributes.source ?? "";
        record.imagewidth = attributes.width;
        record.imageheight = attributes.height;
        break;
      case "polygon":
      case "polyline":
        record[name] = (attributes.points?.replace(/,\s+/g, ",").match(/\S+/g) ?? []).map(pointOf);
        break;
      case "ellipse":
      case "capsule":
      case "point":
      case "animation":
        record[name] = true;
        break;
      case "tileoffset":
      case "grid":
      case "text":
        record[name] = attributes;
        break;
    }
  }
  return record;
}

function addCells(layer: Draft, data: XmlElement): void {
  const chunks = childrenNamed(data, "chunk");
  if (chunks.length === 0) layer.data = cellTextIn(data);
  else layer.chunks = chunks.map((chunk) => ({ ...chunk.attributes, data: cellTextIn(chunk) }));
}

/** Old maps have an element for each cell, which become CSV. Undefined if there are no cells. */
function cellTextIn(data: XmlElement): string | undefined {
  const tiles = childrenNamed(data, "tile");
  return (tiles.length > 0 ? tiles.map((tile) => tile.attributes.gid ?? 0).join() : data.text.trim()) || undefined;
}

function pointOf(pair: string): Draft {
  const comma = pair.indexOf(",");
  return comma < 0 ? { x: pair } : { x: pair.slice(0, comma), y: pair.slice(comma + 1) };
}

function propertiesIn(element: XmlElement, file: string, depth: number): { name: string; value: unknown }[] {
  return childrenNamed(element, "property").map((property) => ({
    name: property.attributes.name ?? "",
    value: typedValue(property, file, depth),
  }));
}

function typedValue(element: XmlElement, file: string, depth: number): unknown {
  checkDepth(depth, file);
  const { type, value = element.attributes.default ?? element.text } = element.attributes;
  switch (type?.toLowerCase()) {
    case "bool":
      return !/^\s*(false|no|0|)\s*$/i.test(value);
    case "int":
    case "float":
    case "object":
      return Number.isFinite(Number(value)) ? Number(value) : value;
    case "class": {
      const members = childrenNamed(element, "properties").flatMap((list) => propertiesIn(list, file, depth + 1));
      return Object.fromEntries(members.map(({ name, value }) => [name, value]));
    }
    case "list":
      return childrenNamed(element, "item").map((item) => ({ value: typedValue(item, file, depth + 1) }));
    default:
      return value;
  }
}

function append(record: Draft, key: string, item: Draft): void {
  const list = record[key];
  if (Array.isArray(list)) list.push(item);
  else record[key] = [item];
}

function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => isNamed(child, name));
}

function isNamed(node: XmlNode, name: string): node is XmlElement {
  return isElement(node) && node.name.toLowerCase() === name;
}

function isElement(node: XmlNode): node is XmlElement {
  return node.type === "element";
}
