import { describe } from "../core/error.ts";
import { MAX_SIDE } from "../grid/grid.ts";
import type { Tile, TileMap } from "../terrain/tile-map.ts";
import { invalidMap } from "./fields.ts";
import { checkGridSize } from "./limits.ts";
import { stemOf } from "./location.ts";
import { emptyMap, plainLayer } from "./plain.ts";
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
  const filledRows = allRows.filter((row) => row.written > 0);
  if (filledRows.length === 0) throw invalidMap(file, "the file has no numbers");
  const width = widthOf(filledRows, file);
  const has = (number: number) => filledRows.some((row) => row.numbers.subarray(0, width).includes(number));
  const hasMinusOne = has(-1);
  const writesEmpty = hasMinusOne || has(0);
  if (writesEmpty && /[,;|]/.test(text.slice(-1)) && (filledRows.at(-1) as Row).written < width) {
    throw invalidMap(file, `the file is cut off: its last row has fewer than ${width} cells`);
  }
  // Where every empty cell is written as a number, a row of bare separators is a spreadsheet's blank line.
  const rows = writesEmpty && !has(BLANK) ? filledRows : allRows;
  const size = { width, height: rows.length };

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
  const layer = { ...plainLayer(name, "grid"), collides: true };
  const cells = { lattice: squareLattice(0, 0, 1), size, decode: () => blocks, tileOf, describedTiles: () => [] };
  return { ...emptyMap(file), tileLayers: [tileLayer(layer, cells, file)] };
}

function readRows(text: string, file: string): Row[] {
  // Comments and Excel's "sep=" line go, but keep their line numbers.
  const data = text.replace(/^[ \t]*("?sep=|# ).*/gim, "");
  const separator = separatorIn(data, /^\s*"?sep=([^\s"])/i.exec(text)?.[1]);
  if (/^\s*[01]{2,} *[\r\n]\s*[01]{2,} *([\r\n]|$)/.test(data)) {
    throw invalidMap(file, "the digits run together; put a comma between cells");
  }
  const lines: { line: number; content: string }[] = [];
  let line = 0;
  for (const [, content] of data.matchAll(/(.*)(?:\r\n?|[\n\u2028\u2029]|$)/g)) {
    line++;
    if (content.trim() !== "" || (separator && content.includes(separator))) lines.push({ line, content });
    checkGridSize({ width: 1, height: lines.length }, file);
  }
  return lines.map(({ line, content }) => {
    const cells = separator ? content.split(separator, MAX_SIDE + 2) : content.trim().split(/\s+/, MAX_SIDE + 2);
    checkGridSize({ width: cells.length - (cells.at(-1)?.trim() ? 0 : 1), height: lines.length }, file);
    const numbers = new Int32Array(cells.length);
    for (let x = 0; x < cells.length; x++) numbers[x] = numberIn(cells[x], file, line, x);
    return { line, numbers, written: numbers.findLastIndex((number) => number !== BLANK) + 1 };
  });
}

/** Undefined where any run of spaces separates cells. */
function separatorIn(data: string, declared = ";"): string | undefined {
  const separator = [declared, ";", ",", "|"].find((mark) => data.includes(mark));
  return separator ?? (/\d[ \xa0]+-?\d/.test(data) ? undefined : "\t");
}

function numberIn(cell: string, file: string, line: number, x: number): number {
  const plain = Number.parseInt(cell, 10);
  if (plain >= -1 && plain <= GID_MASK && String(plain) === cell) return plain;

  const bare = cell
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .trim()
    .replace(/[−–]/, "-");
  if (bare === "") return BLANK;
  const number = /^[-+]?\d+(\.\d*)?(e[-+]\d+)?$/i.test(bare) ? Number(bare) : Number.NaN;
  if (Number.isInteger(number) && number >= -1 && number <= GID_MASK) return number;
  // Tiled's export sets flip bits in a signed 32-bit number. They do not change a full cell.
  const isFlipped = (number >>> 0 === number || (number | 0) === number) && (number & GID_MASK) <= MAX_GRID_VALUE;
  if (isFlipped) return number & GID_MASK;
  throw invalidMap(cellPlace(file, line, x), `expected a whole number from -1 up, found ${describe(cell)}`);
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
