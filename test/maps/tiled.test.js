import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseMap } from "../../src/maps/index.ts";
import {
  chunk,
  contentOf,
  D,
  element,
  failure,
  H,
  HEX,
  infiniteLayer,
  layer,
  parseWith,
  polygon,
  properties,
  shapedTile,
  tileset,
  tmj,
  tmx,
  V,
} from "./tmx.js";

const gids = [1, 0, H + V + D + 2, 8];
const raw = Buffer.from(Uint32Array.from(gids).buffer);
const cellsOf = (layer) => [...layer.tiles()].map(({ column, row, value }) => [column, row, value]);
const objectsOf = (map) => map.objectLayers[0].objects;
const objects = (...list) => element("objectgroup", { name: "Collision" }, ...list);

/** One zstd frame that holds `bytes` in a raw block. */
const zstdSync = (bytes) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, bytes.length * 8 + 1, 0, 0, ...bytes]);

describe("layer data", () => {
  const expected = [
    [0, 0, 1],
    [0, 1, gids[2]],
    [1, 1, 8],
  ];
  const packed = { "": raw, zlib: deflateSync(raw), gzip: gzipSync(raw), zstd: zstdSync(raw) };
  const inXml = (attributes, ...content) =>
    tmx({}, tileset(), element("layer", { name: "a", width: 2, height: 2 }, element("data", attributes, ...content)));
  const inJson = (fields) => tmj([{ type: "tilelayer", name: "a", width: 2, height: 2, ...fields }]);

  test.each([
    ["CSV", inXml({ encoding: "csv" }, gids.join(" , "))],
    ["CSV with a last comma", inXml({ encoding: "csv" }, `${gids},`)],
    [
      "tile elements",
      inXml(
        {},
        gids.map((gid) => element("tile", { gid: gid || undefined })),
      ),
    ],
    ["a JSON list", inJson({ data: gids })],
    ["a JSON list of signed numbers", inJson({ data: gids.map((gid) => gid | 0) })],
    ...Object.entries(packed).flatMap(([compression, bytes]) => [
      [
        `XML base64 ${compression}`,
        inXml({ encoding: "base64", compression }, bytes.toString("base64").replace(/.{8}/g, "$&\n ")),
      ],
      [`JSON base64 ${compression}`, inJson({ encoding: "base64", compression, data: bytes.toString("base64") })],
    ]),
  ])("%s", (_, content) => expect(cellsOf(parseMap(content).tileLayers[0])).toEqual(expected));

  test.each([
    ["zlib", deflateSync],
    ["gzip", gzipSync],
  ])("%s checksums hold for the largest bytes", (compression, pack) => {
    const data = pack(Buffer.alloc(300 * 300 * 4, 255)).toString("base64");
    const map = inJson({ width: 300, height: 300, encoding: "base64", compression, data });
    expect(parseMap({ ...map, tilesets: [{ firstgid: 1 }] }).tileLayers[0].blocks[0].values[89_999]).toBe(2 ** 32 - 1);
  });

  test("long data is read alike with CRLF, comments and CDATA, and errors keep their line", () => {
    const rows = Array.from({ length: 40 }, (_, y) => [y % 8, 1, H + 2]);
    const clean = tmx({}, tileset(), layer("a", rows));
    const variants = [
      clean.replaceAll("\n", "\r\n"),
      clean
        .replace("</data>", "<!-- end --></data>")
        .replace("<layer", `<!-- ${layer("b", rows.toReversed())} --><layer`),
      clean.replace(/(?<="csv">)[^<]*/, "<![CDATA[$&]]>"),
    ];
    for (const text of [clean, ...variants])
      expect([...parseMap(text).tileLayers[0].blocks[0].values]).toEqual(rows.flat());
    expect(failure(() => parseMap(clean.replace("</layer>", "</lair>")))).toMatch(/line 47\)/);
  });

  test("a cell with only flip bits is empty", () => {
    const [{ blocks }] = parseMap(tmx({}, tileset(), layer("a", [[H, HEX + D, HEX + 1]]))).tileLayers;
    expect([...blocks[0].values]).toEqual([0, 0, HEX + 1]);
  });

  test("two chunks a million tiles apart cost two chunks, and toGrid refuses them", () => {
    const chunks = [chunk(-16, -16, [[0, 1]]), chunk(1e6, 1e6, [[2], [0]])];
    const [far] = parseMap(tmx({ infinite: 1 }, tileset(), infiniteLayer("far", ...chunks))).tileLayers;
    expect(far.blocks.map((block) => block.values.length)).toEqual([2, 2]);
    expect(far.size).toBeUndefined();
    expect(cellsOf(far)).toEqual([
      [-15, -16, 1],
      [1e6, 1e6, 2],
    ]);
    expect(failure(far.toGrid)).toMatch(/limit-exceeded .*layer "far"/);
  });

  test("startx does not move chunks, and an infinite layer may have none", () => {
    const chunks = [{ x: -2, y: 3, width: 2, height: 1, data: [0, 5] }];
    const layers = [
      { type: "tilelayer", startx: -2, starty: 3, chunks },
      { type: "tilelayer", chunks: [] },
    ];
    const [some, none] = parseMap(tmj(layers, { infinite: true })).tileLayers;
    expect(some.toGrid()).toMatchObject({ column: -2, row: 3, width: 2, height: 1, cells: Uint16Array.of(0, 5) });
    expect(none.toGrid()).toMatchObject({ width: 0, height: 0 });
  });

  test("toGrid holds GIDs without flips, and stand-ins for those past 16 bits", () => {
    const rows = [[H + 3, 65_535, 70_000, V + 70_000, 65_539]];
    const grid = parseMap(tmx({}, tileset({ tilecount: 80_000 }), layer("a", rows))).tileLayers[0].toGrid();
    expect([...grid.cells]).toEqual([3, 65_535, 65_534, 65_534, 65_533]);
    expect([...grid.largeGids]).toEqual([
      [65_534, 70_000],
      [65_533, 65_539],
    ]);
  });
});

