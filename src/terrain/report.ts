/** What a terrain took from its map. Edits do not change the counts. */
export interface TerrainReport {
  readonly layers: readonly ChosenLayer[];
  /** Colliding tiles and objects, over all layers. */
  readonly tiles: number;
  readonly objects: number;
  /** Shapes that Box2D cannot hold. A tile's shape is listed once a layer. */
  readonly dropped: readonly DroppedShape[];
  /** LDtk: the planes that hold other levels, and were left out. */
  readonly otherPlanes: readonly string[];
}

export interface ChosenLayer {
  readonly path: string;
  readonly level?: string;
  readonly type: "tiles" | "objects";
  /**
   * "option": `layers` names it. "layer": the file marks all of it. "contents": the file marks some of its tiles or
   * objects. "materialOf": the file marks nothing, so `materialOf` chose.
   */
  readonly markedBy: "option" | "layer" | "contents" | "materialOf";
  /** Its colliding tiles or objects. */
  readonly count: number;
  /** Those that do not collide. */
  readonly ignored: number;
}

export interface DroppedShape {
  /** Such as `level.tmx: layer "Collisions", object 12 at (32, 64)`. */
  readonly place: string;
  readonly reason: string;
}
