// Other ways to merge a grid. Each returns a flat array of x, y, width, height and value.
import bitmapToBoxes from "bitmap-to-boxes";
import compileMesher from "greedy-mesher";
import ndarray from "ndarray";

export function toNdarray({ width, height, cells }) {
  return ndarray(cells, [height, width]);
}

const mesher = compileMesher({
  order: [1, 0],
  extraArgs: 1,
  append: (left, top, right, bottom, value, rects) => {
    rects.push(left, top, right - left, bottom - top, value);
  },
});

export function greedyMesher(grid) {
  const rects = [];
  mesher(toNdarray(grid), rects);
  return rects;
}

/** Grows each uncovered cell to the right, then downwards. */
export function textbookGreedy({ width, height, cells }) {
  const covered = new Uint8Array(cells.length);
  const rects = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const start = y * width + x;
      const value = cells[start];
      if (value === 0 || covered[start] !== 0) continue;
      let across = 1;
      while (x + across < width && cells[start + across] === value && covered[start + across] === 0) across++;
      let down = 1;
      grow: for (; y + down < height; down++) {
        const row = start + down * width;
        for (let at = row; at < row + across; at++) if (cells[at] !== value) break grow;
        for (let at = row; at < row + across; at++) covered[at] = 1;
      }
      rects.push(x, y, across, down, value);
      x += across - 1;
    }
  }
  return rects;
}

/** It knows one material only, so it runs once for each. */
export function boxesByMaterial(grid) {
  const rects = [];
  for (const value of new Set(grid.cells)) {
    if (value === 0) continue;
    const cells = grid.cells.map((cell) => (cell === value ? 1 : 0));
    for (const [[left, top], [right, bottom]] of bitmapToBoxes(toNdarray({ ...grid, cells }))) {
      rects.push(left, top, right - left, bottom - top, value);
    }
  }
  return rects;
}

/**
 * The quadratic merge that games often write. It starts with a rectangle for each cell, column by column. Each absorbs
 * every other that is neither left of it nor above it, has its value, and fills their common bounding box with it.
 */
export function pairwiseMerge({ width, height, cells }) {
  const rects = [];
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      if (cells[y * width + x] !== 0) rects.push({ x, y, across: 1, down: 1, value: cells[y * width + x] });
    }
  }
  for (const rect of rects) {
    if (rect.value === 0) continue;
    for (const other of rects) {
      if (other === rect || other.value !== rect.value || other.x < rect.x || other.y < rect.y) continue;
      const across = Math.max(rect.across, other.x + other.across - rect.x);
      const down = Math.max(rect.down, other.y + other.down - rect.y);
      if (across * down !== rect.across * rect.down + other.across * other.down) continue;
      rect.across = across;
      rect.down = down;
      other.value = 0;
    }
  }
  return rects.flatMap(({ x, y, across, down, value }) => (value === 0 ? [] : [x, y, across, down, value]));
}
