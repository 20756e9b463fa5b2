// Chains are hollow, so a body that an edit leaves inside the ground would fall through it. This finds such bodies.

import type { Material } from "../core/material.ts";
import { once } from "../core/once.ts";
import { type Box, boxAt, boxesOverlap, centreOfBox, EMPTY_BOX, joinBoxes } from "../geometry/box.ts";
import type { ShapeSource } from "../terrain/shape.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { Occupant, Part, Search } from "./engine.ts";

/** In tiles. A body that is sunk in less than this merely touches the ground, and the engine will push it out. */
const TOUCH_DEPTH = 0.04;
/** A part that is round or turned is measured in this many rows and columns. */
const SLICES = 6;
/** In tiles. Edits this near each other share one search of the world. */
const NEAR = 16;
/** The most clusters, and the most areas in one. Further edits join the nearest cluster, which then is one area. */
const MAX_AREAS = 16;

/** What the search needs of a terrain. Packed shapes lack it, and never change. */
type EditableTerrain = Pick<Terrain, "materials" | "tileWidth" | "isFree" | "nearestFree" | "onChange">;

interface Burial<Mover> {
  readonly body: Mover;
  /** Moves the body to the nearest free place. */
  free(): void;
}

/** Edited areas that lie near each other, and the box around them all. */
interface EditCluster {
  bounds: Box;
  edited: Box[];
}

/** Notes where a terrain is edited, to search those places for buried bodies at the next sync. */
export class Burials {
  readonly #terrain: EditableTerrain;
  readonly #stopWatching: (() => void) | undefined;
  #clusters: EditCluster[] = [];

  constructor(source: ShapeSource) {
    this.#terrain = source as Terrain;
    this.#stopWatching = this.#terrain.onChange?.(({ region: { x, y, width, height } }) => {
      this.note(boxAt(x, y, width, height));
    }, "inner");
  }

  get hasEdits(): boolean {
    return this.#clusters.length > 0;
  }

  /** The bodies that the edits since the last call have buried, each once. */
  take<Mover>(world: Search<Mover>): Burial<Mover>[] {
    const clusters = this.#clusters;
    this.#clusters = [];
    const terrain = this.#terrain;
    // A body counts at the first cluster that buries it, since an engine may give it a new handle at each search.
    const firstClusterOf = ({ parts }: Occupant<Mover>): EditCluster | undefined =>
      clusters.find(({ edited }) => parts.some((part) => isBuried(terrain, part, edited)));
    return clusters
      .flatMap(
        (cluster) =>
          world.occupantsIn?.(cluster.bounds).filter((occupant) => firstClusterOf(occupant) === cluster) ?? [],
      )
      .map((occupant) => ({ body: occupant.body, free: once(() => free(terrain, occupant)) }));
  }

  close(): void {
    this.#stopWatching?.();
  }

  /** Has the next `take` search an area. */
  note(area: Box): void {
    const clusters = this.#clusters;
    const gaps = clusters.map(({ bounds }) => gapBetween(bounds, area));
    const least = Math.min(...gaps);
    if (clusters.length === 0 || (least > NEAR * this.#terrain.tileWidth && clusters.length < MAX_AREAS)) {
      clusters.push({ bounds: area, edited: [area] });
      return;
    }
    const cluster = clusters[gaps.indexOf(least)];
    cluster.bounds = joinBoxes(cluster.bounds, area);
    if (cluster.edited.push(area) > MAX_AREAS) cluster.edited = [cluster.bounds];
  }
}

function gapBetween(a: Box, b: Box): number {
  return Math.max(a.minX - b.maxX, b.minX - a.maxX, a.minY - b.maxY, b.minY - a.maxY);
}

/** A ball on a slope has solid in its bounds, but is not buried: only what lies well inside the part counts. */
function isBuried(terrain: EditableTerrain, part: Part, edited: readonly Box[]): boolean {
  const isBlocked = (box: Box): boolean => {
    if (!edited.some((area) => boxesOverlap(area, box))) return false;
    const { x, y } = centreOfBox(box);
    const filter = (material: Material): boolean => part.collidesWith(material);
    return !terrain.isFree(x, y, box.maxX - box.minX, box.maxY - box.minY, { filter });
  };
  return isBlocked(part) && innerBoxes(part, TOUCH_DEPTH * terrain.tileWidth).some(isBlocked);
}

/** Rows of boxes that fill a convex part, once it is shrunk about its middle by `margin` a side. */
function innerBoxes(part: Part, margin: number): Box[] {
  const middle = centreOfBox(part);
  const [halfWidth, halfHeight] = [part.maxX - middle.x, part.maxY - middle.y];
  // Places run from −1 to 1 across the part. The outermost are tested just inside its edge.
  const places = Array.from({ length: SLICES + 1 }, (_, i) => 0.999 * ((2 * i) / SLICES - 1));
  const isInside = (across: number, down: number): boolean =>
    part.contains({ x: middle.x + across * halfWidth, y: middle.y + down * halfHeight });
  const shrunk = (half: number): number => Math.max(half - margin, half / 2);
  const innerBox = (left: number, top: number, right: number, bottom: number): Box => ({
    minX: middle.x + left * shrunk(halfWidth),
    minY: middle.y + top * shrunk(halfHeight),
    maxX: middle.x + right * shrunk(halfWidth),
    maxY: middle.y + bottom * shrunk(halfHeight),
  });
  // A thin plank at an angle fills no row, but its middle counts.
  const boxes = [innerBox(0, 0, 0, 0)];
  for (let row = 0; row < SLICES; row++) {
    const inside = places.filter((across) => isInside(across, places[row]) && isInside(across, places[row + 1]));
    if (inside.length > 0) boxes.push(innerBox(inside[0], places[row], inside[inside.length - 1], places[row + 1]));
  }
  return boxes;
}

function free<Mover>(terrain: EditableTerrain, occupant: Occupant<Mover>): void {
  const materials = [...terrain.materials.values()];
  const parts = occupant.parts.filter((part) => materials.some((material) => part.collidesWith(material)));
  const box = parts.reduce(joinBoxes, EMPTY_BOX);
  const from = centreOfBox(box);
  const filter = (material: Material): boolean => parts.some((part) => part.collidesWith(material));
  const to = terrain.nearestFree(from.x, from.y, box.maxX - box.minX, box.maxY - box.minY, { filter });
  occupant.moveBy({ x: to.x - from.x, y: to.y - from.y });
}
