// The two questions that decide a boundary's topology, answered exactly for whole numbers below 2^52.
// Both measure from a point on the line, which runs along (dx, dy) and faces (dy, −dx).

/** Products below this, and their differences, are exact in a double. */
const EXACT = 2 ** 51;
/** A quotient this near a half may have been rounded to the wrong side of it. */
const DOUBT = 1e-4;

/** 1 for a point in front of the line, −1 for one behind it, and 0 for one on it. */
export function sideOf(dx: number, dy: number, x: number, y: number): number {
  // Rounding keeps the order of two products, so only a tie between large ones is in doubt.
  const a = dy * x;
  const b = dx * y;
  if (a !== b) return a > b ? 1 : -1;
  return Math.abs(a) < EXACT ? 0 : Math.sign(Number(wideHeight(dx, dy, x, y)));
}

/** The result of the last `findCrossing`. */
export const crossing = { x: 0, y: 0 };

/**
 * Finds the whole-numbered point nearest to where the segment from a to b meets the line. Halves round up.
 * It depends on the true point alone, so all edges through one point agree on it, in whatever chunk they are traced.
 */
export function findCrossing(dx: number, dy: number, ax: number, ay: number, bx: number, by: number): void {
  const fromHeight = dy * ax - dx * ay;
  const share = fromHeight / (fromHeight - (dy * bx - dx * by));
  const across = (bx - ax) * share + 0.5;
  const down = (by - ay) * share + 0.5;
  const largest = Math.abs(dy) * (Math.abs(ax) + Math.abs(bx)) + Math.abs(dx) * (Math.abs(ay) + Math.abs(by));
  if (largest < EXACT && isClear(across) && isClear(down)) {
    crossing.x = ax + Math.floor(across);
    crossing.y = ay + Math.floor(down);
    return;
  }
  const height = wideHeight(dx, dy, ax, ay);
  const drop = height - wideHeight(dx, dy, bx, by);
  crossing.x = ax + roundQuotient(BigInt(bx - ax) * height, drop);
  crossing.y = ay + roundQuotient(BigInt(by - ay) * height, drop);
}

function isClear(value: number): boolean {
  return Math.abs(value - Math.round(value)) > DOUBT;
}

function wideHeight(dx: number, dy: number, x: number, y: number): bigint {
  return BigInt(dy) * BigInt(x) - BigInt(dx) * BigInt(y);
}

function roundQuotient(top: bigint, bottom: bigint): number {
  if (bottom < 0n) return roundQuotient(-top, -bottom);
  const raised = 2n * top + bottom;
  // Division of BigInts rounds towards zero.
  return Number(raised / (2n * bottom)) - (raised % (2n * bottom) < 0n ? 1 : 0);
}
