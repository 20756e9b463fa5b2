import { describe } from "../grid/error.ts";
import type { Tile, TileMap } from "../terrain/tile-map.ts";
import { invalidMap } from "./fields.ts";
import { checkGridSize } from "./limits.ts";
import { stemOf } from "./location.ts";
import { NO_PROPERTIES } from "./properties.ts";
import { cachedTiles, GID_MASK, MAX_GRID_VALUE, squareLattice, tileLayer } from "./tile-layer.ts";

/** Stands in a row for a cell with nothing written in it. */
const BLANK = -2;

interface Row {
  readonly line: number;
  readonly numbers: Int32Array;
  /** The cells up to the last one that is not blank. */
  readonly written: number;
}

/** A matrix of numbers as one collision layer. */
export function readCsv(text: string, file: string, empty?: 0 | -1): TileMap {
  const allRows = readRows(text, file);
  const hasMinusOne = allRows.some((row) => row.numbers.includes(-1));
  // Where empty cells are written as numbers, a row of bare separators is a spreadsheet's padding.
  const writesEmpty = hasMinusOne || allRows.some((row) => row.numbers.includes(0));
  const rows = writesEmpty ? allRows.filter((row) => row.written > 0) : allRows;
  const size = { width: widthOf(rows, file), height: rows.length };
  checkGridSize(size, file);

  // Where −1 is empty, 0 is a tile, so a cell's value is its number plus one.
  const shift = -(empty ?? (hasMinusOne ? -1 : 0));
  const values = new Uint16Array(size.width * size.height);
  rows.forEach(({ line, numbers, written }, y) => {
    for (let x = 0; x < written; x++) {
      if (numbers[x] + shift > MAX_GRID_VALUE) {
        throw invalidMap(
          cellPlace(file, line, x),
          `${numbers[x]} is above the largest tile, ${MAX_GRID_VALUE - shift}`,
        );
      }
      if (numbers[x] >= 0) values[y * size.width + x] = numbers[x] + shift;
    }
  });

  const tileOf = cachedTiles((value): Tile | undefined => {
    if (value < 1 || value > MAX_GRID_VALUE) return undefined;
    const id = value - shift;
    return { value, id, tileset: "", class: "", properties: NO_PROPERTIES, material: String(id), figures: [] };
  });
  const name = stemOf(file);
  const blocks = [{ column: 0, row: 0, ...size, values }];
  const layer = { name, path: name, class: "", properties: NO_PROPERTIES, collides: true };
  return {
    source: file,
    tileLayers: [tileLayer(layer, { lattice: squareLattice(0, 0, 1), size, blocks, tileOf }, file)],
    objectLayers: [],
  };
}

function readRows(text: string, file: string): Row[] {
  const mark = [";", ",", "|"].find((candidate) => text.includes(candidate));
  // Tabs part cells only if they do so somewhere; otherwise they are indentation.
  const separator = mark ?? (/\S[ ]*\t+[ ]*\S/.test(text) && !/\d +-?\d/.test(text) ? "\t" : undefined);
  const rows: Row[] = [];
  let widest = 0;
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const isBlank = line.trim() === "" && !(separator && line.includes(separator));
    if (isBlank || /^\s*("?sep=|#)/i.test(line)) return;
    const cells = separator ? line.split(separator) : line.trim().split(/\s+/);
    const numbers = new Int32Array(cells.length);
    let written = 0;
    for (let x = 0; x < cells.length; x++) {
      numbers[x] = numberIn(cells[x], file, index + 1, x);
      if (numbers[x] !== BLANK) written = x + 1;
    }
    widest = Math.max(widest, written);
    checkGridSize({ width: widest, height: rows.length + 1 }, file);
    rows.push({ line: index + 1, numbers, written });
  });
  if (widest === 0) throw invalidMap(file, "the file has no numbers");
  if (widest === 1 && /^\s*[01]{2,}\s+[01]{2,}\s/.test(`${text.slice(0, 1 << 18)}\n`)) {
    throw invalidMap(file, "the digits run together; put a comma between cells");
  }
  return rows;
}

function numberIn(cell: string, file: string, line: number, x: number): number {
  const match = /^\s*(["']?)\s*([-+−]?\d+)?(?:\.0*)?\s*\1\s*$/.exec(
    cell.length > 64 ? cell.replace(/\s+/g, " ") : cell,
  );
  if (match && match[2] === undefined && !cell.includes(".")) return BLANK;
  const number = Number(match?.[2]?.replace("−", "-"));
  if (number >= -1 && number <= GID_MASK) return number;
  // Tiled's export sets flip bits in a signed 32-bit number. They do not change a full cell.
  if (Math.abs(number) < 2 ** 32 && (number & GID_MASK) <= MAX_GRID_VALUE) return number & GID_MASK;
  const hint = cell.includes("\0") ? "; save the file as UTF-8" : "";
  throw invalidMap(cellPlace(file, line, x), `expected a whole number from -1 up, found ${describe(cell)}${hint}`);
}

/** Rows must be equally long, either in their numbers or counting their blank cells. */
function widthOf(rows: readonly Row[], file: string): number {
  const [first] = rows;
  const uneven = rows.find((row) => row.written !== first.written);
  if (uneven && rows.some((row) => row.numbers.length !== first.numbers.length)) {
    throw invalidMap(
      file,
      `line ${uneven.line} has ${uneven.written} cells, but line ${first.line} has ${first.written}`,
    );
  }
  return rows.reduce((width, row) => Math.max(width, row.written), 0);
}

function cellPlace(file: string, line: number, x: number): string {
  return `${file}, line ${line}, cell ${x + 1}`;
}
