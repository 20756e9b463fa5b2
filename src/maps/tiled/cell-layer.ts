import { once } from "../../core/once.ts";
import { roleOf } from "../../rules/roles.ts";
import type { CellBlock, TileLayer } from "../../rules/tile-map.ts";
import { orError } from "../files.ts";
import { GID_MASK, narrowed, tileLayer } from "../tile-layer.ts";
import { cellName, type DeclaredBlock, decodeBlock } from "./cells.ts";
import type { Context } from "./context.ts";
import type { FlatLayer } from "./layers.ts";

/** Art is most of a map, so a layer that is not likely to collide is decoded only when its cells are asked for. */
export function readTileLayer(
  flat: FlatLayer,
  declared: readonly DeclaredBlock[],
  infinite: boolean,
  context: Context,
): TileLayer {
  const { fields, layer } = flat;
  const { projection, table, describedTiles, warnings } = context;
  const needed = context.mayCollide(layer);
  // A tile that its tileset no longer has can carry no mark, so art can do without it.
  const needs = (gid: number): boolean =>
    needed && (table.isUnknown(gid) || context.isMarked(layer) || roleOf(layer.path) !== "art");
  const isBare =
    !infinite && !["data", "chunks", "encoding"].some((key) => fields.has(key)) && !context.isMarked(layer);
  if (isBare) warnings.push(`${fields.place}: the layer has no data, and is taken as empty`);

  const decode = once(() =>
    declared.map((block): CellBlock => {
      const { column, row, width, height } = block;
      const values = isBare ? new Uint32Array(width * height) : decodeBlock(block, fields, context.library.extras);
      checkGids(values, needs, context, (index) => `${fields.place}, ${cellName(block, index)}`);
      return { column, row, width, height, values: narrowed(values) };
    }),
  );
  // A damaged tileset may have marked any of its tiles.
  if (needed || table.errors().some(({ code }) => code !== "missing-file")) decode();

  // A GID that no tileset has becomes an unreadable tile only once it has been met.
  const tileOf = (value: number) => context.tileOf(value) ?? (orError(decode) && context.tileOf(value));
  const [first] = declared;
  const size = !infinite && first?.fields === fields ? { width: first.width, height: first.height } : undefined;
  const { x, y } = projection.lattice;
  const lattice = { ...projection.lattice, x: x + flat.offsetX, y: y + flat.offsetY };
  return tileLayer(layer, { lattice, size, decode, tileOf, describedTiles }, fields.place);
}

/** Also empties the cells that have nothing but flip bits. */
function checkGids(
  values: Uint32Array,
  needs: (gid: number) => boolean,
  { table, warnings }: Context,
  placeOf: (index: number) => string,
): void {
  const sure = Math.min(table.surelyTilesBelow(), GID_MASK);
  let checked = 0;
  for (let index = 0; index < values.length; index++) {
    if (values[index] < sure) continue;
    const gid = values[index] & GID_MASK;
    if (gid === 0) values[index] = 0;
    else if (gid >= sure && gid !== checked) {
      if (!table.holds(gid)) table.admit(gid, needs(gid), placeOf.bind(undefined, index), warnings);
      checked = gid;
    }
  }
}