describe("tilesets", () => {
  const collection = tileset(
    { firstgid: 9, name: "props", tilecount: 1 },
    element("tile", { id: 40, class: "crate" }, element("image", { source: "crate.png", width: 8, height: 8 })),
  );

  test("tileOf answers unused GIDs, signed or not, with one object each", () => {
    const [{ tileOf }] = parseMap(tmx({}, collection, tileset(), layer("a", [[0]]))).tileLayers;
    expect(tileOf(8)).toMatchObject({ id: 7, tileset: "tiles" });
    expect(tileOf(H + 49)).toMatchObject({ value: H + 49, id: 40, tileset: "props", class: "crate" });
    expect(tileOf(H | 49)).toBe(tileOf(H + 49));
    expect([0, H, 9, 50, 1.5, 2 ** 32 + 1, "1"].map(tileOf)).toEqual(Array(7).fill(undefined));
  });

  test("a sheet's size comes from its image, or from the next tileset, where tilecount is absent or stale", () => {
    const sheet = tileset({ tilecount: undefined, margin: 1, spacing: 2 }, element("image", { width: 54, height: 36 }));
    const [{ tileOf }] = parseMap(tmx({}, sheet, layer("a", [[0]]))).tileLayers;
    expect([tileOf(6)?.id, tileOf(7)]).toEqual([5, undefined]);
    const imageless = tileset({ tilecount: 3, columns: 0 }, element("image", { width: 0, height: 0 }));
    expect(parseMap(tmx({}, imageless, layer("Collision", [[20]]))).tileLayers[0].tileOf(20).id).toBe(19);
    const grown = parseMap(tmx({}, tileset(), tileset({ firstgid: 21 }), layer("Collision", [[20]])));
    expect(grown.tileLayers[0].tileOf(20).id).toBe(19);
  });

  test("XML and JSON, old and new, give the same map", () => {
    const shape = {
      x: 1,
      y: 2,
      polygon: [
        { x: 0, y: 0 },
        { x: 8, y: 0 },
        { x: 0, y: 8 },
      ],
    };
    const tile = { type: "ice", objectgroup: { objects: [shape] } };
    const base = { name: "tiles", tilewidth: 16, tileheight: 16, tilecount: 8 };
    const xmlTile = element(
      "tile",
      { id: 1, class: "ice" },
      properties({ friction: 0.1 }),
      element("objectgroup", {}, polygon("0,0 8,0 0,8", { x: 1, y: 2 })),
    );
    const files = {
      "a.tsx": tileset({ firstgid: undefined }, xmlTile),
      "b.tsj": { ...base, tiles: [{ id: 1, ...tile, properties: [{ name: "friction", type: "float", value: 0.1 }] }] },
      "c.json": JSON.stringify({ ...base, tiles: { 1: tile }, tileproperties: { 1: { friction: 0.1 } } }),
    };
    const embedded = contentOf(parseMap(tmx({}, tileset({}, xmlTile), layer("a", [[2]]))));
    expect(embedded.tileLayers[0].tiles[0]).toMatchObject({
      class: "ice",
      properties: { friction: 0.1 },
      figures: [{ points: [1, 2, 9, 2, 1, 10] }],
    });
    for (const source of Object.keys(files)) {
      const reference = { firstgid: 1, source };
      const json = tmj([{ type: "tilelayer", name: "a", width: 1, height: 1, data: [2] }], { tilesets: [reference] });
      expect(contentOf(parseWith(json, files))).toEqual(embedded);
      expect(contentOf(parseWith(tmx({}, element("tileset", reference), layer("a", [[2]])), files))).toEqual(embedded);
    }
  });

  describe("a missing tileset", () => {
    const withLayers = (...layers) =>
      tmx({}, tileset(), element("tileset", { firstgid: 9, source: "gone.tsx" }), ...layers);
    const named = /missing-file .*cannot read gone\.tsx.*layer "\w+"/;

    test("does not matter if nothing uses it, nor does a damaged one", () => {
      const map = withLayers(layer("Art", [[1]]));
      expect(parseWith(map).tileLayers[0].tileOf(9).unreadable).toContain("gone.tsx");
      expect(cellsOf(parseWith(map, { "gone.tsx": "<tileset" }).tileLayers[0])).toEqual([[0, 0, 1]]);
    });

    test("fails where its tiles could decide collision", () => {
      expect(failure(() => parseWith(withLayers(layer("Collision", [[9]]))))).toMatch(named);
      expect(failure(() => parseWith(withLayers(layer("Art", [[9]]))))).toMatch(named);
      expect(failure(() => parseWith(withLayers(objects(element("object", { gid: 9 })))))).toMatch(named);
      expect(failure(() => parseWith(withLayers(layer("Art", [[9]]), layer("Collision", [[9]]))))).toMatch(named);
    });

    test("is let through on art beside a collision layer, unless it is damaged", () => {
      const map = withLayers(layer("Art", [[9]]), layer("Collision", [[1]]));
      expect([...parseWith(map).tileLayers[0].tiles()][0].unreadable).toContain("gone.tsx");
      expect(failure(() => parseWith(map, { "gone.tsx": "<tileset" }))).toMatch(/invalid-map gone\.tsx: the XML/);
    });
  });

  test("a GID past its tileset fails on a collision layer, and is unreadable on art", () => {
    const map = (name) =>
      tmx(
        {},
        tileset(),
        layer(name, [
          [0, 0],
          [0, 99],
        ]),
        layer("Collider", [[1]]),
      );
    expect(failure(() => parseMap(map("Collision")))).toMatch(/layer "Collision", cell \(1, 1\): no tileset .* 99/);
    expect(parseMap(map("Art")).tileLayers[0].tileOf(99).unreadable).toMatch(/cell \(1, 1\)/);
  });
});

