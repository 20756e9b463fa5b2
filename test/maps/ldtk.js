// Small LDtk projects for tests.

export function intGrid(rows, fields = {}) {
  const size = { __cWid: rows[0].length, __cHei: rows.length, __gridSize: 16 };
  return { __identifier: "Collisions", __type: "IntGrid", layerDefUid: 1, ...size, intGridCsv: rows.flat(), ...fields };
}

export function level(identifier, layerInstances, fields = {}) {
  return { identifier, worldX: 0, worldY: 0, pxWid: 32, pxHei: 16, layerInstances, ...fields };
}

/** `identifiers` names the values from 1 up. */
export function project(levels, fields = {}, identifiers = ["dirt"]) {
  const intGridValues = identifiers.map((identifier, index) => ({ value: index + 1, identifier })).reverse();
  const defs = { layers: [{ uid: 1, identifier: "Collisions", intGridValues }] };
  return { jsonVersion: "1.5.3", worldLayout: "Free", defaultGridSize: 16, defs, levels, worlds: [], ...fields };
}
