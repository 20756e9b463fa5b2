// Decides which layers of a map collide.

import { describe, TileweldError } from "../../core/error.ts";
import { addTo } from "../../core/lists.ts";
import type { Settings } from "../options.ts";
import type { ChosenLayer } from "../report.ts";
import type { Layer, MapObject, ObjectLayer, Tile } from "../tile-map.ts";
import type { SourceLayer, SourceMap } from "./grid-map.ts";
import { markOfLayer, markOfProperties } from "./marks.ts";

export interface Choice<Chosen extends Layer = Layer> {
  readonly layer: Chosen;
  readonly markedBy: ChosenLayer["markedBy"];
}

export interface Choices {
  readonly tiles: Choice<SourceLayer>[];
  readonly objects: Choice<ObjectLayer>[];
  /** Every layer in the chosen levels. */
  readonly candidates: readonly Layer[];
  readonly otherPlanes: string[];
}

export function chooseLayers(map: SourceMap, settings: Settings): Choices {
  const { layers: candidates, otherPlanes } = chooseLevels(map, settings);
  const named = settings.layers && new Set(settings.layers.flatMap((name) => layersNamed(map, candidates, name)));
  const inLevels = new Set(candidates);
  const choose = <Chosen extends Layer>(layers: readonly Chosen[], hasMarks: (layer: Chosen) => boolean) =>
    layers.flatMap((layer): Choice<Chosen>[] => {
      if (!inLevels.has(layer)) return [];
      if (named) return named.has(layer) ? [{ layer, markedBy: "option" }] : [];
      const mark = markOfLayer(layer);
      return (mark ?? hasMarks(layer)) ? [{ layer, markedBy: mark ? "layer" : "contents" }] : [];
    });

  const tiles = choose(map.tileLayers, (layer) => tilesUsedOn(layer).some(markOfTile));
  const objects = choose(map.objectLayers, (layer) => layer.objects.some((object) => markOfObject(object)));
  if (tiles.length + objects.length === 0) {
    if (!settings.materialOf) throw nothingMarked(map, candidates);
    for (const layer of map.tileLayers) {
      if (inLevels.has(layer) && markOfLayer(layer) !== false) tiles.push({ layer, markedBy: "materialOf" });
    }
  }
  return { tiles, objects, candidates, otherPlanes };
}

/** Where only objects collide, a tile layer still lends its cells and tiles to edits. */
export function layersToPaint(map: SourceMap, { tiles, candidates }: Choices): Choice<SourceLayer>[] {
  const lender = tiles.length === 0 && map.tileLayers.find((layer) => candidates.includes(layer));
  return lender ? [{ layer: { ...lender, blocks: [] }, markedBy: "layer" }] : tiles;
}

/** Sorts the layers that collide as a whole before those of which only some tiles do. */
export function wholeFirst(a: Choice, b: Choice): number {
  return Number(a.markedBy === "contents") - Number(b.markedBy === "contents");
}

export function markOfTile(tile: Tile): boolean | undefined {
  return markOfProperties(tile.properties) ?? (tile.figures.length > 0 || undefined);
}

export function markOfObject(object: MapObject): boolean | undefined {
  return markOfProperties(object.properties) ?? (object.tile && markOfTile(object.tile));
}

export function nothingMarked(map: SourceMap, candidates: readonly Layer[]): TileweldError {
  const refused = candidates.filter((layer) => markOfLayer(layer) === false).map(({ path }) => path);
  const note = refused.length > 0 ? `A property that is false rules out ${listOf(refused)}. ` : "";
  const example = candidates.length > 0 ? `{ layers: ${describe(candidates[0].path)} }` : "{ layers }";
  return new TileweldError(
    "no-collision",
    `${map.source}: nothing is marked as collision. Its layers are ${listOf(candidates.map(({ path }) => path))}. ` +
      `${note}Choose with the option ${example}, or in the editor name a layer "Collision", ` +
      `or give tiles collision shapes or a true "collides" property.`,
  );
}

/** Each different tile once. */
export function tilesUsedOn(layer: SourceLayer): Tile[] {
  const seen = new Set<number>();
  for (const { values } of layer.blocks) {
    for (let at = 0, last = 0; at < values.length; at++) {
      if (values[at] === last) continue;
      last = values[at];
      seen.add(last);
    }
  }
  seen.delete(0);
  return [...seen].flatMap((value) => layer.tileOf(value) ?? []);
}

/** A name matches a layer or a group around it. Letter case counts only if that leaves a match. */
function layersNamed(map: SourceMap, layers: readonly Layer[], wanted: string): Layer[] {
  for (const fold of [(text: string) => text, (text: string) => text.normalize().toLowerCase().trim()]) {
    const found = layers.filter(({ path }) => `/${fold(path)}/`.includes(`/${fold(wanted)}/`));
    if (found.length > 0) return found;
  }
  throw unknownName(
    map,
    "layer",
    wanted,
    layers.map(({ path }) => path),
  );
}

function chooseLevels(map: SourceMap, { levels, plane }: Settings): { layers: Layer[]; otherPlanes: string[] } {
  const all: Layer[] = [...map.tileLayers, ...map.objectLayers];
  const byPlane = new Map<string | undefined, Layer[]>();
  for (const layer of all) if (!levels || levels.includes(layer.level ?? "")) addTo(byPlane, layer.plane, layer);
  const planes = [...byPlane.keys()].filter((name) => name !== undefined);
  if (plane !== undefined && !byPlane.has(plane) && byPlane.size > 0) throw unknownName(map, "plane", plane, planes);

  const levelCount = (layers: Layer[]): number => new Set(layers.map(({ level }) => level)).size;
  const layers =
    (plane === undefined
      ? [...byPlane.values()].sort((a, b) => levelCount(b) - levelCount(a))[0]
      : byPlane.get(plane)) ?? [];
  for (const name of levels ?? []) {
    if (layers.some(({ level }) => level === name)) continue;
    const elsewhere = all.find(({ level }) => level === name);
    if (!elsewhere) {
      const known = all.flatMap(({ level }) => level ?? []);
      if (known.length > 0) throw unknownName(map, "level", name, known);
      throw new TileweldError("invalid-option", `${map.source} has no level ${describe(name)}; only LDtk has levels`);
    }
    throw new TileweldError(
      "invalid-option",
      `${map.source}: level ${describe(name)} is on plane ${describe(elsewhere.plane)}, not ` +
        `${describe(layers[0]?.plane)}. Planes overlap, so make a terrain for each.`,
    );
  }
  return { layers, otherPlanes: planes.filter((name) => name !== layers[0]?.plane) };
}

function unknownName(map: SourceMap, what: string, name: string, known: readonly string[]): TileweldError {
  return new TileweldError("invalid-option", `${map.source} has no ${what} ${describe(name)}; it has ${listOf(known)}`);
}

function listOf(names: readonly string[]): string {
  return [...new Set(names)].map((name) => JSON.stringify(name)).join(", ") || "none";
}