describe("layers and properties", () => {
  test("groups pass on names, offsets and properties", () => {
    const inner = layer("c", [[1]], { offsetx: 0.5, visible: 0, class: "k" }, properties({ b: 2 }));
    const middle = element("group", { name: "b", offsety: -3 }, inner, objects(element("object", { x: 1, y: 1 })));
    const map = parseMap(
      tmx({}, tileset(), element("group", { name: "a", offsetx: 4 }, properties({ a: 1, b: 1 }), middle)),
    );
    expect(map.tileLayers[0]).toMatchObject({
      path: "a/b/c",
      class: "k",
      properties: { a: 1, b: 2 },
      lattice: { x: 4.5, y: -3 },
    });
    expect(objectsOf(map)[0]).toMatchObject({ x: 5, y: -2 });
  });

  test("properties keep their types, in XML and JSON alike", () => {
    const xml = `<properties>
      <property name="s" value="true"/><property name="lines">a &amp;\r\nb</property>
      <property name="no" type="bool" value="false"/><property name="n" type="int" value="-3"/>
      <property name="__proto__" type="class"><properties><property name="solid" type="bool" value="true"/></properties></property>
      <property name="list" type="list"><item type="float" value="0.5"/><item type="list"><item value="x"/></item></property>
    </properties>`;
    const list = [
      { type: "float", value: 0.5 },
      { type: "list", value: [{ type: "string", value: "x" }] },
    ];
    const entries = [
      ["s", "true"],
      ["lines", "a &\nb"],
      ["no", false],
      ["n", -3],
      ["__proto__", { solid: true }],
    ];
    const json = [...entries, ["list", list]].map(([name, value]) => ({ name, value }));
    for (const content of [
      tmx({}, element("objectgroup", {}, xml)),
      tmj([{ type: "objectgroup", properties: json }]),
    ]) {
      const [{ properties }] = parseMap(content).objectLayers;
      expect(Object.entries(properties)).toEqual([...entries, ["list", [0.5, ["x"]]]]);
      expect([properties.solid, properties.constructor]).toEqual([undefined, undefined]);
    }
  });

  test("a project gives classes their defaults", () => {
    const members = [
      { name: "collides", value: true },
      { name: "friction", value: 0.5 },
    ];
    const files = { "game.tiled-project": { propertyTypes: [{ type: "class", name: "Wall", members }] } };
    const tile = element("tile", { id: 0, type: "Wall" }, properties({ friction: 0.1 }));
    const content = tmx(
      {},
      tileset({}, tile),
      layer("a", [[1]], { class: "Wall" }),
      objects(element("object", { type: "Wall" })),
    );
    const map = parseWith(content, files, { project: "game.tiled-project" });
    expect(map.tileLayers[0].tileOf(1).properties).toEqual({ collides: true, friction: 0.1 });
    expect(map.tileLayers[0].properties).toEqual({ collides: true, friction: 0.5 });
    expect(objectsOf(map)[0].properties).toEqual({ collides: true, friction: 0.5 });
  });
});

