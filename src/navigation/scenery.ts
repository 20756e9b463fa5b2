// Navigation's own copy of the terrain, read a block at a time when it is first needed.
import { boxAround } from "../geometry/box.ts";
import { type Points, ringsHold } from "../geometry/ring.ts";
import type { Edge, Region } from "../terrain/shape.ts";
import type { Terrain } from "../terrain/terrain.ts";
import { type Body, MAX_SLOPE } from "./body.ts";
import { Obstacle } from "./obstacle.ts";
import { type Area, cutLine, EPSILON, growArea, intersectAreas, keyOf, touches } from "./range.ts";

/** In tiles: the terrain's own chunks, which it answers for most cheaply. */
const BLOCK = 64;

/** An edge that is not upright, from (left, y0) to (right, y1). */
export interface Surface extends Area {
  readonly y0: number;
  readonly y1: number;
  readonly kind: "solid" | "oneWay" | "hazard" | "ceiling";
}

export interface Pool extends Area {
  readonly ring: Points;
}

export interface Scene {
  readonly area: Area;
  readonly obstacles: Obstacle[];
  readonly surfaces: Surface[];
  readonly ladders: Area[];
  /** The insides of the sensors to avoid. Their outlines are among the obstacles. */
  readonly pools: Pool[];
}

export class Scenery {
  readonly #terrain: Terrain;
  readonly #body: Body;
  readonly #blocks = new Map<number, Scene>();

  constructor(terrain: Terrain, body: Body) {
    this.#terrain = terrain;
    this.#body = body;
  }

  /** All that a body with its feet in `area` can touch. What lies along the border of a block comes twice. */
  around(area: Area): Scene {
    const scene = emptyScene(area);
    const near = growArea(area, this.#body.radius + 0.25, 0.25);
    const beside = growArea(near, this.#body.radius, this.#body.stepHeight);
    const reach = { ...beside, top: beside.top + this.#body.headroom };
    this.#forBlocks(reach, (key, column, row) => {
      const block = this.#blocks.get(key) ?? this.#read(column, row);
      this.#blocks.set(key, block);
      for (const obstacle of block.obstacles) if (touches(obstacle, near)) scene.obstacles.push(obstacle);
      for (const surface of block.surfaces) if (touches(surface, beside)) scene.surfaces.push(surface);
      for (const ladder of block.ladders) if (touches(ladder, reach)) scene.ladders.push(ladder);
      for (const pool of block.pools) if (touches(pool, reach)) scene.pools.push(pool);
    });
    return scene;
  }

  forget(area: Area): void {
    this.#forBlocks(growArea(area, 0.25, 0.25), (key) => this.#blocks.delete(key));
  }

  /** Whether the centre of a body with its feet here is inside a solid. */
  isBuried(x: number, feet: number): boolean {
    const centre = this.#body.centreAt(x, feet);
    return this.#terrain.isSolid(centre.x, centre.y);
  }

  toArea({ x, y, width, height }: Region): Area {
    const { unit, up } = this.#body;
    const bottom = (up > 0 ? y : -y - height) / unit;
    return { left: x / unit, right: (x + width) / unit, bottom, top: bottom + height / unit };
  }

  #forBlocks({ left, right, bottom, top }: Area, visit: (key: number, column: number, row: number) => void): void {
    for (let row = Math.floor(bottom / BLOCK); row * BLOCK <= top; row++) {
      for (let column = Math.floor(left / BLOCK); column * BLOCK <= right; column++) {
        visit(keyOf(column, row), column, row);
      }
    }
  }

