import { createTerrain } from "../../src/index.ts";

/** A character's place is its cell value. */
export const TILES = ".#~=-w/\\gb";

const materials = {
  "#": { friction: 0.4 },
  "~": { friction: 0.02 },
  "=": { friction: 0.9 },
  "-": { oneWay: true },
  w: { sensor: true },
  "/": { shape: "slopeUp", madeOf: "#" },
  "\\": { shape: "slopeDown", madeOf: "#" },
  g: { filter: { categoryBits: 2 } },
  b: { restitution: 0.8 },
};

/** Rock #, ice ~, dirt =, one-way -, water w, slopes / and \, a gate g of category 2, and bouncy b. */
export function terrainOf(rows, options) {
  const cells = [...rows.join("")].map((tile) => TILES.indexOf(tile));
  const grid = { width: rows[0].length, height: rows.length, cells };
  return createTerrain(grid, { materialOf: (tile) => TILES[tile.value], materials, ...options });
}

export const transpose = (rows) => [...rows[0]].map((_, column) => rows.map((row) => row[column]).join(""));

/** A box for each tile: the form that snags. */
export function tileBoxes(rows, down = 1) {
  return rows.flatMap((row, y) =>
    [...row].flatMap((tile, x) => (tile === "." ? [] : { x, y: down > 0 ? y : -y - 1, width: 1, height: 1 })),
  );
}

/**
 * Drives a body along `axis` at `speed`, while `press` adds to its velocity across, as gravity would.
 * Returns the number of steps that covered less than half of their way, or ended at less than half the speed.
 */
export function countSnags(sim, body, { speed, steps, axis = "x", press = 0 }) {
  let snags = 0;
  for (let i = 0; i < steps; i++) {
    const from = body.position()[axis];
    const { x, y } = body.velocity();
    if (axis === "x") body.setVelocity(speed, y + press / 60);
    else body.setVelocity(x + press / 60, speed);
    sim.step();
    if (((body.position()[axis] - from) * 60) / speed < 0.5 || body.velocity()[axis] / speed < 0.5) snags++;
  }
  return snags;
}

export { runs } from "../terrain/support.js";
