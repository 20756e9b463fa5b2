// The images of a map's tiles and tile objects, in the order that its editor draws them.

import { describe, TileweldError } from "../core/error.ts";
import { cellOriginX, cellOriginY } from "../geometry/lattice.ts";
import { hasObjects } from "../rules/things.ts";
import type { ObjectLayer, PlacedImage, TileLayer, TileMap } from "../rules/tile-map.ts";
import { inSequence, translation } from "./tiled/transform.ts";

/** The image of every visible tile and tile object, the bottom one first. */
export function* imagesOf(map: TileMap): Generator<PlacedImage> {
  if (!map?.drawnLayers) {
    throw new TileweldError("invalid-argument", `imagesOf takes a result of loadMap or parseMap, not ${describe(map)}`);
  }
  for (const { layer, order, images } of map.drawnLayers) {
    if (!layer.visible) continue;
    yield* images?.() ?? (hasObjects(layer) ? imagesOfObjects(layer, order) : imagesOfCells(layer, String(order)));
  }
}

function* imagesOfObjects(layer: ObjectLayer, drawOrder: unknown): Generator<PlacedImage> {
  const objects = drawOrder === "index" ? layer.objects : layer.objects.toSorted((a, b) => a.y - b.y);
  for (const object of objects) {
    if (object.image && object.visible) yield { ...object.image, opacity: layer.opacity, layer, object };
  }
}

/** Line by line on the screen. A render order such as "left-up" says in which directions. */
function* imagesOfCells(layer: TileLayer, renderOrder: string): Generator<PlacedImage> {
  const { lattice, opacity } = layer;
  const cells = Array.from(layer.tiles(), ({ image, column, row }) => {
    const [x, y] = [cellOriginX(lattice, column, row), cellOriginY(lattice, column, row)];
    return { image, column, row, x, y };
  });
  const [across, down] = [renderOrder.startsWith("left") ? -1 : 1, renderOrder.endsWith("up") ? -1 : 1];
  for (const { image, column, row, x, y } of cells.sort((a, b) => down * (a.y - b.y) || across * (a.x - b.x))) {
    if (!image) continue;
    yield { ...image, transform: inSequence(image.transform, translation(x, y)), opacity, layer, column, row };
  }
}
