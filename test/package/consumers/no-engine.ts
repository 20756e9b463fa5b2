import type { SavedEdits, ShapeFeed, Terrain, WorldObject } from "tileweld";
import { createTerrain, type Grid, mergeRects, packShapes, type Rect, type Shape, unpackShapes } from "tileweld";
import type { ShapeSource } from "tileweld/adapter";
import { loadMap } from "tileweld/maps";
import { createPool, type Pool } from "tileweld/pool";

const grid: Grid = { width: 1, height: 1, cells: new Uint16Array(1) };
const pool: Pool = createPool({ size: 2 });
const { signal } = new AbortController();

export const terrain = createTerrain(await loadMap("level.tmx"), { materialOf: (tile) => tile.class });
export const rects: Rect[] = [...mergeRects(grid), ...(await pool.mergeRects(grid, { signal, transfer: true }))];
export const shapes: Shape[] = (await pool.createTerrain(grid, { solids: "boxes", signal })).shapes();
export const source: ShapeSource = unpackShapes(packShapes(terrain));

// @ts-expect-error There is no such strategy.
await pool.mergeRects(grid, { strategy: "best" });

export const feed: ShapeFeed = terrain.follow();
export const spawn: WorldObject | undefined = terrain.findObject("player");
export const saved: SavedEdits = terrain.saveEdits();
terrain.onChange(({ cells }) => {
  for (const cell of cells) terrain.setTile(cell.column, cell.row, cell.previous, cell);
});
const hit = terrain.tileAt(0, 0);
if (hit) terrain.setTile(hit.column, hit.row, 0, hit);
terrain.restoreEdits(JSON.parse("{}"));

for (const shape of shapes) {
  if (shape.type !== "chain") continue;
  if (!shape.loop) shape.before[0] satisfies number;
  // @ts-expect-error A loop has no ghost points.
  else shape.after[0];
}

interface Surface {
  sound: "thud" | "splash";
}
export const typed = createTerrain<Surface>(grid, { materials: { 1: { userData: { sound: "thud" } } } });
typed.materials.get("1")?.userData?.sound satisfies "thud" | "splash" | undefined;
typed.raycast(0, 0, 1, 1, { filter: ({ userData }) => userData?.sound === "thud" });
(await pool.createTerrain(grid, { materials: { 1: { userData: 7 } } })).materials.get("1")?.userData?.toFixed();
export const untyped: Terrain = typed;
// @ts-expect-error There is no such sound.
createTerrain<Surface>(grid, { materials: { 1: { userData: { sound: "ping" } } } });
