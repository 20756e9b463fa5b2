import { countBits, differences, freeAll, Int, newWords, ONE, surelySame, Word, Words } from "#target";
import { EMPTY_ROW, FIRST_ROW } from "./band.ts";
import { newZeroWords, SPAN, VERTEX_BITS } from "./bits.ts";
import { CHANGED, COLUMN_BITS, DOWN, PATCH_SIZE, PLACE, SOLID_ABOVE, SOLID_BELOW, UP } from "./patch.ts";

/** The patches of the grid, which fill `patches` up to `patchesEnd`. */
export let patches!: Words;
export let patchesEnd: Int = 0;
/** Words in a line. */
export let columnCount: Int = 0;
/** Vertices with both a vertical and a horizontal arm. It bounds the size of every result. */
export let cornerCount: Int = 0;

let gridWidth: Int = 0;
let gridHeight: Int = 0;
/** For each column, the walls and the solid cells of the last row scanned. */
let lastRow!: Words;

/** Starts on a new grid, and frees what the last one used. */
export function beginScan(width: Int, height: Int): void {
  freeAll();
  gridWidth = width;
  gridHeight = height;
  columnCount = ((width / SPAN) | 0) + 1;
  lastRow = newZeroWords(columnCount * 2);
  patches = newWords(columnCount * (height + 1) * PATCH_SIZE);
  patchesEnd = 0;
  cornerCount = 0;
}

/** Scans the lines under the rows `top` to `bottom - 1` that are in the band. The next band starts at `bottom - 1`. */
export function scanBand(top: Int, bottom: Int): void {
  const width = gridWidth;
  const lastColumn = columnCount - 1;
  const lastCount = width - lastColumn * SPAN + 1;
  const lastCells: Word = -ONE >>> (SPAN + 1 - lastCount);
  const row = lastRow;
  const found = patches;
  let patch = patchesEnd;
  let corners = cornerCount;
  const firstLine = top === 0 ? 0 : top + 1;
  const lastLine = bottom === gridHeight ? bottom : bottom - 1;

  for (let y = firstLine; y <= lastLine; y++) {
    let above = (y === 0 ? EMPTY_ROW : FIRST_ROW + (y - 1 - top) * width) - 1;
    let below = (y === bottom ? EMPTY_ROW : FIRST_ROW + (y - top) * width) - 1;
    for (let column = 0; column <= lastColumn; column++, above += SPAN, below += SPAN) {
      if (surelySame(above, below)) continue;
      const count = column === lastColumn ? lastCount : SPAN + 1;
      const inside: Word = (column === 0 ? ~ONE : -ONE) & (column === lastColumn ? lastCells : -ONE);
      const changed = differences(above, below, count) & inside;
      if (changed === 0) continue;

      const solid = differences(below, EMPTY_ROW, count) & inside;
      // Between two solid cells the values decide. Elsewhere, the grid's edges included, the solid mask does.
      const unequal = differences(below, below + 1, count) & solid & (solid >>> 1);
      const down = (unequal | (solid ^ (solid >>> 1))) & VERTEX_BITS;
      const up = row[column * 2];
      found[patch + PLACE] = (y << COLUMN_BITS) | column;
      found[patch + UP] = up;
      found[patch + DOWN] = down;
      found[patch + CHANGED] = changed;
      found[patch + SOLID_ABOVE] = row[column * 2 + 1];
      found[patch + SOLID_BELOW] = solid;
      patch += PATCH_SIZE;
      row[column * 2] = down;
      row[column * 2 + 1] = solid;
      corners += countBits((up | down) & (changed | (changed >>> 1)));
    }
  }
  patchesEnd = patch;
  cornerCount = corners;
}
