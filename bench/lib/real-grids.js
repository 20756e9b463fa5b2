import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/**
 * The `{ name, grid }` pairs in `$TILEWELD_CORPUS/grids`, or none without that variable.
 * Each file is a gzip of a little-endian 32-bit width and height, then the 16-bit cells.
 */
export function realGrids() {
  if (!process.env.TILEWELD_CORPUS) return [];
  const folder = join(process.env.TILEWELD_CORPUS, "grids");
  return readdirSync(folder)
    .filter((file) => file.endsWith(".u16.gz"))
    .map((file) => {
      const { buffer } = new Uint8Array(gunzipSync(readFileSync(join(folder, file))));
      const [width, height] = new Uint32Array(buffer, 0, 2);
      return { name: file.replace(".u16.gz", ""), grid: { width, height, cells: new Uint16Array(buffer.slice(8)) } };
    });
}
