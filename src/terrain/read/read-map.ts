// Builds a terrain's model from a map.

import type { Material } from "../../core/material.ts";
import type { Lattice } from "../../geometry/lattice.ts";
import { Assigner } from "../../rules/assign.ts";
import { buildReport } from "../../rules/build-report.ts";
import { type BuildTerrain, chooseLayers, layersToPaint, wholeFirst } from "../../rules/choose-layers.ts";
import type { SourceMap } from "../../rules/grid-map.ts";
import { MaterialTable } from "../../rules/materials.ts";
import type { Settings } from "../../rules/options.ts";
import type { DroppedShape, TerrainReport } from "../../rules/report.ts";
import type { Layer, Level, ObjectLayer } from "../../rules/tile-map.ts";
import { addMaterial, type Model, newModel } from "../model/model.ts";
import { newTileGrid } from "../model/tile-grid.ts";
import { cellOffset, Layout } from "./layout.ts";
import { addObjects } from "./objects.ts";
import { paintLayer } from "./paint.ts";
import { Palette } from "./palette.ts";
import { TerrainLayer } from "./terrain-layer.ts";

/** A map as a terrain has read it. */
export interface ReadMap {
  readonly model: Model;
  readonly materials: ReadonlyMap<string, Material>;
  /** The tile layers that collide. Those that do as a whole come first, since an edit goes to the first that fits. */
  readonly layers: readonly TerrainLayer[];
  /** Every object layer of the chosen levels, colliding or not. */
  readonly objectLayers: readonly ObjectLayer[];
  readonly levels: readonly Level[];
  readonly report: TerrainReport;
}

/** `build` tries out the suggestions of a refusal. */
export function readMap(map: SourceMap, settings: Settings, build?: BuildTerrain): ReadMap {
  const choices = chooseLayers(map, settings, build);
  const tileChoices = layersToPaint(map, choices);
  const main = (tileChoices.length > 1 ? tileChoices.toSorted(wholeFirst) : tileChoices)[0]?.layer;
  const mainLattice = main?.lattice ?? orthogonalLattice(map);

  const layout = new Layout(map, mainLattice, main?.size, settings);
  const model = newModel(layout.scale, settings.kernel);
  const materials = new MaterialTable(settings.materials, (material) => addMaterial(model, material));
  const assigner = new Assigner(map, choices, materials, settings);
  const dropped: DroppedShape[] = [];
  const palettes: Palette[] = [];
  const addGrid = (lattice: Lattice): Palette => {
    const tileGrid = newTileGrid(palettes.length, lattice);
    model.tileGrids.push(tileGrid);
    palettes.push(new Palette(model, tileGrid, dropped));
    return palettes[tileGrid.index];
  };
  const mainGrid = addGrid(layout.toUnits(mainLattice)).tileGrid;
  const layers = tileChoices.map((choice, rank) => {
    const lattice = choice.layer.lattice === mainLattice ? mainGrid.lattice : layout.toUnits(choice.layer.lattice);
    for (const palette of palettes) {
      const offset = cellOffset(palette.tileGrid.lattice, lattice);
      if (offset) return new TerrainLayer(choice, palette, offset, assigner, rank, settings);
    }
    return new TerrainLayer(choice, addGrid(lattice), { x: 0, y: 0 }, assigner, rank, settings);
  });

  const tileCounts = layers.map((layer) => paintLayer(model, layer, layers.length === 1));
  const objectCounts = addObjects(model, choices.objects, assigner, layers.length, dropped);
  return {
    model,
    materials: materials.byName,
    layers: layers.length > 1 ? layers.sort((a, b) => wholeFirst(a.choice, b.choice)) : layers,
    ...chosenParts(map, choices.candidates),
    report: buildReport(map, choices, materials, { tileCounts, objectCounts, dropped }),
  };
}

function orthogonalLattice({ tileWidth = 1, tileHeight = 1 }: SourceMap): Lattice {
  return { x: 0, y: 0, columnStep: [tileWidth, 0], rowStep: [0, tileHeight] };
}

/** The object layers and levels that are not left out by the options `level` and `plane`. */
function chosenParts(map: SourceMap, candidates: readonly Layer[]): Pick<ReadMap, "objectLayers" | "levels"> {
  if (map.levels.length === 0) return { objectLayers: map.objectLayers, levels: map.levels };
  const layers = new Set(candidates);
  const levels = new Set(candidates.map(({ level, plane }) => `${plane}/${level}`));
  return {
    objectLayers: map.objectLayers.filter((layer) => layers.has(layer)),
    levels: map.levels.filter(({ name, plane }) => levels.has(`${plane}/${name}`)),
  };
}
