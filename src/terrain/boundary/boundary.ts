// The one boundary of a terrain, which its shapes and its queries all read. A chunk is traced when it is first needed.

import { type Box, boxesOverlap, growBox, intersectBoxes } from "../../geometry/box.ts";
import { chunkBox, chunkColumnOf, chunkRowOf } from "../model/chunk.ts";
import {
  boxOfChunk,
  chunksOverlapping,
  DRAWN_SOLID,
  growByCells,
  LINE,
  MARGIN,
  type Model,
  ONE_WAY,
  traitsOfChunk,
  withFillers,
} from "../model/model.ts";
import { SheetView } from "../model/sheet.ts";
import type { ChainShape } from "../shape.ts";
import { traceLines, traceSolids } from "./drawn.ts";
import { keepIdentities } from "./identity.ts";
import { traceCells } from "./plain.ts";
import { type Traced, Tracing } from "./tracing.ts";

const NOTHING: Traced = { exposed: [], buried: [], patches: [] };

export class Boundary {
  readonly model: Model;
  readonly #plainSolids: SheetView;
  /** The chunks whose solids are all plain. */
  readonly #plain = new Map<number, { traced: Traced; isStale: boolean }>();
  readonly #solids = new Map<number, Tracing>();
  readonly #lines = new Map<number, Tracing>();

  constructor(model: Model) {
    this.model = model;
    this.#plainSolids = new SheetView(model.sheets[0], ({ solid }) => (solid ? solid.material + 1 : 0));
  }

  /** The outline of the solids, as far as the chunk owns it. */
  solidsOf(key: number): Traced {
    if (!(traitsOfChunk(this.model, key) & DRAWN_SOLID)) return this.#plainOf(key);
    const tracing =
      this.#solids.get(key) ??
      new Tracing(this.model, key, (scene, take) => traceSolids(scene, this.#plainSolids, take));
    this.#solids.set(key, tracing);
    return tracing.current();
  }

  /** Its solid lines and one-way tops. */
  linesOf(key: number): readonly ChainShape[] {
    if (!(traitsOfChunk(this.model, key) & (LINE | ONE_WAY))) return NOTHING.exposed;
    const tracing = this.#lines.get(key) ?? new Tracing(this.model, key, traceLines);
    this.#lines.set(key, tracing);
    return tracing.current().exposed;
  }

  /** Takes the box of the pieces that came or went. Returns the chunks whose boundary may have changed. */
  markChanged(box: Box): number[] {
    const { model } = this;
    const { cellWidth, cellHeight } = model.scale;
    const reach = withFillers(model, box);
    const cells: Box = {
      left: Math.floor(reach.left / cellWidth),
      top: Math.floor(reach.top / cellHeight),
      right: Math.ceil(reach.right / cellWidth),
      bottom: Math.ceil(reach.bottom / cellHeight),
    };
    // Among plain cells, a change reaches only the ghost points of chains that end beside it.
    const keys = chunksOverlapping(model, growByCells(model, reach, MARGIN)).filter(
      (key) => traitsOfChunk(model, key) !== 0 || boxesOverlap(reach, boxOfChunk(model, key)),
    );
    for (const key of keys) {
      const plain = this.#plain.get(key);
      if (plain) plain.isStale = true;
      this.#solids.get(key)?.markStale(cells);
      this.#lines.get(key)?.markStale(cells);
    }
    return keys;
  }

  /** Frees what can be traced again. */
  forget(key: number): void {
    for (const known of [this.#plain, this.#solids, this.#lines]) known.delete(key);
  }

  #plainOf(key: number): Traced {
    const known = this.#plain.get(key);
    if (known && !known.isStale) return known.traced;
    const { scale, kernel, roles, sheets } = this.model;
    let chains: readonly ChainShape[] = [];
    if (sheets[0].aligned && sheets[0].blocks.has(key)) {
      const range = intersectBoxes(growBox(chunkBox(key), 1), sheets[0].extent);
      const { left, top } = range;
      const cells = {
        grid: this.#plainSolids.read(range),
        left,
        top,
        nameOf: (label: number) => roles[label - 1].name,
      };
      chains = traceCells(
        cells,
        { column: chunkColumnOf(key), row: chunkRowOf(key), columns: 1, rows: 1 },
        scale,
        kernel,
      );
    }
    const traced = { ...NOTHING, exposed: keepIdentities(known?.traced.exposed ?? [], chains) };
    this.#plain.set(key, { traced, isStale: false });
    return traced;
  }
}
