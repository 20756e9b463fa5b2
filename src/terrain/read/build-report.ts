// Says what a terrain took from its map.

import type { ChosenLayer, DroppedShape, TerrainReport } from "../report.ts";
import { type Choice, type Choices, nothingMarked } from "./choose-layers.ts";
import type { SourceMap } from "./grid-map.ts";
import type { MaterialTable } from "./materials.ts";

/** What was found while the chosen layers were read. The counts are in the order of the choices. */
interface Findings {
  readonly tileCounts: readonly { readonly colliding: number; readonly ignored: number }[];
  readonly objectCounts: readonly number[];
  readonly dropped: readonly DroppedShape[];
}

export function buildReport(
  map: SourceMap,
  choices: Choices,
  _materials: MaterialTable,
  { tileCounts, objectCounts, dropped }: Findings,
): TerrainReport {
  const layers = [
    ...choices.tiles.map((choice, at) =>
      describeLayer(choice, "tiles", tileCounts[at].colliding, tileCounts[at].ignored),
    ),
    ...choices.objects.map((choice, at) =>
      describeLayer(choice, "objects", objectCounts[at], choice.layer.objects.length - objectCounts[at]),
    ),
    // A layer that `materialOf` was shown and took nothing from was not chosen.
  ].filter(({ markedBy, count }) => markedBy !== "materialOf" || count > 0);
  if (layers.length === 0) throw nothingMarked(map, choices.candidates);
  const sum = (type: ChosenLayer["type"]): number =>
    layers.reduce((total, layer) => total + (layer.type === type ? layer.count : 0), 0);
  return { layers, tiles: sum("tiles"), objects: sum("objects"), dropped, otherPlanes: choices.otherPlanes };
}

function describeLayer(
  { layer, markedBy }: Choice,
  type: ChosenLayer["type"],
  count: number,
  ignored: number,
): ChosenLayer {
  return { path: layer.path, level: layer.level, type, markedBy, count, ignored };
}