describe("templates", () => {
  const tile = element("tile", { id: 2, type: "crate" }, properties({ a: "tile", b: "tile", c: "tile" }));
  const template = element(
    "object",
    { name: "box", gid: 3, width: 32, height: 8 },
    properties({ a: "template", b: "template" }),
  );
  const files = {
    "sets/props.tsx": tileset({ firstgid: undefined, name: "props" }, tile),
    "things/box.tx": element(
      "template",
      {},
      element("tileset", { firstgid: 1, source: "../sets/props.tsx" }),
      template,
    ),
    "round.tj": { type: "template", object: { ellipse: true, width: 8, height: 4, rotation: 90, x: 99 } },
  };

  test("the GID belongs to the template's tileset, and the instance wins", () => {
    const instance = element("object", { id: 7, template: "things/box.tx", x: 10, y: 20 }, properties({ a: "own" }));
    const props = element("tileset", { firstgid: 9, source: "sets/props.tsx" });
    const [object] = objectsOf(parseWith(tmx({}, tileset(), props, objects(instance)), files));
    expect(object).toMatchObject({ id: 7, name: "box", class: "crate", tile: { value: 11, id: 2, tileset: "props" } });
    expect(object.properties).toEqual({ a: "own", b: "template", c: "tile" });
    expect(object.figures).toEqual([{ type: "polygon", points: [10, 12, 42, 12, 42, 20, 10, 20] }]);
    expect(objectsOf(parseWith(tmx({}, objects(instance)), files))[0].figures).toEqual(object.figures);
  });

  test("size and rotation come from the template unless the instance sets them", () => {
    const instances = [{}, { width: 2, height: 6, rotation: 0 }].map((own) =>
      element("object", { template: "round.tj", ...own }),
    );
    const transforms = objectsOf(parseWith(tmx({}, objects(instances)), files)).map(
      (object) => object.figures[0].transform,
    );
    expect(transforms).toEqual([
      [0, 4, -2, 0, -2, 4],
      [1, 0, 0, 3, 1, 3],
    ]);
  });
});

