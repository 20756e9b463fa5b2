// The border of a map of a stated size, which routes do not cross. All lengths are the terrain's units.

import { type Box, boxHolds, cornersOfBox, holdsCell } from "../geometry/box.ts";
import { cellOriginX, cellOriginY, cellOutline, type Lattice, originsOfCorners, sidesOf } from "../geometry/lattice.ts";
import type { Points } from "../geometry/ring.ts";
import { boxOfLayers } from "../terrain/read/terrain-layer.ts";
import type { TerrainState } from "../terrain/state.ts";

/** A ring: the outline of the cells if all layers share them, and else the box around the layers. Empty without a size. */
export function borderOf(state: TerrainState): Points {
  const layers = state.sizedLayers();
  if (layers.length === 0) return [];
  const [{ palette, range }] = layers;
  const { lattice } = palette.tileGrid;
  if (layers.every((layer) => layer.palette === palette && boxHolds(range, layer.range))) {
    if (!lattice.stagger) return originsOfCorners(lattice, range);
    if (range.maxX - range.minX > 1 && range.maxY - range.minY > 1) return outlineOfCells(lattice, range);
  }
  return cornersOfBox(boxOfLayers(layers));
}

/** The zigzag round a range of staggered cells, which has at least two columns and two rows. */
function outlineOfCells(lattice: Lattice, range: Box): number[] {
  const outline = cellOutline(lattice);
  const count = outline.length / 2;
  const sidesByParity = [sidesOf(lattice, 0, 0), sidesOf(lattice, 1, 1)];
  let [column, row] = [range.minX, range.minY];
  const sidesHere = () => sidesByParity[(lattice.stagger?.axis === "x" ? column : row) & 1];
  const firstSide = sidesHere().findIndex(([columns, rows]) => !holdsCell(range, column + columns, row + rows));
  const ring: number[] = [];
  let side = firstSide;
  do {
    const [columns, rows] = sidesHere()[side];
    if (holdsCell(range, column + columns, row + rows)) {
      // The cell across has the same side as its opposite one.
      [column, row, side] = [column + columns, row + rows, side + count / 2];
    } else {
      ring.push(cellOriginX(lattice, column, row) + outline[2 * side]);
      ring.push(cellOriginY(lattice, column, row) + outline[2 * side + 1]);
    }
    side = (side + 1) % count;
  } while (column !== range.minX || row !== range.minY || side !== firstSide);
  return ring;
}
