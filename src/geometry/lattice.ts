import { type Box, boxAround, cornersOfBox, growBox } from "./box.ts";
import { withoutStraightCorners } from "./outline.ts";
import type { Point } from "./point.ts";
import { areaOf, type Points, reversePoints, ringsHold } from "./ring.ts";

/**
 * Where a layer's cells stand. Cell (column, row) has its origin at
 * (x, y) + column · columnStep + row · rowStep, moved by `stagger.shift` on staggered rows or columns.
 */
export interface Lattice {
  /** The origin of cell (0, 0) before any stagger, with group, layer and level offsets applied. */
  readonly x: number;
  readonly y: number;
  readonly columnStep: readonly [x: number, y: number];
  readonly rowStep: readonly [x: number, y: number];
  /** Absent when a cell is the parallelogram of the two steps: orthogonal, isometric and oblique maps. */
  readonly stagger?: {
    /** "y": rows whose index has this `parity` move right by `shift`. "x": such columns move down. */
    readonly axis: "x" | "y";
    readonly parity: 0 | 1;
    readonly shift: number;
    /** The corners of a cell, measured from its origin. Neighbouring cells share whole edges. */
    readonly outline: readonly number[];
  };
}

export function isOrthogonal({ columnStep, rowStep, stagger }: Lattice): boolean {
  return !stagger && columnStep[1] === 0 && rowStep[0] === 0;
}

/** A cell's corners, from its origin, with positive area. */
export function cellOutline({ columnStep: [ux, uy], rowStep: [vx, vy], stagger }: Lattice): Points {
  const outline = stagger ? withoutStraightCorners(stagger.outline) : [0, 0, ux, uy, ux + vx, uy + vy, vx, vy];
  return areaOf(outline) < 0 ? reversePoints(outline) : outline;
}

export function cellOriginX(lattice: Lattice, column: number, row: number): number {
  const { stagger } = lattice;
  const shift = stagger?.axis === "y" && (row & 1) === stagger.parity ? stagger.shift : 0;
  return lattice.x + column * lattice.columnStep[0] + row * lattice.rowStep[0] + shift;
}

export function cellOriginY(lattice: Lattice, column: number, row: number): number {
  const { stagger } = lattice;
  const shift = stagger?.axis === "x" && (column & 1) === stagger.parity ? stagger.shift : 0;
  return lattice.y + column * lattice.columnStep[1] + row * lattice.rowStep[1] + shift;
}

/** On a staggered lattice it is only near the centre, but within the cell. */
export function cellCentre(lattice: Lattice, column: number, row: number): Point {
  const { columnStep, rowStep } = lattice;
  return {
    x: cellOriginX(lattice, column, row) + (columnStep[0] + rowStep[0]) / 2,
    y: cellOriginY(lattice, column, row) + (columnStep[1] + rowStep[1]) / 2,
  };
}

/** The origins of the cells at a range's four corners, whose maximum is taken as a cell too. */
export function originsOfCorners(lattice: Lattice, range: Box): number[] {
  const corners = cornersOfBox(range);
  return corners.map((_, at) => (at & 1 ? cellOriginY : cellOriginX)(lattice, corners[at & ~1], corners[at | 1]));
}

/** A box around what the cells hold, when each holds `reach` from its origin. */
export function boxOfCells(lattice: Lattice, cells: Box, reach: Box): Box {
  if (isOrthogonal(lattice)) {
    const { x, y, columnStep, rowStep } = lattice;
    return {
      minX: x + cells.minX * columnStep[0] + reach.minX,
      minY: y + cells.minY * rowStep[1] + reach.minY,
      maxX: x + (cells.maxX - 1) * columnStep[0] + reach.maxX,
      maxY: y + (cells.maxY - 1) * rowStep[1] + reach.maxY,
    };
  }
  const origins = originsOfCorners(lattice, { ...cells, maxX: cells.maxX - 1, maxY: cells.maxY - 1 });
  const { minX, minY, maxX, maxY } = growBox(boxAround(origins), lattice.stagger?.shift ?? 0);
  return { minX: minX + reach.minX, minY: minY + reach.minY, maxX: maxX + reach.maxX, maxY: maxY + reach.maxY };
}

/** A range with every cell that touches `box`, when each holds `reach` from its origin. */
export function cellsNear(lattice: Lattice, box: Box, reach: Box): Box {
  const shift = lattice.stagger?.shift ?? 0;
  const left = box.minX - reach.maxX - shift - lattice.x;
  const top = box.minY - reach.maxY - shift - lattice.y;
  const width = box.maxX - reach.minX - lattice.x - left;
  const height = box.maxY - reach.minY - lattice.y - top;

  // Invert the two steps at the top-left corner, then add the extremes of the other corners.
  const [ux, uy] = lattice.columnStep;
  const [vx, vy] = lattice.rowStep;
  const determinant = ux * vy - uy * vx;
  const column = (left * vy - top * vx) / determinant;
  const row = (top * ux - left * uy) / determinant;
  const columnsAcross = (width * vy) / determinant;
  const columnsDown = (-height * vx) / determinant;
  const rowsAcross = (-width * uy) / determinant;
  const rowsDown = (height * ux) / determinant;
  const slack = 1e-6;
  return {
    minX: Math.ceil(column + Math.min(columnsAcross, 0) + Math.min(columnsDown, 0) - slack),
    minY: Math.ceil(row + Math.min(rowsAcross, 0) + Math.min(rowsDown, 0) - slack),
    maxX: Math.floor(column + Math.max(columnsAcross, 0) + Math.max(columnsDown, 0) + slack) + 1,
    maxY: Math.floor(row + Math.max(rowsAcross, 0) + Math.max(rowsDown, 0) + slack) + 1,
  };
}

/** The cell that holds a point. */
export function cellAt(lattice: Lattice, x: number, y: number): { column: number; row: number } {
  const { columnStep, rowStep } = lattice;
  if (isOrthogonal(lattice)) {
    return {
      column: Math.floor((x - lattice.x) / columnStep[0]) + 0,
      row: Math.floor((y - lattice.y) / rowStep[1]) + 0,
    };
  }
  const outline = cellOutline(lattice);
  const near = cellsNear(lattice, { minX: x, minY: y, maxX: x, maxY: y }, boxAround(outline));
  for (let row = near.minY; row < near.maxY; row++) {
    for (let column = near.minX; column < near.maxX; column++) {
      const localX = x - cellOriginX(lattice, column, row);
      const localY = y - cellOriginY(lattice, column, row);
      if (ringsHold([outline], localX, localY)) return { column: column + 0, row: row + 0 };
    }
  }
  return { column: near.minX + 0, row: near.minY + 0 };
}

/** For each side of a cell's outline, the step to the cell across it. */
export function sidesOf(lattice: Lattice, column: number, row: number): [columns: number, rows: number][] {
  const outline = cellOutline(lattice);
  return Array.from({ length: outline.length / 2 }, (_, side) => {
    const [x0, y0, x1, y1] = [0, 1, 2, 3].map((step) => outline[(2 * side + step) % outline.length]);
    const x = cellOriginX(lattice, column, row) + (x0 + x1) / 2 + Math.sign(y1 - y0);
    const y = cellOriginY(lattice, column, row) + (y0 + y1) / 2 - Math.sign(x1 - x0);
    const across = cellAt(lattice, x, y);
    return [across.column - column, across.row - row];
  });
}