// Tiled 1.8, the oracle, does not know these. The results were worked out from the renderer's source.
describe("placement since Tiled 1.9", () => {
  const full = (width, height) => element("objectgroup", {}, element("object", { width, height }));
  const pointsOf = (content) => parseMap(content).tileLayers[0].tileOf(1).figures[0].points;
  const wide = (attributes, ...more) =>
    tileset({ tilewidth: 64, tileheight: 32, ...attributes }, ...more, element("tile", { id: 0 }, full(64, 32)));

  test("tiles drawn at grid size are stretched or fitted, with their offset scaled", () => {
    const offset = element("tileoffset", { x: 8, y: 8 });
    expect(pointsOf(tmx({}, wide({ tilerendersize: "grid" }, offset), layer("a", [[1]])))).toEqual([
      2, 4, 18, 4, 18, 20, 2, 20,
    ]);
    const fitted = wide({ tilerendersize: "grid", fillmode: "preserve-aspect-fit" });
    expect(pointsOf(tmx({}, fitted, layer("a", [[1]])))).toEqual([0, 4, 16, 4, 16, 12, 0, 12]);
  });

  test("a rectangle of an image is the tile", () => {
    const tile = element(
      "tile",
      { id: 0, x: 5, y: 5, width: 8, height: 4 },
      element("image", { width: 99, height: 99 }),
      full(8, 4),
    );
    expect(pointsOf(tmx({}, tileset({}, tile), layer("a", [[1]])))).toEqual([0, 12, 8, 12, 8, 16, 0, 16]);
  });

  test("an oblique map shears cells and objects, and only moves images", () => {
    const shaped = tileset({}, element("tile", { id: 0 }, full(16, 16)));
    const box = objects(element("object", { x: 16, y: 16, width: 16, height: 16 }));
    const content = tmx({ orientation: "oblique", skewx: 8, skewy: 4 }, shaped, layer("a", [[1]]), box);
    expect(parseMap(content).tileLayers[0].lattice).toEqual({ x: 0, y: 0, columnStep: [16, 4], rowStep: [8, 16] });
    expect(pointsOf(content)).toEqual([8, 0, 24, 0, 24, 16, 8, 16]);
    expect(objectsOf(parseMap(content))[0].figures[0].points).toEqual([24, 20, 40, 24, 48, 40, 32, 36]);
  });

  test("a capsule has the radius of its shorter side, and turns with its object", () => {
    const capsule = element("object", { x: 10, width: 30, height: 10, rotation: 90 }, element("capsule"));
    const [{ figures }] = objectsOf(parseMap(tmx({}, objects(capsule))));
    expect(figures).toEqual([{ type: "round", transform: [0, 5, -5, 0, 5, 15], reach: [0, 10] }]);
  });
});

test("a tile's shapes keep their own class and properties; points and text have no figure", () => {
  const shapes = [
    element("object", { type: "spikes", width: 4, height: 4 }, properties({ sensor: true })),
    element("object", {}, element("point")),
    element("object", { width: 9, height: 9 }, element("text", {}, "hi")),
    element("object", {}, element("polyline", { points: "0,0 16,8" })),
  ];
  expect(
    parseMap(tmx({}, tileset({}, shapedTile(0, ...shapes)), layer("a", [[1]]))).tileLayers[0].tileOf(1).figures,
  ).toEqual([
    { type: "polygon", points: [0, 0, 4, 0, 4, 4, 0, 4], class: "spikes", properties: { sensor: true } },
    { type: "polyline", points: [0, 0, 16, 8] },
  ]);
});

describe("Phaser's tilemap cache", () => {
  const layers = () => [
    { type: "tilelayer", name: "Collision", width: 2, height: 2, encoding: "base64", data: raw.toString("base64") },
  ];
  const deepFreeze = (value) => {
    for (const member of Object.values(value)) if (typeof member === "object") deepFreeze(member);
    return Object.freeze(value);
  };

  test("an entry's data is read and left as it was", () => {
    const entry = deepFreeze({ format: 1, data: tmj(layers()) });
    expect(cellsOf(parseMap(entry.data).tileLayers[0])).toHaveLength(3);
    expect(failure(() => parseMap(entry))).toMatch(/pass its \.data/);
  });

  test("also after an older Phaser has decoded it in place", () => {
    const [{ encoding, ...decoded }] = layers();
    expect(contentOf(parseMap(tmj([{ ...decoded, data: gids }])))).toEqual(contentOf(parseMap(tmj(layers()))));
  });

  test("a CSV entry holds text", () => {
    const entry = { format: 0, data: "-1,0\n2,-1\n" };
    expect([...parseMap(entry.data).tileLayers[0].tiles()].map((tile) => tile.id)).toEqual([0, 2]);
  });
});
