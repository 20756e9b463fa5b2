import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The corpus's TMX maps that tmx-parser can read, from the smallest to the largest. */
export function realMaps() {
  const folder = process.env.TILEWELD_CORPUS;
  if (!folder) return [];
  const beyondPeer = ["infinite", "data-zstd", "groups", "tileset-cross-format"];
  return JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"))
    .filter(({ format, features }) => format === "tmx" && !features.some((feature) => beyondPeer.includes(feature)))
    .map(({ file, width, height, layers, collisionLayer }) => ({
      path: join(folder, file),
      area: width * height,
      cells: width * height * layers.length,
      collisionLayer: layers.some(({ name }) => name === collisionLayer) ? collisionLayer : undefined,
    }))
    .sort((a, b) => a.area - b.area);
}