  /** All is cut at the block's borders, so that an edit in another block cannot outdate it. */
  #read(column: number, row: number): Scene {
    const { unit, up } = this.#body;
    const side = BLOCK * unit;
    const region = { x: column * side, y: (up > 0 ? row : -row - 1) * side, width: side, height: side };
    const scene = emptyScene(this.toArea(region));
    const edges = this.#terrain.edgesIn(region);
    for (const edge of edges) {
      if (!this.#isBevel(edge, edges)) this.#addEdge(scene, edge);
      else for (const half of squareOff(edge, up)) this.#addEdge(scene, half);
    }
    for (const { points, material } of this.#terrain.sensorsIn(region)) {
      const isAvoided = this.#body.avoids(material);
      if (!isAvoided && !material.ladder) continue;
      const ring = points.map((value, at) => (at % 2 ? value * up : value) / unit);
      const { left, right, top: bottom, bottom: top } = boxAround(ring);
      const area = intersectAreas({ left, right, bottom, top }, scene.area);
      if (area.right - area.left < EPSILON || area.top - area.bottom < EPSILON) continue;
      if (isAvoided) scene.pools.push({ ...area, ring });
      else scene.ladders.push(area);
      for (let at = 0; isAvoided && at < points.length; at += 2) {
        const next = (at + 2) % points.length;
        this.#addEdge(scene, { x0: points[at], y0: points[at + 1], x1: points[next], y1: points[next + 1], material });
      }
    }
    return scene;
  }

  /** Whether an edge is a step with a leaning face: too steep to walk on, low, and not a part of a steep curve. */
  #isBevel(edge: Edge, edges: readonly Edge[]): boolean {
    const { up, unit, stepHeight } = this.#body;
    const isSteep = ({ x0, y0, x1, y1 }: Edge): boolean =>
      (x0 - x1) * up > 0 && Math.abs((y1 - y0) / (x1 - x0)) > MAX_SLOPE;
    const meets = (a: Edge, b: Edge): boolean => a.x1 === b.x0 && a.y1 === b.y0;
    if (Math.abs(edge.y1 - edge.y0) > stepHeight * unit || !isSteep(edge)) return false;
    return !edges.some((other) => isSteep(other) && (meets(edge, other) || meets(other, edge)));
  }

  #addEdge(scene: Scene, edge: Edge): void {
    const { unit, up } = this.#body;
    const { material } = edge;
    const line = cutLine(edge.x0 / unit, (edge.y0 * up) / unit, edge.x1 / unit, (edge.y1 * up) / unit, scene.area);
    if (!line) return;
    const [x0, y0, x1, y1] = line;
    const isAvoided = this.#body.avoids(material);
    if (isAvoided || !material.oneWay) scene.obstacles.push(new Obstacle(this.#body, x0, y0, x1, y1, isAvoided));
    if (Math.abs(x1 - x0) < EPSILON) return;

    const [left, right, bottom, top] = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
    const facesUp = (x0 - x1) * up > 0;
    const kind = !facesUp ? "ceiling" : isAvoided ? "hazard" : material.oneWay ? "oneWay" : "solid";
    scene.surfaces.push({ left, right, bottom, top, y0: x0 < x1 ? y0 : y1, y1: x0 < x1 ? y1 : y0, kind });
    // A one-way ladder shows only the top of each of its tiles.
    if (kind === "oneWay" && material.ladder) {
      scene.ladders.push({ left, right, bottom: bottom - this.#terrain.tileHeight / unit, top });
    }
  }
}

/** An upright edge and a flat one at its top, between the ends of a slope. */
function squareOff(edge: Edge, up: number): Edge[] {
  const [x, y] = edge.y0 * up < edge.y1 * up ? [edge.x0, edge.y1] : [edge.x1, edge.y0];
  return [
    { ...edge, x1: x, y1: y },
    { ...edge, x0: x, y0: y },
  ];
}

export function isInPool({ pools }: Scene, x: number, y: number): boolean {
  return pools.some((pool) => touches(pool, { left: x, right: x, bottom: y, top: y }) && ringsHold([pool.ring], x, y));
}

function emptyScene(area: Area): Scene {
  return { area, obstacles: [], surfaces: [], ladders: [], pools: [] };
}
