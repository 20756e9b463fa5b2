// Small maps for the viewer's tests, as the text of their files.

/** `rows` are strings of GIDs, with "." for an empty cell. */
export function layer(name, rows) {
  const data = [...rows.join("")].map((cell) => Number(cell) || 0);
  return { type: "tilelayer", name, width: rows[0].length, height: rows.length, data };
}

export const group = (name, ...layers) => ({ type: "group", name, layers });

export function objects(name, ...list) {
  return { type: "objectgroup", name, objects: list.map((object, index) => ({ id: index + 1, ...object })) };
}

/** Its tiles are 8 pixels wide. `sources` are the paths of its tilesets, of four tiles each. */
export function tiled(layers, ...sources) {
  const inline = { firstgid: 1, name: "tiles", tilewidth: 8, tileheight: 8, tilecount: 9, columns: 3 };
  const tilesets = sources.length > 0 ? sources.map((source, at) => ({ firstgid: 1 + 4 * at, source })) : [inline];
  const { width, height } = layers.find(({ data }) => data);
  return JSON.stringify({ orientation: "orthogonal", width, height, tilewidth: 8, tileheight: 8, layers, tilesets });
}

/** Its first tile has the true `property`. */
export function tileset(property = "plain") {
  const tile = `<tile id="0"><properties><property name="${property}" type="bool" value="true"/></properties></tile>`;
  return `<tileset name="cave" tilewidth="8" tileheight="8" tilecount="4" columns="2">${tile}</tileset>`;
}

/** A level of two cells for each `[name, depth, column, cells]`. */
export function ldtk(...levels) {
  const definition = { uid: 1, identifier: "Collisions", intGridValues: [{ value: 1, identifier: "wall" }] };
  const instance = {
    __identifier: "Collisions",
    __type: "IntGrid",
    __cWid: 2,
    __cHei: 1,
    __gridSize: 8,
    layerDefUid: 1,
  };
  return JSON.stringify({
    worldLayout: "Free",
    defs: { layers: [definition] },
    levels: levels.map(([identifier, worldDepth, column, intGridCsv]) => ({
      ...{ identifier, worldDepth, worldX: 8 * column, worldY: 0, pxWid: 16, pxHei: 8 },
      layerInstances: [{ ...instance, intGridCsv }],
    })),
  });
}
