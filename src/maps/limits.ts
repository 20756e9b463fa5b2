import { TileweldError } from "../core/error.ts";
import { MAX_CELLS, MAX_SIDE } from "../grid/grid.ts";

/** Cells in all the layers of a map: 512 MiB of GIDs. */
const MAX_MAP_CELLS = 2 ** 27;
const MAX_FILE_BYTES = 2 ** 28;
/** The XML parser keeps some hundred bytes for each. */
const MAX_TAGS = 2 ** 21;
export const MAX_FILES = 10_000;
/** Groups in groups, properties in properties, templates of templates. */
const MAX_DEPTH = 100;
/** The largest magnitude of a position or size, as in the editors. */
export const MAX_NUMBER = 2 ** 31 - 1;

export interface Extent {
  readonly width: number;
  readonly height: number;
}

export function checkGridSize({ width, height }: Extent, place: string): void {
  if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_CELLS) {
    throw pastLimit(place, `${width}×${height} cells`, `${MAX_SIDE} a side and ${MAX_CELLS} in all`);
  }
}

/** Checks the declared blocks of all layers, before any of them is allocated. */
export function checkMapSize(layers: readonly { fields: { place: string }; blocks: readonly Extent[] }[]): void {
  let mapCells = 0;
  for (const { fields, blocks } of layers) {
    const { place } = fields;
    let layerCells = 0;
    for (const block of blocks) {
      checkGridSize(block, place);
      layerCells += block.width * block.height;
    }
    if (layerCells > MAX_CELLS) throw pastLimit(place, `${layerCells} cells`, `${MAX_CELLS} a layer`);
    mapCells += layerCells;
    if (mapCells > MAX_MAP_CELLS) throw pastLimit(place, `${mapCells} cells up to here`, `${MAX_MAP_CELLS} a map`);
  }
}

export function checkFileSize(bytes: number, file: string): void {
  if (bytes > MAX_FILE_BYTES) throw pastLimit(file, `${bytes} bytes`, `${MAX_FILE_BYTES} a file`);
}

export function checkTagCount(xml: string, file: string): void {
  if (xml.length <= MAX_TAGS) return;
  let count = 0;
  for (let at = xml.indexOf("<"); at >= 0; at = xml.indexOf("<", at + 1)) count++;
  if (count > MAX_TAGS) throw pastLimit(file, `${count} XML tags`, `${MAX_TAGS} a file`);
}

export function checkDepth(depth: number, file: string): void {
  if (depth > MAX_DEPTH) throw pastLimit(file, `${depth} levels of nesting`, `${MAX_DEPTH}`);
}

export function pastLimit(place: string, amount: string, limit: string): TileweldError {
  return new TileweldError("limit-exceeded", `${place}: ${amount} are past the limit of ${limit}`);
}
