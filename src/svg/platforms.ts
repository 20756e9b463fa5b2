// Draws each platform as a thin line above its ground, with a mark for the kind of each end.

import type { Span } from "../navigation/index.ts";
import { COLORS, circle, path, polyline } from "./markup.ts";

/** In pen widths: how far the line floats above the ground, and how far its ends stand back from a wall or a ledge. */
export const PLATFORM_LIFT = 10;
const INSET = 5;

/** The platforms' points are in picture pixels. */
export function drawPlatforms(platforms: Iterable<Pick<Span, "points" | "leftEnd" | "rightEnd">>, pen: number): string {
  let lines = "";
  const ends = { wall: "", ledge: "" };
  for (const { points, leftEnd, rightEnd } of platforms) {
    const line = points.map((value, at) => (at % 2 === 0 ? value : value - PLATFORM_LIFT * pen));
    const last = line.length - 2;
    const drawEnd = (kind: Span["leftEnd"], end: number, inner: number): void => {
      const share = Math.min((INSET * pen) / Math.abs(line[inner] - line[end]), 0.3);
      line[end] += share * (line[inner] - line[end]);
      line[end + 1] += share * (line[inner + 1] - line[end + 1]);
      const [x, y] = [line[end], line[end + 1]];
      if (kind === "ledge") ends.ledge += circle(x, y, 2.75 * pen);
      else ends.wall += polyline([x, y - 4 * pen, x, y + 4 * pen]);
    };
    drawEnd(leftEnd, 0, 2);
    drawEnd(rightEnd, last, last - 2);
    lines += polyline(line);
  }
  return (
    path(lines, { class: "platforms", stroke: COLORS.platform, "stroke-opacity": 0.55, "stroke-width": pen }) +
    path(ends.wall, { class: "walls", stroke: COLORS.wall, "stroke-width": 3 * pen }) +
    path(ends.ledge, { class: "ledges", fill: COLORS.ledge })
  );
}
