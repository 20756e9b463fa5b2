import { type Fields, isRecord } from "../fields.ts";
import { checkDepth } from "../limits.ts";

/** The keys under which a tileset's `source` or an object's `template` can be found. */
const BRANCHES = ["tilesets", "tileset", "layers", "objects", "object", "objectgroup"];

/** The tilesets and templates that a map, tileset or template refers to. Faults are left for the reader to name. */
export function tiledReferences(document: Fields): Set<string> {
  const references = new Set<string>();
  const visit = (value: unknown, depth: number): void => {
    if (Array.isArray(value)) {
      for (const item of value) if (isRecord(item)) visit(item, depth);
    } else if (isRecord(value)) {
      checkDepth(depth, document.file);
      const reference = value.template || value.source;
      if (reference && typeof reference === "string") references.add(reference);
      for (const key of BRANCHES) if (value[key] !== undefined) visit(value[key], depth + 1);
      if (isRecord(value.tiles) || Array.isArray(value.tiles)) visit(Object.values(value.tiles), depth + 1);
    }
  };
  visit(document.record, 0);
  return references;
}
