// What a file says besides its colliders: properties, levels, entities and how layers are shown.

import { describe, expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { loadMap, parseMap } from "../../src/maps/index.ts";
import { intGrid, level, project } from "./ldtk.js";
import { element, failure, H, layer, parseWith, properties, tileset, tmx } from "./tmx.js";

const field = (__identifier, __value) => ({ __identifier, __value });

describe("Tiled", () => {
  test("a map has properties, and layers inherit how their groups are shown", () => {
    const inner = layer("Sky", [[1]], { opacity: 0.5 });
    const group = element("group", { name: "Far", visible: 0, opacity: 0.5, parallaxx: 0.2 }, inner);
    const map = parseMap(tmx({}, properties({ gravity: 9 }), group, element("objectgroup")));
    expect([map.properties, map.levels]).toEqual([{ gravity: 9 }, []]);
    expect(map.tileLayers).toMatchObject([{ kind: "tiles", visible: false, opacity: 0.25, parallax: true }]);
    expect(map.objectLayers).toMatchObject([{ kind: "objects", visible: true, opacity: 1 }]);
  });

  test("objects have a size and a rotation, and those without an id get an unused one", () => {
    const objects = [{ width: 3, height: 4, rotation: 30, visible: 0 }, { id: 7, gid: 1 }, {}];
    const map = parseMap(tmx({}, tileset(), element("objectgroup", {}, ...objects.map((o) => element("object", o)))));
    expect(map.objectLayers[0].objects).toMatchObject([
      { id: 8, width: 3, height: 4, rotation: 30, visible: false },
      { id: 7, width: 16, height: 16, rotation: 0, visible: true },
      { id: 9, width: 0, height: 0 },
    ]);
  });

  const frictions = { Ground: 0.8, Ice: 0.02 };
  const types = Object.entries(frictions).map(([name, value]) => ({ name, members: [{ name: "friction", value }] }));
  const typesXml = Object.entries(frictions).map(([name, value]) =>
    element("objecttype", { name }, element("property", { name: "friction", type: "float", default: value })),
  );

  test.each([
    ["a project", { propertyTypes: types }],
    ["an older project's XML", { folders: [], objectTypesFile: "types.xml" }],
    ["an older project's JSON", { folders: [], objectTypesFile: "types.json" }],
  ])("a tile object's own class gives its defaults, from %s", async (_, projectFile) => {
    const tiles = tileset({}, element("tile", { id: 0, type: "Ground" }, properties({ step: "soft" })));
    const objects = [element("object", { gid: 1, type: "Ice" }), element("object", { gid: 1 })];
    const files = {
      "level.tmx": tmx({}, tiles, element("objectgroup", {}, objects)),
      "game.tiled-project": projectFile,
      "types.xml": element("objecttypes", {}, typesXml),
      "types.json": JSON.stringify(types.map(({ name, members }) => ({ name, properties: members }))),
    };
    const options = { project: "game.tiled-project", read: async (path) => files[path] };
    for (const map of [
      await loadMap("level.tmx", options),
      parseWith(files["level.tmx"], files, { project: options.project }),
    ]) {
      expect(map.objectLayers[0].objects.map((object) => object.properties)).toEqual([
        { friction: 0.02, step: "soft" },
        { friction: 0.8, step: "soft" },
      ]);
    }
  });
});

describe("LDtk", () => {
  test("entities stand with their level's cells, whatever a linear layout's stale positions say", () => {
    const hero = { __identifier: "Hero", iid: "a-1", px: [8, 16], __pivot: [0.5, 1], width: 8, height: 12 };
    const entityInstances = [{ ...hero, __tags: ["actor"], __worldX: 999, fieldInstances: [field("keys", ["red"])] }];
    const entities = { __identifier: "Actors", __type: "Entities", __pxTotalOffsetY: 2, entityInstances };
    const second = level("B", [entities], { worldX: 500, fieldInstances: [field("music", "cave")] });
    const map = parseMap(project([level("A", []), second], { worldLayout: "LinearHorizontal" }));
    expect(map.levels).toMatchObject([
      { name: "A", x: 0, y: 0, width: 32, height: 16, properties: {} },
      { name: "B", x: 32, properties: { music: "cave" } },
    ]);
    expect(map.objectLayers).toMatchObject([{ name: "Actors", kind: "entities", level: "B" }]);
    expect(map.objectLayers[0].objects).toMatchObject([
      {
        ...{
          id: "a-1",
          class: "Hero",
          tags: ["actor"],
          properties: { keys: ["red"] },
          x: 40,
          y: 18,
          width: 8,
          height: 12,
        },
        figures: [{ points: [36, 6, 44, 6, 44, 18, 36, 18] }],
      },
    ]);
  });

  test("a value has its group, and a level that ends inside a cell cuts it", () => {
    const intGridValues = [{ value: 1, identifier: "shallow", groupUid: 3 }];
    const defs = { layers: [{ uid: 1, intGridValues, intGridValuesGroups: [{ uid: 3, identifier: "Water" }] }] };
    const levels = [level("A", [intGrid([[1, 1]])], { pxWid: 24 }), level("B", [intGrid([[1, 1]])])];
    const [a, b] = parseMap(project(levels, { defs })).tileLayers;
    expect(a.tileOf(1)).toMatchObject({ class: "shallow", group: "Water" });
    expect([a.clip, b.clip]).toEqual([{ width: 24, height: 16 }, undefined]);
  });

  test("a wall that overhangs its level ends where the next level starts", () => {
    const intGridValues = [
      { value: 1, identifier: "wall" },
      { value: 2, identifier: "shallow", groupUid: 3 },
    ];
    const defs = { layers: [{ uid: 1, intGridValues, intGridValuesGroups: [{ uid: 3, identifier: "Water" }] }] };
    const levels = [level("A", [intGrid([[1, 1]])], { pxWid: 24 }), level("B", [intGrid([[0, 2]])], { worldX: 24 })];
    const terrain = createTerrain(parseMap(project(levels, { defs })), { pixelsPerMeter: 1 });
    expect([1, 23.9, 24.1, 31, 48].map((x) => terrain.isSolid(x, 8))).toEqual([true, true, false, false, false]);
    expect(terrain.raycast(39, 8, 0, 8).x).toBe(24);
    expect(terrain.materials.get(terrain.tileAt(48, 8).material).sensor).toBe(true);
  });

  test("tiles have their tags, and a plain tile on top does not hide them", () => {
    const enumTags = [
      { enumValueId: "OneWay", tileIds: [4] },
      { enumValueId: "Wood", tileIds: [4] },
    ];
    const tilesets = [{ uid: 9, identifier: "Cave", enumTags, customData: [{ tileId: 4, data: "creaks" }] }];
    const tiles = [
      { px: [16, 0], t: 4, f: 1 },
      { px: [16, 0], t: 0 },
      { px: [0, 0], t: 0 },
      { px: [32, 0], t: 4 },
    ];
    const drawn = intGrid([[0, 0]], { __identifier: "Props", __type: "Tiles", __tilesetDefUid: 9, gridTiles: tiles });
    const ruled = intGrid([[0, 1]], { __tilesetDefUid: 9, autoLayerTiles: tiles });
    const map = parseMap(project([level("A", [drawn, ruled])], { defs: { tilesets } }));
    expect(map.tileLayers).toMatchObject([{ name: "Collisions", kind: "intGrid" }]);
    expect(map.artLayers).toMatchObject([
      { name: "Props", kind: "tiles" },
      { name: "Collisions (auto tiles)", kind: "autoTiles" },
    ]);
    for (const art of map.artLayers) {
      expect([...art.tiles()]).toMatchObject([
        { column: 0, id: 0, tags: undefined },
        {
          column: 1,
          id: 4,
          value: H + 5,
          tileset: "Cave",
          tags: ["OneWay", "Wood"],
          properties: { customData: "creaks" },
        },
      ]);
    }
  });

  test.each([[["Walls"]], [["Walls_1", "Walls_2"]]])("its Tiled export has the values apart from the art %j", (art) => {
    const values = tileset({ firstgid: 9, name: "Walls" }, element("image", { source: "Walls.intgrid.png" }));
    const layers = [
      layer("Walls_values", [[9, 0]]),
      ...art.map((name) => layer(name, [[1, 2]])),
      layer("Sky", [[1, 1]]),
    ];
    const map = parseMap(tmx({ height: 1 }, tileset(), values, layers));
    expect(map.tileLayers.map(({ kind }) => kind)).toEqual(["intGrid", ...art.map(() => "autoTiles"), "tiles"]);
    expect(createTerrain(map).report.layers).toMatchObject([{ path: "Walls_values", count: 1 }]);
  });
});

describe("LDtk's simplified export", () => {
  const door = {
    id: "Door",
    iid: "d-1",
    layer: "Things",
    x: 16,
    y: 0,
    width: 8,
    height: 16,
    customFields: { locked: true },
  };
  const data = {
    ...{ identifier: "Cave", x: 64, y: 0, width: 40, height: 32, customFields: { music: "drip" } },
    ...{ layers: ["Sky.png", "Collisions.png"], entities: { Door: [door] } },
  };
  const files = { "Cave/data.json": data, "Cave/Collisions.csv": "0,0,0,\n1,1,0\n", "Cave/Zones.csv": "0,2,\n0,0\n" };
  const read = async (path) => files[path];

  test("has the level, its entities and each CSV file in its folder", async () => {
    const list = async (folder) => Object.keys(files).map((path) => path.slice(folder.length));
    const map = await loadMap("Cave/data.json", { read, list });
    expect(map.levels).toEqual([{ name: "Cave", x: 64, y: 0, width: 40, height: 32, properties: { music: "drip" } }]);
    expect(map.tileLayers.map(({ name, lattice }) => [name, lattice.columnStep[0]])).toEqual([
      ["Collisions", 16],
      ["Zones", 24],
    ]);
    expect(map.objectLayers).toMatchObject([
      { name: "Things", objects: [{ id: "d-1", class: "Door", x: 80, properties: { locked: true } }] },
    ]);
    const terrain = createTerrain(map, { pixelsPerMeter: 1, solids: "boxes" });
    expect(terrain.shapes()).toMatchObject([{ x: 64, y: 16, width: 32, height: 16 }]);
  });

  test("where the folder cannot be listed, has the layers that the file names, and says so", async () => {
    const map = await loadMap("Cave/data.json", { read });
    expect(map.tileLayers.map(({ name }) => name)).toEqual(["Collisions"]);
    expect(map.warnings).toEqual([expect.stringContaining("{ list }")]);
    expect(failure(() => parseMap(data))).toMatch(/missing-file .*no CSV file .*\{ list \}/);
  });
});
