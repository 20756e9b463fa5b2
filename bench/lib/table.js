import { cpus } from "node:os";

/** Prints `{ heading: cell }` rows as a Markdown table, under a title that names the machine. */
export function printTable(title, rows) {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const lines = [headings, ...rows.map((row) => headings.map((heading) => String(row[heading] ?? "")))];
  const widths = headings.map((_, column) => Math.max(2, ...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width, column) => "-".repeat(width - 1) + (column === 0 ? "-" : ":")),
  );
  console.log(`\n${title} (Node ${process.versions.node}, ${cpus()[0]?.model.trim()})\n`);
  for (const line of lines) {
    const cells = line.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])));
    console.log(`| ${cells.join(" | ")} |`);
  }
}

const threeDigits = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

export function formatTime(milliseconds) {
  if (milliseconds < 1) return `${threeDigits(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${threeDigits(milliseconds)} ms` : `${threeDigits(milliseconds / 1000)} s`;
}

export function formatRatio(ratio) {
  return `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;
}

export function formatBytes(bytes) {
  return bytes < 2 ** 20 ? `${threeDigits(bytes / 2 ** 10)} KiB` : `${threeDigits(bytes / 2 ** 20)} MiB`;
}
