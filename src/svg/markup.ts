// Writes SVG elements and path data.

export const COLORS = {
  background: "#12162a",
  grid: "#1f2542",
  interior: "#3a456b",
  text: "#e8ecf8",
  faintText: "#939cbd",
  platform: "#f2f4fb",
  wall: "#ff5d6c",
  ledge: "#ffe45e",
};

/** An element. Attributes and `content` must already be safe; pass users' names through `escapeText`. */
export function element(name: string, attributes: Record<string, string | number | undefined>, content = ""): string {
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${typeof value === "number" ? round(value) : value}"`;
  }
  return content === "" ? `<${tag}/>\n` : `<${tag}>${content}</${name}>\n`;
}

/** Nothing for empty path data. */
export function path(data: string, style: Record<string, string | number | undefined>): string {
  return data === "" ? "" : element("path", { ...style, d: data });
}

/** XML cannot hold control characters or half a surrogate pair, even escaped. */
export function escapeText(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Path data for a line through x0, y0, x1, y1, … */
export function polyline(points: readonly number[]): string {
  let data = `M${round(points[0])} ${round(points[1])}`;
  for (let at = 2; at < points.length; at += 2) data += ` ${round(points[at])} ${round(points[at + 1])}`;
  return data;
}

export function circle(x: number, y: number, radius: number): string {
  const arc = `a${round(radius)} ${round(radius)} 0 1 1 `;
  return `M${round(x - radius)} ${round(y)}${arc}${round(2 * radius)} 0${arc}${round(-2 * radius)} 0Z`;
}

/** A triangle around (x, y) whose tip is at (x + dx, y + dy). */
export function arrowhead(x: number, y: number, dx: number, dy: number): string {
  return `${polyline([x + dx, y + dy, x - dx - dy, y - dy + dx, x - dx + dy, y - dy - dx])}Z`;
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}
