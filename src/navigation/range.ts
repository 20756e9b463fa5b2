// Ranges of x, and boxes with y up.

/** In tiles. Less than this is rounding. */
export const EPSILON = 1e-6;

export interface Range {
  readonly left: number;
  readonly right: number;
}

export interface Area extends Range {
  readonly bottom: number;
  readonly top: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** The nearest place to `x` that is `margin` inside a range, or the middle of a range too short for that. */
export function clampInside(x: number, left: number, right: number, margin: number): number {
  return right - left > 2 * margin ? clamp(x, left + margin, right - margin) : (left + right) / 2;
}

export function touches(a: Area, b: Area): boolean {
  return a.left <= b.right && a.right >= b.left && a.bottom <= b.top && a.top >= b.bottom;
}

export function growArea({ left, right, bottom, top }: Area, byX: number, byY: number): Area {
  return { left: left - byX, right: right + byX, bottom: bottom - byY, top: top + byY };
}

export function intersectAreas(a: Area, b: Area): Area {
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  return { left, right, bottom: Math.max(a.bottom, b.bottom), top: Math.min(a.top, b.top) };
}

/** The part of a line that is in an area or along its border, as x0, y0, x1, y1. */
export function cutLine(x0: number, y0: number, x1: number, y1: number, area: Area): number[] | undefined {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const slack = (rate: number): number => (Math.abs(rate) < EPSILON ? 2 * EPSILON : 0);
  const across = solve(x0, dx, area.left - slack(dx), area.right + slack(dx));
  const along = solve(y0, dy, area.bottom - slack(dy), area.top + slack(dy));
  if (!across || !along) return undefined;
  const from = Math.max(0, across.left, along.left);
  const to = Math.min(1, across.right, along.right);
  return to - from > EPSILON ** 2 ? [x0 + from * dx, y0 + from * dy, x0 + to * dx, y0 + to * dy] : undefined;
}

/** One number for a cell of a grid. */
export function keyOf(column: number, row: number): number {
  return row * 2 ** 20 + column;
}

const EVERYWHERE: Range = { left: -Infinity, right: Infinity };

/** The t for which `start + rate × t` lies strictly between two bounds. */
export function solve(start: number, rate: number, least: number, most: number): Range | undefined {
  if (Math.abs(rate) < EPSILON) return start > least + EPSILON && start < most - EPSILON ? EVERYWHERE : undefined;
  const a = (least - start) / rate;
  const b = (most - start) / rate;
  return { left: Math.min(a, b), right: Math.max(a, b) };
}
