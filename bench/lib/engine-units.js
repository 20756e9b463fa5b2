// What the engine benchmarks need to know of each engine in test/engines/rigs.

/** The terrain options for an engine that counts in pixels. */
export const unitsOf = ({ unitsPerMeter }) => (unitsPerMeter ? { tileSize: unitsPerMeter, pixelsPerMeter: 1 } : {});

/** The forms of solids that an engine takes. */
export const formsOf = ({ entry }) => (entry === "matter" ? ["boxes"] : ["boxes", "chains"]);

export function tileBoxes({ width, cells }) {
  const boxes = [];
  cells.forEach((cell, index) => {
    if (cell) boxes.push({ x: index % width, y: Math.floor(index / width), width: 1, height: 1 });
  });
  return boxes;
}
