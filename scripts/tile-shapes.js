// `node scripts/tile-shapes.js` draws the manual's picture of the ready-made tile shapes. It needs dist/.
import { writeFileSync } from "node:fs";
import { createTerrain } from "tileweld";

const ROWS = [
  ["slopeUp", "slopeDown", "slopeUpLow", "slopeUpHigh", "slopeDownHigh", "slopeDownLow"],
  ["ceilingUp", "ceilingDown", "topHalf", "bottomHalf", "leftHalf", "rightHalf"],
];

function drawShape(shape, column, row) {
  const terrain = createTerrain({ width: 1, height: 1, cells: [1] }, { materials: { 1: { shape } } });
  const points = terrain.shapes()[0].points.map((value) => value * 64);
  return `<g transform="translate(${36 + 120 * column} ${20 + 108 * row})">
<rect width="64" height="64" stroke="#5a6390" stroke-dasharray="3 3"/>
<polygon points="${points.join(" ")}" fill="#28554a" stroke="#6fdc8c" stroke-width="2" stroke-linejoin="round"/>
<text x="32" y="85" fill="#e8ecf8">${shape}</text></g>`;
}

writeFileSync(
  "docs/tile-shapes.svg",
  `<svg xmlns="http://www.w3.org/2000/svg" width="736" height="232" fill="none" font-family="monospace" font-size="13" text-anchor="middle">
<rect width="736" height="232" rx="10" fill="#0c0f1f"/>
${ROWS.flatMap((shapes, row) => shapes.map((shape, column) => drawShape(shape, column, row))).join("\n")}
</svg>\n`,
);
