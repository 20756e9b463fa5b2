// What a terrain holds. It is plain data, so that a worker can build shapes from a copy of it.

import { type Box, growBox } from "../../geometry/box.ts";
import type { Points } from "../../geometry/ring.ts";
import type { BackendOptions } from "../../grid/choose-backend.ts";
import type { Lattice } from "../tile-map.ts";
import { CHUNK_SIDE, chunkBox, chunksIn } from "./chunk.ts";
import { boxOfCells } from "./lattice.ts";
import type { Scale } from "./scale.ts";

export interface Model {
  readonly scale: Scale;
  readonly solidsAsBoxes: boolean;
  /** Passed to every call of the kernel. */
  readonly kernel: BackendOptions;
  /** Pieces name their material by its index here. */
  readonly roles: Role[];
  /** The indices and the groups of the solid roles. */
  readonly solidMaterials: number[];
  readonly solidGroups: Set<number>;
  hasSensors: boolean;
  /** The main grid comes first. Layers whose cells do not line up with it make further sheets. */
  readonly sheets: Sheet[];
  /** The indices of the further sheets, under each chunk that they may touch. */
  readonly sheetsAt: Map<number, Set<number>>;
  /** The pieces of map objects, under each chunk that they touch. */
  readonly objects: Map<number, Placed[]>;
  /** Every chunk that may hold shapes. */
  readonly chunks: Set<number>;
  /** How far a shape may reach out of the chunk that owns it. */
  overhang: number;
}

export type Form = "solid" | "oneWay" | "sensor";

/** What a material means to geometry. */
interface Role {
  readonly name: string;
  readonly form: Form;
  /** Materials of one group stop the same bodies, so they hide each other. Each sensor is its own group. */
  readonly group: number;
}

/** One area or line of one material, measured from a cell's or an object's origin. */
export interface Piece {
  readonly material: number;
  readonly box: Box;
  /** Outlines and holes. None for a line. */
  readonly rings: readonly Points[];
  readonly line?: Points;
  /** The rings stand for the circle inside `box`. */
  readonly isCircle?: boolean;
  /** "full": it is its whole cell, and goes through the kernel. "snug": it stays inside its upright cell. */
  readonly fit: "full" | "snug" | "loose";
  /** Where pieces overlap, the higher rank shows. */
  readonly rank: number;
  readonly source: PieceSource;
}

export interface PieceSource {
  /** The cell's value; 0 for an object that is no tile. */
  readonly value: number;
  /** The layer's path. */
  readonly layer: string;
  readonly level?: string;
  readonly object?: { readonly id: number | string; readonly name: string };
}

/** A piece with its origin at (x, y). Only a tile's has a cell. */
export interface Placed {
  readonly piece: Piece;
  readonly x: number;
  readonly y: number;
  readonly cell?: { readonly grid: number; readonly column: number; readonly row: number };
}

/** A sparse grid of cells. Each cell holds the index of a kind; kind 0 is empty. */
export interface Sheet {
  /** Its index in the model, which edits call its grid. */
  readonly index: number;
  /** In units. */
  readonly lattice: Lattice;
  /** Its cells are the model's cells, and its blocks the model's chunks. True of an orthogonal main grid. */
  readonly aligned: boolean;
  readonly blocks: Map<number, Block>;
  readonly kinds: Kind[];
  /** Every cell that may be filled is in this range. */
  extent: Box;
  /** What any kind covers, from its cell's origin. */
  reach: Box;
  /** The traits of all its kinds. */
  traits: number;
}

export interface Block {
  readonly cells: Uint16Array;
  /** The traits of every kind that it has held. */
  traits: number;
}

/** All that stands in a cell, topmost first. */
export interface Kind {
  readonly pieces: readonly Piece[];
  readonly traits: number;
}

// Traits let a chunk skip the passes that it has no need of.
/** Holds a whole cell of a solid or a sensor. */
export const FULL = 1;
/** Holds a piece that the kernel does not see: a slope, a line, a one-way tile. */
export const SHAPED = 2;

export function boxOfChunk({ scale }: Model, key: number): Box {
  return chunkBox(key, scale.cellWidth, scale.cellHeight);
}

export function chunksOverlapping({ scale }: Model, box: Box): number[] {
  return chunksIn(box, scale.cellWidth, scale.cellHeight);
}

/** Includes the chunks that the box only touches: a line on a border has a face in each. */
export function chunksTouching(model: Model, box: Box): number[] {
  return chunksOverlapping(model, growBox(box, 1));
}

/** The box that a range of a sheet's cells may fill. */
export function boxOfRange({ lattice, reach }: Sheet, cells: Box): Box {
  return boxOfCells(lattice, cells, reach);
}

/** Lists the chunks that may hold shapes of a range of a sheet's cells. */
export function occupy(model: Model, sheet: Sheet, cells: Box): void {
  const box = boxOfRange(sheet, cells);
  const keys = sheet.traits & SHAPED ? chunksTouching(model, box) : chunksOverlapping(model, box);
  for (const key of keys) {
    model.chunks.add(key);
    if (sheet.index > 0) model.sheetsAt.set(key, (model.sheetsAt.get(key) ?? new Set<number>()).add(sheet.index));
  }
}

/** The main sheet, and the others that may reach into a box. */
export function sheetsNear(model: Model, box: Box): readonly Sheet[] {
  if (model.sheets.length === 1) return model.sheets;
  const indices = new Set([0]);
  for (const key of chunksOverlapping(model, box))
    for (const index of model.sheetsAt.get(key) ?? []) indices.add(index);
  return [...indices].sort((a, b) => a - b).map((index) => model.sheets[index]);
}

/** Whether the material becomes boxes and polygons rather than chains. */
export function isFilled(model: Model, material: number): boolean {
  const { form } = model.roles[material];
  return form === "sensor" || (form === "solid" && model.solidsAsBoxes);
}

/** Whether the piece is small enough to become shapes of one chunk even where it crosses into others. */
export function mayStayWhole(model: Model, { box, material }: Pick<Piece, "box" | "material">): boolean {
  const { cellWidth, cellHeight } = model.scale;
  const fits = box.right - box.left <= CHUNK_SIDE * cellWidth && box.bottom - box.top <= CHUNK_SIDE * cellHeight;
  return fits && isFilled(model, material);
}
