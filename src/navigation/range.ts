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

type Line = Readonly<Record<"x0" | "y0" | "x1" | "y1", number>>;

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

/** The part of a line that is in an area. */
export function cutLine(x0: number, y0: number, x1: number, y1: number, area: Area): Line | undefined {
  const { left, right, bottom, top } = area;
  if (Math.min(x0, x1) > left && Math.max(x0, x1) < right && Math.min(y0, y1) > bottom && Math.max(y0, y1) < top) {
    return { x0, y0, x1, y1 };
  }
  const dx = x1 - x0;
  const dy = y1 - y0;
  const across = solve(x0, dx, left, right);
  const along = solve(y0, dy, bottom, top);
  if (!across || !along) return undefined;
  const from = Math.max(0, across.left, along.left);
  const to = Math.min(1, across.right, along.right);
  return to > from ? { x0: x0 + from * dx, y0: y0 + from * dy, x1: x0 + to * dx, y1: y0 + to * dy } : undefined;
}

const EVERYWHERE: Range = { left: -Infinity, right: Infinity };

/** The t for which `start + rate × t` lies strictly between two bounds. */
export function solve(start: number, rate: number, least: number, most: number): Range | undefined {
  if (Math.abs(rate) < EPSILON) return start > least + EPSILON && start < most - EPSILON ? EVERYWHERE : undefined;
  const a = (least - start) / rate;
  const b = (most - start) / rate;
  return { left: Math.min(a, b), right: Math.max(a, b) };
}
