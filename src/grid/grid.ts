/** Row-major cells, y down. 0 is empty, and any other value up to 65,535 is solid. */
export interface Grid {
  width: number;
  height: number;
  cells: Uint16Array;
}

/** A grid whose cells may be any array of integers from 0 to 65,535. */
export interface GridLike {
  readonly width: number;
  readonly height: number;
  readonly cells: ArrayLike<number>;
}

export const MAX_SIDE = 65_535;
export const MAX_CELLS = 2 ** 26;
