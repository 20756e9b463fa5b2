// Turns TMX, TSX and TX files into the records of Tiled's JSON format, so that one reader serves both.

import { parseXml, type XmlElement, type XmlNode, XmlText } from "@rgrove/parse-xml";
import { asBoolean } from "../../terrain/read/marks.ts";
import { type FileRecord, invalidMap, reasonOf } from "../fields.ts";
import { checkDepth, checkTagCount } from "../limits.ts";

type Draft = Record<string, unknown>;

/** Cell data is most of a map. It is taken out before the XML parser, which would check it letter by letter. */
const CELL_TEXT = /(<(?:data|chunk)\b[^<>]*>)([\w\s,+/=]{64}[\w\s,+/=]*)(?=<\/)/g;
/** Old maps have an element for each cell. Written as CSV, they are taken out too. */
const CELL_ELEMENT = /<tile(?: gid="(\d+)")? ?\/>/g;
/** Stands in place of such text, before its index in `cellTexts`. */
const TAKEN_OUT = "\x7f";

interface Source {
  readonly file: string;
  readonly cellTexts: readonly string[];
}

export function recordOfXml(text: string, file: string): FileRecord {
  const cellTexts: string[] = [];
  const takeOut = (_: string, tag: string, cells: string) => tag + TAKEN_OUT + (cellTexts.push(cells) - 1);
  const asCsv = () => (text.includes("<data>") ? text.replace(CELL_ELEMENT, "0$1,") : text);
  const markup = text.includes("<![CDATA[") ? text : asCsv().replace(CELL_TEXT, takeOut);
  let root: XmlElement;
  try {
    root = rootOf(markup, file);
  } catch {
    // Only the whole text gives the right line number.
    root = rootOf(text, file);
  }
  const record = recordOf(root, { file, cellTexts }, 0);
  record.type = root.name.toLowerCase();
  return record;
}

function rootOf(text: string, file: string): XmlElement {
  checkTagCount(text, file);
  try {
    // The parser's own handling of CRLF takes quadratic time.
    return parseXml(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).root as XmlElement;
  } catch (cause) {
    if (/^<(!doctype html|html|head|body|meta|script)\b/i.test(text))
      throw invalidMap(file, "this is a web page, not a map file", cause);
    throw invalidMap(file, `the XML is cut off or damaged: ${reasonOf(cause)}`, cause);
  }
}

/** An element's attributes, with its children added under their JSON names. */
function recordOf(element: XmlElement, source: Source, depth: number): Draft {
  checkDepth(depth, source.file);
  const record: Draft = element.attributes;
  for (const child of element.children) {
    if (!isElement(child)) continue;
    const { attributes } = child;
    const name = child.name.toLowerCase();
    switch (name) {
      case "properties":
        record.properties = propertiesIn(child, source.file, depth + 1);
        break;
      case "layer":
      case "group":
      case "objectgroup": {
        const layer = recordOf(child, source, depth + 1);
        layer.type = name === "layer" ? "tilelayer" : name;
        if (isNamed(element, "tile")) record.objectgroup = layer;
        else append(record, "layers", layer);
        break;
      }
      case "tileset":
      case "tile":
      case "object":
        if (isNamed(element, "template")) record[name] = recordOf(child, source, depth + 1);
        else append(record, `${name}s`, recordOf(child, source, depth + 1));
        break;
      case "data":
        record.encoding = attributes.encoding;
        record.compression = attributes.compression;
        addCells(record, child, source);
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

function addCells(layer: Draft, data: XmlElement, source: Source): void {
  const chunks = childrenNamed(data, "chunk");
  if (chunks.length === 0) layer.data = cellTextIn(data, source);
  else layer.chunks = chunks.map((chunk) => ({ ...chunk.attributes, data: cellTextIn(chunk, source) }));
}

/** Undefined if there is none. */
function cellTextIn({ children }: XmlElement, { cellTexts }: Source): string | undefined {
  let cells = "";
  for (const child of children) {
    if (isNamed(child, "tile")) cells += `${child.attributes.gid ?? 0},`;
    else if (child instanceof XmlText) {
      cells += (child.text[0] === TAKEN_OUT && cellTexts[Number(child.text.slice(1))]) || child.text;
    }
  }
  return cells.trim() || undefined;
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
  const { type, value = element.text } = element.attributes;
  switch (type?.toLowerCase()) {
    case "bool":
      return asBoolean(value) ?? value.trim() !== "";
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
