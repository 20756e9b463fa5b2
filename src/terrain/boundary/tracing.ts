// One chunk's drawn edges, kept by cell, so that an edit traces only the cells around it again.

import { type Box, boxAt, boxHolds, growBox, intersectBoxes, isEmptyBox, moveBox } from "../../geometry/box.ts";
import { joinLinks } from "../../geometry/link.ts";
import { CHUNK_SIDE, chunkBox } from "../model/chunk.ts";
import { MARGIN, type Model } from "../model/model.ts";
import type { ChainShape } from "../shape.ts";
import type { TakeEdge } from "./drawn.ts";
import { Spares } from "./identity.ts";
import { type Patch, type Run, runThrough, TracedEdge } from "./run.ts";
import { Scene } from "./scene.ts";

const CHUNK: Box = /* @__PURE__ */ boxAt(0, 0, CHUNK_SIDE, CHUNK_SIDE);
const WINDOW: Box = /* @__PURE__ */ growBox(CHUNK, MARGIN);
const WINDOW_SIDE = CHUNK_SIDE + 2 * MARGIN;
/** An edit to these cells moves no cut at the chunk's border. */
const CORE: Box = /* @__PURE__ */ growBox(CHUNK, -MARGIN);

/** What a chunk's runs add up to. */
export interface Traced {
  /** The chains that bodies meet first, and those that lie under a solid of another filter. */
  readonly exposed: readonly ChainShape[];
  readonly buried: readonly ChainShape[];
  readonly patches: readonly Patch[];
}

export class Tracing {
  readonly #model: Model;
  readonly #cells: Box;
  readonly #produce: (scene: Scene, take: TakeEdge) => void;
  readonly #edgesAt = new Array<TracedEdge[] | undefined>(WINDOW_SIDE * WINDOW_SIDE);
  /** A run keeps its place, and new ones come last. */
  #runs: Run[] = [];
  /** Ranges of the window whose edges are out of date. */
  #stale: Box[] = [WINDOW];
  #traced: Traced = { exposed: [], buried: [], patches: [] };

  constructor(model: Model, key: number, produce: (scene: Scene, take: TakeEdge) => void) {
    this.#model = model;
    this.#cells = chunkBox(key);
    this.#produce = produce;
  }

  /** Takes a range of the model's cells. */
  markStale(cells: Box): void {
    const range = intersectBoxes(moveBox(cells, -this.#cells.left, -this.#cells.top), WINDOW);
    if (isEmptyBox(range) || this.#stale.some((other) => boxHolds(other, range))) return;
    // So many edits cost more one by one than a new start.
    this.#stale = this.#stale.length < 64 ? [...this.#stale, range] : [WINDOW];
  }

  current(): Traced {
    if (this.#stale.length === 0) return this.#traced;
    const loose: TracedEdge[] = [];
    for (const range of this.#stale) this.#retrace(range, loose);
    // All at once, since the rim of one range may hold only some edges of a fork that another has opened.
    const around = this.#stale.map((range) => this.#edgesIn(growBox(range, 1)));
    joinLinks(around.length === 1 ? around[0] : [...new Set(around.flat())]);
    if (this.#stale.some((range) => !boxHolds(CORE, range))) for (const run of this.#runs) run.isBroken ||= run.isCut;
    this.#stale = [];

    const broken = this.#runs.filter((run) => run.isBroken);
    const spares = new Spares(broken.flatMap((run) => run.chains));
    if (broken.length > 0) this.#runs = this.#runs.filter((run) => !run.isBroken);
    const { cellWidth, cellHeight } = this.#model.scale;
    const [x, y] = [this.#cells.left * cellWidth, this.#cells.top * cellHeight];
    for (const edges of [loose, ...broken.map((run) => run.edges)]) {
      for (const edge of edges) {
        if (edge.isGone || !edge.isOwn || edge.run?.isBroken === false) continue;
        this.#runs.push(runThrough(edge, this.#model, x, y, spares));
      }
    }

    const traced = { exposed: [] as ChainShape[], buried: [] as ChainShape[], patches: [] as Patch[] };
    for (const { chains, patches, isBuried } of this.#runs) {
      for (const chain of chains) (isBuried ? traced.buried : traced.exposed).push(chain);
      for (const patch of patches) traced.patches.push(patch);
    }
    this.#traced = traced;
    return traced;
  }

  /** Replaces the edges of a range, and breaks every link and run that they may bear on. */
  #retrace(range: Box, added: TracedEdge[]): void {
    const { cellWidth, cellHeight } = this.#model.scale;
    const scene = new Scene(this.#model, this.#cells.left, this.#cells.top, range);
    const { left, top, right, bottom } = scene.box;
    const isInRange = (x: number, y: number): boolean => x >= left && x <= right && y >= top && y <= bottom;
    for (const edge of this.#edgesIn(growBox(range, 1))) {
      const [atStart, atEnd] = [isInRange(edge.x0, edge.y0), isInRange(edge.x1, edge.y1)];
      if (atStart) edge.previous = undefined;
      if (atEnd) edge.next = undefined;
      if (edge.run && (atStart || atEnd)) edge.run.isBroken = true;
    }
    for (const edge of this.#edgesIn(range)) edge.isGone = true;
    for (let row = range.top; row < range.bottom; row++) {
      this.#edgesAt.fill(undefined, indexOf(range.left, row), indexOf(range.right, row));
    }

    this.#produce(scene, (x0, y0, x1, y1, network, material) => {
      // An edge on a cell's border belongs to the cell behind it.
      const column = Math.floor((x0 + x1 - Math.sign(y1 - y0) / 2) / (2 * cellWidth));
      const row = Math.floor((y0 + y1 + Math.sign(x1 - x0) / 2) / (2 * cellHeight));
      if (column < range.left || column >= range.right || row < range.top || row >= range.bottom) return;
      const edge = new TracedEdge(x0 | 0, y0 | 0, x1 | 0, y1 | 0, network, material);
      edge.isOwn = column >= 0 && column < CHUNK_SIDE && row >= 0 && row < CHUNK_SIDE;
      const index = indexOf(column, row);
      this.#edgesAt[index] ??= [];
      this.#edgesAt[index].push(edge);
      added.push(edge);
    });
  }

  #edgesIn(cells: Box): TracedEdge[] {
    const { left, top, right, bottom } = intersectBoxes(cells, WINDOW);
    const found: TracedEdge[] = [];
    for (let row = top; row < bottom; row++) {
      for (let index = indexOf(left, row), end = indexOf(right, row); index < end; index++) {
        const edges = this.#edgesAt[index];
        if (edges) for (const edge of edges) found.push(edge);
      }
    }
    return found;
  }
}

function indexOf(column: number, row: number): number {
  return ((row + MARGIN) * WINDOW_SIDE + column + MARGIN) | 0;
}
