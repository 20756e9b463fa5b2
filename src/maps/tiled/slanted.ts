// The layouts other than the orthogonal one.

import type { Lattice } from "../../geometry/lattice.ts";
import type { Fields } from "../fields.ts";
import { type Extent, MAX_SKEW, pastLimit } from "../limits.ts";
import { isometricView, type Orientation, type Projection } from "./projection.ts";
import { IDENTITY } from "./transform.ts";

type Layout = Omit<Projection, "orientation" | "cell">;

export function slantedLayout(map: Fields, orientation: Orientation, cell: Extent): Layout {
  const { width, height } = cell;
  if (orientation === "staggered" || orientation === "hexagonal") {
    return staggeredLayout(map, cell, orientation === "hexagonal" ? map.integer("hexsidelength", 0, 0) : 0);
  }
  if (orientation === "isometric") {
    const x = Math.floor((map.integer("height", 0) * width) / 2);
    const lattice: Lattice = { x, y: 0, columnStep: [width / 2, height / 2], rowStep: [-width / 2, height / 2] };
    return { lattice, imageAnchor: [-width / 2, height], objectsToMap: isometricView(cell, x) };
  }
  const [skewX, skewY] = [map.number("skewx", 0), map.number("skewy", 0)];
  const lean = Math.max(Math.abs(skewX / width), Math.abs(skewY / height));
  if (lean > MAX_SKEW) throw pastLimit(map.place, `${Math.ceil(lean)} cells of skew`, `${MAX_SKEW}`);
  if (skewX * skewY === width * height) throw map.invalid("skewx and skewy flatten the cells into a line");
  return {
    lattice: { x: 0, y: 0, columnStep: [width, skewY], rowStep: [skewX, height] },
    imageAnchor: [skewX, height],
    objectsToMap: [1, skewY / width, skewX / height, 1, 0, 0],
  };
}

/** A hexagon with two straight sides of length `side`; with 0 it is a diamond. Tiled rounds the slanted parts down. */
function staggeredLayout(map: Fields, cell: Extent, side: number): Layout {
  const axis = map.choice("staggeraxis", ["y", "x"]);
  const parity = map.choice("staggerindex", ["odd", "even"]) === "odd" ? 1 : 0;
  const [sideX, sideY] = axis === "x" ? [side, 0] : [0, side];
  const [left, top] = [Math.trunc((cell.width - sideX) / 2), Math.trunc((cell.height - sideY) / 2)];
  const [right, bottom] = [left + sideX, top + sideY];
  const [width, height] = [right + left, bottom + top];
  if (Math.min(left, top) < 0 || Math.min(width, height) < 1) {
    throw map.invalid(`a ${cell.width}×${cell.height} cell is too small for hexsidelength ${side}`);
  }

  const corners = [left, 0, right, 0, width, top, width, bottom, right, height, left, height, 0, bottom, 0, top];
  const outline: number[] = [];
  for (let i = 0; i < corners.length; i += 2) {
    const repeats = corners[i] === corners.at(i - 2) && corners[i + 1] === corners.at(i - 1);
    if (!repeats) outline.push(corners[i], corners[i + 1]);
  }
  const lattice: Lattice = {
    x: 0,
    y: 0,
    columnStep: [axis === "x" ? right : width, 0],
    rowStep: [0, axis === "x" ? height : bottom],
    stagger: { axis, parity, shift: axis === "x" ? bottom : right, outline },
  };
  return { lattice, imageAnchor: [0, height], objectsToMap: IDENTITY };
}
