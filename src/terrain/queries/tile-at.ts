import type { Point } from "../../geometry/cut.ts";
import { cellAt } from "../model/lattice.ts";
import type { Model, PieceSource, Placed } from "../model/model.ts";
import { piecesIn, pointBox, topmostAt } from "../model/pieces.ts";

export interface TileHit extends PieceSource {
  /** The cell, as `setTile` counts them. For an object, the main grid's cell at that point. */
  readonly column: number;
  readonly row: number;
  /** Which grid the cell is of. It is 0 unless the map has layers whose cells do not line up with the first's. */
  readonly grid: number;
  readonly material: string;
}

/** Metres. A contact's point floats outside the surface by up to Box2D's skin or speculative distance. */
const DEPTHS = [0.0005, 0.005, 0.015, 0.03, 0.06];
/** Metres. A contact at a corner may lie just past it. */
const SIDESTEPS = [0, 0.0005, -0.0005, 0.02, -0.02];
const LINE_REACH = 0.001;

/** What stands at a point, or behind it if `normal`, a unit vector with y down, is given. */
export function findTile(model: Model, x: number, y: number, normal?: Point): TileHit | undefined {
  const { unitsPerMeter } = model.scale;
  const near = piecesIn(model, pointBox(x, y, (normal ? 0.1 : LINE_REACH) * unitsPerMeter), () => true);
  // A body touches a floor, not the water in front of it.
  const firm = near.filter(({ piece }) => model.roles[piece.material].form !== "sensor");
  for (const candidates of firm.length < near.length ? [firm, near] : [near]) {
    for (const sidestep of normal ? SIDESTEPS : [0]) {
      for (const depth of normal ? DEPTHS : [0]) {
        const [normalX, normalY] = normal ?? [0, 0];
        const probeX = x - (normalX * depth + normalY * sidestep) * unitsPerMeter;
        const probeY = y - (normalY * depth - normalX * sidestep) * unitsPerMeter;
        const placed = topmostAt(candidates, probeX, probeY, Math.max(depth, LINE_REACH) * unitsPerMeter);
        if (placed) return toHit(model, placed, probeX, probeY);
      }
    }
  }
  return undefined;
}

function toHit(model: Model, { piece, cell }: Placed, x: number, y: number): TileHit {
  const { column, row } = cell ?? cellAt(model.sheets[0].lattice, x, y);
  const { value, layer, level, object } = piece.source;
  return {
    column,
    row,
    material: model.roles[piece.material].name,
    value,
    grid: cell?.grid ?? 0,
    layer,
    level,
    object,
  };
}
