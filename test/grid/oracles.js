// Plain, slow statements of what the kernel promises. They share nothing with it.

/** `"##./.#2"`: rows split by `/`; `.` and `0` are empty, `#` is 1. */
export function parseGrid(text) {
  const rows = text.split("/");
  const cells = Uint16Array.from(rows.join(""), (sign) => (sign === "#" ? 1 : Number(sign) || 0));
  return { width: rows[0].length, height: rows.length, cells };
}

export function makeGrid(width, height, valueAt) {
  const cells = new Uint16Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) cells[y * width + x] = valueAt(x, y);
  return { width, height, cells };
}

export function cellAt({ width, height, cells }, x, y) {
  return x < 0 || y < 0 || x >= width || y >= height ? 0 : cells[y * width + x];
}

export function transpose(grid) {
  return makeGrid(grid.height, grid.width, (x, y) => cellAt(grid, y, x));
}

export function isExactCover(grid, rects) {
  const painted = new Uint16Array(grid.cells.length);
  for (const { x, y, width, height, value } of rects) {
    if (value === 0 || width < 1 || height < 1 || x + width > grid.width || y + height > grid.height) return false;
    for (let row = y; row < y + height; row++) {
      for (let index = row * grid.width + x, end = index + width; index < end; index++) {
        if (painted[index] !== 0) return false;
        painted[index] = value;
      }
    }
  }
  return painted.every((value, index) => value === grid.cells[index]);
}

/** Tries every partition: the first uncovered cell is the top left of some rectangle. At most 30 cells. */
export function bruteForceFewest({ width, height, cells }) {
  const known = new Map([[0, 0]]);
  function solve(left) {
    if (known.has(left)) return known.get(left);
    const first = 31 - Math.clz32(left & -left);
    let best = Infinity;
    let maxWidth = width - (first % width);
    for (let rowStart = first, rows = 1; rowStart < width * height; rowStart += width, rows++) {
      let run = 0;
      while (run < maxWidth && (left >> (rowStart + run)) & 1 && cells[rowStart + run] === cells[first]) run++;
      maxWidth = run;
      for (let columns = 1; columns <= maxWidth; columns++) {
        let rect = 0;
        for (let row = 0; row < rows; row++) rect |= ((1 << columns) - 1) << (first + row * width);
        best = Math.min(best, 1 + solve(left & ~rect));
      }
    }
    known.set(left, best);
    return best;
  }
  return solve(cells.reduce((mask, value, index) => (value ? mask | (1 << index) : mask), 0));
}

/** The minimum by the theorem: (convex + 3 × concave) / 4 − (chords − matching), with Kuhn's matching. */
export function fewestByFormula(grid) {
  const around = (x, y) => [-1, 0].flatMap((dy) => [-1, 0].map((dx) => cellAt(grid, x + dx, y + dy)));
  const key = (x, y) => y * (grid.width + 1) + x;
  const concave = new Set();
  let convex = 0;
  for (let y = 0; y <= grid.height; y++) {
    for (let x = 0; x <= grid.width; x++) {
      const four = around(x, y);
      four.forEach((value, at) => {
        if (value !== 0 && value !== four[at ^ 1] && value !== four[at ^ 2]) convex++;
        if (value !== 0 && four.filter((other) => other === value).length === 3) concave.add(key(x, y));
      });
    }
  }
  function chords(dx, dy) {
    const found = [];
    for (const start of concave) {
      let [x, y] = [start % (grid.width + 1), Math.floor(start / (grid.width + 1))];
      const vertices = [start];
      while (cellAt(grid, x, y) !== 0 && cellAt(grid, x, y) === cellAt(grid, x - dy, y - dx)) {
        x += dx;
        y += dy;
        vertices.push(key(x, y));
        if (concave.has(key(x, y))) found.push(vertices);
        if (new Set(around(x, y)).size > 1) break;
      }
    }
    return found;
  }
  const horizontals = chords(1, 0);
  const verticals = chords(0, 1);
  const verticalAt = new Map(verticals.flatMap((vertices, index) => vertices.map((vertex) => [vertex, index])));
  const meets = horizontals.map((vertices) => vertices.flatMap((vertex) => verticalAt.get(vertex) ?? []));
  const mate = new Map();
  const augment = (horizontal, seen) =>
    meets[horizontal].some((vertical) => {
      if (seen.has(vertical)) return false;
      seen.add(vertical);
      return (!mate.has(vertical) || augment(mate.get(vertical), seen)) && mate.set(vertical, horizontal);
    });
  for (let horizontal = 0; horizontal < meets.length; horizontal++) augment(horizontal, new Set());
  return (convex + 3 * concave.size) / 4 - (horizontals.length + verticals.length - mate.size);
}

/** Walks unit edges with the solid on the right hand, turning right wherever it can. In the documented order. */
export function walkOutlines(grid) {
  const walked = new Set();
  const loops = [];
  for (let startY = 0; startY < grid.height; startY++) {
    for (let startX = 0; startX < grid.width; startX++) {
      const value = cellAt(grid, startX, startY);
      if (value === 0 || value === cellAt(grid, startX, startY - 1) || walked.has(`${startX},${startY}`)) continue;
      const points = [];
      let [x, y, dx, dy, area] = [startX, startY, 1, 0, 0];
      const isInside = (side) => cellAt(grid, x + (dx - side * dy - 1) / 2, y + (dy + side * dx - 1) / 2) === value;
      do {
        if (dx === 1) walked.add(`${x},${y}`);
        area += x * dy;
        x += dx;
        y += dy;
        const turn = !isInside(1) ? 1 : isInside(-1) ? -1 : 0;
        if (turn !== 0) {
          points.push(x, y);
          [dx, dy] = [-turn * dy, turn * dx];
        }
      } while (x !== startX || y !== startY || dx !== 1);
      loops.push({ value, hole: area < 0, points: [...points.slice(-2), ...points.slice(0, -2)] });
    }
  }
  return loops;
}

export function scanPlatforms(grid) {
  const isFloor = (x, y) => cellAt(grid, x, y) !== 0 && cellAt(grid, x, y - 1) === 0;
  const endAt = (x, y) => (cellAt(grid, x, y - 1) !== 0 ? "wall" : "ledge");
  const platforms = [];
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      if (!isFloor(x, y) || isFloor(x - 1, y)) continue;
      let width = 1;
      while (isFloor(x + width, y)) width++;
      platforms.push({ x, y, width, leftEnd: endAt(x - 1, y), rightEnd: endAt(x + width, y) });
    }
  }
  return platforms;
}
