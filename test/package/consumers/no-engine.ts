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
