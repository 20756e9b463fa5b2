// Chains are hollow, so a body that an edit leaves inside the ground would fall through it. This finds such bodies.
import { once } from "../core/once.ts";
import type { Material, ShapeSource } from "../terrain/shape.ts";
import type { Terrain } from "../terrain/terrain.ts";
import { boundsOf, boundsOverlap, centerOf, joinBounds } from "./bounds.ts";
import type { Adapter, Bounds, Occupant, Part } from "./engine.ts";

/** In tiles. A body that is sunk in less than this merely touches the ground, and the engine will push it out. */
const TOUCH_DEPTH = 0.04;
/** A part that is round or turned is measured in this many rows and columns. */
const SLICES = 6;
/** More edits than this between two syncs are searched as one area. */
const MAX_AREAS = 16;

/** What the search needs of a terrain. Packed shapes lack it, and never change. */
type EditableTerrain = Pick<Terrain, "materials" | "tileWidth" | "isFree" | "nearestFree" | "onChange">;

export interface Burial<Mover> {
  readonly body: Mover;
  /** Moves the body to the nearest free place. */
  free(): void;
}

/** Watches a terrain's edits. */
export class Burials {
  readonly #terrain: EditableTerrain;
  readonly #stopWatching: (() => void) | undefined;
  #edited: Bounds[] = [];

  constructor(source: ShapeSource) {
    this.#terrain = source as Terrain;
    this.#stopWatching = this.#terrain.onChange?.(({ region: { x, y, width, height } }) => {
      this.#edited.push(boundsOf([[x, y, x + width, y + height]]));
      if (this.#edited.length > MAX_AREAS) this.#edited = [joinBounds(this.#edited)];
    });
  }

  /** The bodies that the edits since the last call have buried, each once. */
  take<Mover>(world: Pick<Adapter<never, never, never, Mover>, "occupantsIn">): Burial<Mover>[] {
    if (this.#edited.length === 0) return [];
    const edited = this.#edited;
    this.#edited = [];
    const terrain = this.#terrain;
    return (world.occupantsIn?.(joinBounds(edited)) ?? [])
      .filter(({ parts }) => parts.some((part) => isBuried(terrain, part, edited)))
      .map((occupant) => ({ body: occupant.body, free: once(() => free(terrain, occupant)) }));
  }

  close(): void {
    this.#stopWatching?.();
  }
}

/** A ball on a slope has solid in its bounds, but is not buried: only what lies well inside the part counts. */
function isBuried(terrain: EditableTerrain, part: Part, edited: readonly Bounds[]): boolean {
  const isBlocked = (box: Bounds): boolean => {
    if (!edited.some((area) => boundsOverlap(area, box))) return false;
    const { x, y } = centerOf(box);
    const filter = (material: Material): boolean => part.collidesWith(material);
    return !terrain.isFree(x, y, box.maxX - box.minX, box.maxY - box.minY, { filter });
  };
  return isBlocked(part) && innerBoxes(part, TOUCH_DEPTH * terrain.tileWidth).some(isBlocked);
}

/** Rows of boxes that fill a convex part, once it is shrunk about its middle by `margin` a side. */
function innerBoxes(part: Part, margin: number): Bounds[] {
  const middle = centerOf(part);
  const [halfWidth, halfHeight] = [part.maxX - middle.x, part.maxY - middle.y];
  // Places run from −1 to 1 across the part. The outermost are tested just inside its edge.
  const places = Array.from({ length: SLICES + 1 }, (_, i) => 0.999 * ((2 * i) / SLICES - 1));
  const isInside = (across: number, down: number): boolean =>
    part.contains({ x: middle.x + across * halfWidth, y: middle.y + down * halfHeight });
  const shrunk = (half: number): number => Math.max(half - margin, half / 2);
  const boxAt = (left: number, top: number, right: number, bottom: number): Bounds => ({
    minX: middle.x + left * shrunk(halfWidth),
    minY: middle.y + top * shrunk(halfHeight),
    maxX: middle.x + right * shrunk(halfWidth),
    maxY: middle.y + bottom * shrunk(halfHeight),
  });
  // A thin plank at an angle fills no row, but its middle counts.
  const boxes = [boxAt(0, 0, 0, 0)];
  for (let row = 0; row < SLICES; row++) {
    const inside = places.filter((across) => isInside(across, places[row]) && isInside(across, places[row + 1]));
    if (inside.length > 0) boxes.push(boxAt(inside[0], places[row], inside[inside.length - 1], places[row + 1]));
  }
  return boxes;
}

function free<Mover>(terrain: EditableTerrain, occupant: Occupant<Mover>): void {
  const materials = [...terrain.materials.values()];
  const parts = occupant.parts.filter((part) => materials.some((material) => part.collidesWith(material)));
  const box = joinBounds(parts);
  const from = centerOf(box);
  const filter = (material: Material): boolean => parts.some((part) => part.collidesWith(material));
  const to = terrain.nearestFree(from.x, from.y, box.maxX - box.minX, box.maxY - box.minY, { filter });
  occupant.moveBy({ x: to.x - from.x, y: to.y - from.y });
}
