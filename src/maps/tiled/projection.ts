import type { Lattice } from "../../geometry/lattice.ts";
import type { Transform } from "../../rules/tile-map.ts";
import type { Fields } from "../fields.ts";
import type { Extent } from "../limits.ts";
import type { Extras } from "./extras.ts";
import { IDENTITY } from "./transform.ts";

const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

/** How a map's orientation lays out its cells and objects. */
export interface Projection {
  readonly orientation: Orientation;
  readonly cell: Extent;
  /** For a layer without offsets. */
  readonly lattice: Lattice;
  /** Where the bottom-left corner of a tile's image stands, from its cell's origin. */
  readonly imageAnchor: readonly [x: number, y: number];
  /** From the coordinates that objects are saved in to map pixels. */
  readonly objectsToMap: Transform;
}

export function readProjection(map: Fields, { slantedLayout }: Extras): Projection {
  const orientation = map.choice("orientation", ORIENTATIONS);
  const cell = { width: map.integer("tilewidth", 1), height: map.integer("tileheight", 1) };
  if (orientation !== "orthogonal" && slantedLayout)
    return { orientation, cell, ...slantedLayout(map, orientation, cell) };
  const lattice: Lattice = { x: 0, y: 0, columnStep: [cell.width, 0], rowStep: [0, cell.height] };
  return { orientation, cell, lattice, imageAnchor: [0, cell.height], objectsToMap: IDENTITY };
}

/** Isometric objects measure both axes in cell heights. The top corner of cell (0, 0) is at `originX`. */
export function isometricView(cell: Extent, originX: number): Transform {
  const across = cell.width / (2 * cell.height);
  return [across, 0.5, -across, 0.5, originX, 0];
}
