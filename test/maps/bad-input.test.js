import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TileweldError } from "../../src/core/error.ts";
import * as nodeHost from "../../src/maps/host-node.ts";
import * as webHost from "../../src/maps/host-web.ts";
import { loadMap, parseMap } from "../../src/maps/index.ts";
import { intGrid, level, project } from "./ldtk.js";
import {
  chunk,
  element,
  failure,
  H,
  infiniteLayer,
  layer,
  parseWith,
  polygon,
  properties,
  shapedTile,
  tileset,
  tmj,
  tmx,
} from "./tmx.js";

const packedLayer = (compression, bytes, width = 8, height = 8) => ({
  ...{ type: "tilelayer", name: "Ground", width, height, encoding: "base64", compression },
  data: Buffer.from(bytes).toString("base64"),
});
const withCsv = (text) =>
  tmx({}, tileset(), element("layer", { name: "Ground" }, element("data", { encoding: "csv" }, text)));
const withObject = (object) => tmx({}, element("objectgroup", { name: "Collision" }, object));
const cells = Buffer.from(Uint32Array.from({ length: 64 }, (_, i) => (i * i) % 7).buffer);

/** A zstd frame of runs of zeros, 128 KiB each unless `run` says otherwise. */
function zstdZeros(blocks, { window = 0x38, run = 2 ** 17 } = {}) {
  const block = (last) => [((run << 3) & 255) | 2 | last, (run >> 5) & 255, run >> 13, 0];
  return [
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0,
    window,
    ...Array.from({ length: blocks }, (_, i) => block(+(i === blocks - 1))).flat(),
  ];
}

test.each([
  ["cut-off XML", withCsv("1,1,1,1").slice(0, -20), /invalid-map level\.tmx: the XML is cut off.*line \d+/],
  ["cut-off JSON", '{"layers": [', /level\.tmx: the JSON is cut off/],
  ["a web page", "<!doctype html><html><meta charset=utf-8>", /a web page/],
  ["a web page without a doctype", "<script src=main.ts></script>", /a web page/],
  ["a Git LFS pointer", "version https://example.invalid/spec", /neither XML nor JSON.*version/],
  ["other JSON", '{"name": 1}', /not a Tiled or LDtk map/],
  ["a tileset", tileset(), /this is a tileset/],
  ["an empty world", { type: "world", maps: [] }, /lists no map/],
  ["Latin-1", Buffer.from(tmx({ class: "é" }), "latin1"), /not UTF-8/],
  ["UTF-16", Buffer.from(`\ufeff${tmx()}`, "utf16le"), /not UTF-8.*UTF-16/],
  ["UTF-16 without a mark", Buffer.from(tmx(), "utf16le"), /not UTF-8.*UTF-16/],
  ["big-endian UTF-16 without a mark", Buffer.from('{"layers": []}', "utf16le").swap16(), /not UTF-8/],
  ["UTF-16 that was read as UTF-8", Buffer.from(`\ufeff${tmx()}`, "utf16le").toString(), /not UTF-8/],
  ["an unknown kind of layer", tmj([{ type: "tiles", name: "Ground" }]), /"Ground": type must be one of/],
  ["Phaser's entry for a CSV file", { format: 0, data: "1,0" }, /pass its \.data/],
  ["too many tags", tmx({}, "<a/>".repeat(2 ** 21)), /limit-exceeded .*XML tags/],
  ["too few cells", withCsv("1,1,1"), /level\.tmx, layer "Ground": the data has 3 cells, but 2×2 needs 4/],
  ["too many cells", withCsv("1,1,1,1,1"), /has 5 cells/],
  ["no cells", withCsv(""), /has 0 cells/],
  ["a lost comma", withCsv("1,1\n1,1"), /cell \(1, 0\) must be a GID/],
  ["a letter", withCsv("1,1,1,1x"), /cell \(1, 1\) must be a GID, not "1x"/],
  ["a GID past 32 bits", withCsv("1,1,4294967297,1"), /cell \(0, 1\)/],
  ["a fraction", tmj([{ type: "tilelayer", data: [1, 1.5, 1, 1] }]), /cell \(1, 0\)/],
  [
    "no tileset",
    tmx({}, tileset({ firstgid: 4 }), layer("Collision", [[0, 3]])),
    /"Collision", cell \(1, 0\): no tileset/,
  ],
  ["a negative size", tmj([{ type: "tilelayer", width: -2, data: [] }]), /width must be a whole number/],
  ["no cell size", tmx({ tilewidth: 0 }), /tilewidth must be/],
  ["an unknown orientation", tmx({ orientation: "round" }), /orientation must be one of/],
  ["an unknown compression", tmj([packedLayer("lzma", cells)]), /"Ground": compression must be one of/],
  ["bad base64", tmj([{ ...packedLayer("", cells), data: "*" }]), /"Ground": the base64 data is damaged/],
  [
    "a bad position",
    withObject(element("object", { id: 4, x: "1,5" })),
    /layer "Collision", object 4: x must be a number/,
  ],
  ["a bad point", withObject(polygon("0,0 1 2,2")), /point #2: y is missing/],
  ["a repeated chunk", tmx({}, infiniteLayer("a", chunk(0, 0, [[0]]), chunk(0, 0, [[0]]))), /another chunk/],
  [
    "a missing template",
    withObject(element("object", { template: "gone.tx" })),
    /missing-file .*"Collision".*gone\.tx/,
  ],
  ["a huge layer", tmj([packedLayer("zlib", [], 60_000, 60_000)]), /limit-exceeded .*"Ground": 60000×60000/],
  ["many large layers", tmj(Array(3).fill(packedLayer("zlib", [], 8192, 8192))), /limit-exceeded .* a map/],
  ["a skew of millions of cells", tmx({ orientation: "oblique", skewx: 1e9 }), /limit-exceeded .*cells of skew/],
  ["deep groups", tmx({}, `${"<group>".repeat(200)}${"</group>".repeat(200)}`), /limit-exceeded .*nesting/],
  ["very deep XML", tmx({}, "<group>".repeat(100_000)), /limit-exceeded .*nesting/],
  ["a lost quote", withCsv("1,1,1,1").replace('"Ground"', '"Ground'), /the XML is cut off or damaged.*line \d+/],
  ["a repeated attribute", tmx().replace("<map", '<map width="9"'), /damaged: .*width.* \(line 2\)/],
  ["a wrong end tag", withCsv("1,1,1,1").replace("</layer>", "</group>"), /damaged: .*\(line 8\)/],
  ["two maps in one file", tmx() + tmx(), /2 root elements/],
])("%s", (_, content, message) => expect(failure(() => parseWith(content))).toMatch(message));

test("circular references are named, by both loaders", async () => {
  const template = (reference) => element("template", {}, element("object", { template: reference }));
  const files = {
    "templates.tmx": withObject(element("object", { template: "a.tx" })),
    "a.tx": template("b.tx"),
    "b.tx": template("./a.tx"),
    "tilesets.tmx": tmx({}, element("tileset", { firstgid: 1, source: "a.tsx" }), layer("a", [[1]])),
    "a.tsx": element("tileset", { source: "a.tsx" }),
    "self.tmx": tmx({}, element("tileset", { firstgid: 1, source: "self.tmx" }), layer("a", [[1]])),
  };
  const messages = {
    "templates.tmx": /circular .*a\.tx → b\.tx → a\.tx/,
    "tilesets.tmx": /circular/,
    "self.tmx": /not a tileset/,
  };
  for (const [path, message] of Object.entries(messages)) {
    expect(failure(() => parseWith(files[path], files))).toMatch(message);
    expect(await failure(() => loadMap(path, { read: (name) => files[name] }))).toMatch(message);
  }
});

test("references without end, and an object that holds itself, meet a limit", async () => {
  let count = 0;
  const read = (path) =>
    path === "a.tmx" ? withObject(element("object", { template: "0.tx" })) : { object: { template: `${++count}.tx` } };
  expect(await failure(() => loadMap("a.tmx", { read }))).toMatch(/limit-exceeded .*files/);
  const group = { type: "group", layers: [] };
  group.layers.push(group, group);
  expect(failure(() => parseMap(tmj([group])))).toMatch(/limit-exceeded/);
  expect(await failure(() => loadMap("a", { read: () => tmj([group]) }))).toMatch(/limit-exceeded/);
});

test("the limit on files holds for tilesets that no cell uses", async () => {
  const content = tmj([], {
    tilesets: Array.from({ length: 10_001 }, (_, i) => ({ firstgid: i + 1, source: `${i}.tsj` })),
  });
  const read = (path) => (path === "a.tmj" ? content : { type: "tileset" });
  expect(failure(() => parseMap(content, { read }))).toMatch(/limit-exceeded .*10001 files/);
  expect(await failure(() => loadMap("a.tmj", { read }))).toMatch(/limit-exceeded .*10001 files/);
});

describe("compressed data", () => {
  const zeros = Buffer.alloc(2 ** 24);

  test.each([
    ["zlib", deflateSync(zeros)],
    ["gzip", gzipSync(zeros)],
    ["zstd", zstdZeros(100_000)],
  ])("%s stops at the layer's size", (compression, bytes) => {
    expect(failure(() => parseMap(tmj([packedLayer(compression, bytes)])))).toMatch(/"Ground".*inflates beyond/);
  });

  const [magic, block] = [zstdZeros(1).slice(0, 4), zstdZeros(1, { run: 256 }).slice(6)];

  test.each([
    ["a window of 128 MiB", zstdZeros(1, { window: 0x88, run: 256 }), /no error/],
    ["a window of 1 GiB", zstdZeros(1, { window: 0xa0, run: 256 }), /no error/],
    ["one segment of 1 GiB", [...magic, 0xa0, 0, 0, 0, 0x40, ...block], /no error/],
    ["a second frame", [...zstdZeros(1, { run: 4 }), ...zstdZeros(1, { window: 0xa0, run: 252 })], /after its end/],
    ["a frame to skip", [0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0, ...zstdZeros(1, { window: 0xa0 })], /does not start/],
  ])("zstd with %s allocates no more than its layer needs", (_, bytes, outcome) => {
    const before = process.memoryUsage().arrayBuffers;
    expect(failure(() => parseMap(tmj([packedLayer("zstd", bytes)])))).toMatch(outcome);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 22);
  });

  test.each([
    ["zlib", gzipSync(cells)],
    ["gzip", deflateSync(cells)],
  ])("data that is wrongly called %s is read, as in Tiled", (compression, bytes) => {
    const [{ blocks }] = parseMap(tmj([packedLayer(compression, bytes)])).tileLayers;
    expect([...blocks[0].values]).toEqual([...new Uint32Array(cells.buffer)]);
  });

  test.each([
    ["zlib", deflateSync(cells.subarray(4))],
    ["gzip", gzipSync(cells.subarray(4))],
    ["zstd", zstdZeros(1, { run: 252 })],
  ])("short %s data is caught", (compression, bytes) => {
    expect(failure(() => parseMap(tmj([packedLayer(compression, bytes)])))).toMatch(/has 63 cells/);
  });

  test.each([
    ["zlib", deflateSync(cells)],
    ["gzip", gzipSync(cells)],
  ])("no flipped bit in %s changes a cell unnoticed", (compression, bytes) => {
    for (let bit = 0; bit < bytes.length * 8; bit++) {
      const damaged = Buffer.from(bytes);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      const map = tmj([packedLayer(compression, damaged)], { tilesets: [{ firstgid: 1 }] });
      const outcome = failure(() => parseMap(map));
      if (outcome !== "no error") expect(outcome).toMatch(/^TileweldError invalid-map .*"Ground"/);
      else expect([...parseMap(map).tileLayers[0].blocks[0].values]).toEqual([...new Uint32Array(cells.buffer)]);
    }
  });

  test.each([
    ["zlib", deflateSync(cells)],
    ["gzip", gzipSync(cells)],
    ["zstd", zstdZeros(2, { run: 128 })],
  ])("%s cut anywhere is caught", (compression, bytes) => {
    expect(failure(() => parseMap(tmj([packedLayer(compression, bytes)])))).toBe("no error");
    for (let length = 0; length < bytes.length; length++) {
      expect(failure(() => parseMap(tmj([packedLayer(compression, bytes.slice(0, length))])))).toMatch(/invalid-map/);
    }
  });
});

describe.each([
  ["Node", nodeHost],
  ["a browser", webHost],
])("the unpacking of %s", (_, { bytesOfBase64, inflate }) => {
  const outcomeOf = (bytes, size = cells.length) => {
    let unpacked;
    if (failure(() => (unpacked = inflate(bytes, size))) !== "no error") return "refused";
    return unpacked === undefined ? "too long" : cells.equals(unpacked) ? "right" : "wrong";
  };

  test("reads base64, and refuses other text", () => {
    expect(cells.equals(bytesOfBase64(cells.toString("base64")))).toBe(true);
    expect(() => bytesOfBase64("AA*A")).toThrow();
  });

  test.each([
    ["zlib", deflateSync(cells)],
    ["gzip", gzipSync(cells)],
  ])("never takes damaged %s for cells", (_, bytes) => {
    expect([outcomeOf(bytes), outcomeOf(bytes, cells.length - 1)]).toEqual(["right", "too long"]);
    for (let at = 0; at < bytes.length; at++) {
      expect(outcomeOf(bytes.map((byte, index) => (index === at ? byte ^ 4 : byte)))).not.toBe("wrong");
      expect(outcomeOf(bytes.subarray(0, at))).toBe("refused");
    }
  });
});

describe("mutated files give only maps or TileweldErrors", () => {
  const objects = [
    { gid: H + 1, width: 8, height: 8, rotation: 30, properties: [{ name: "a", value: [{ value: { b: 1 } }] }] },
    {
      id: 2,
      template: "t.tx",
      polyline: [
        { x: 0, y: 0 },
        { x: 4, y: 4 },
      ],
    },
    { capsule: true, width: 8, height: 2 },
  ];
  const sheet = {
    ...{ firstgid: 1, tilewidth: 16, tileheight: 16, image: "a.png", imagewidth: 64, imageheight: 32, margin: 0 },
    ...{ tileoffset: { x: 1, y: 1 }, grid: { orientation: "isometric", width: 16, height: 8 } },
    tiles: [{ id: 0, width: 4, objectgroup: { objects: objects.slice(1) } }],
  };
  const files = { "t.tx": element("template", {}, element("object", { width: 4, height: 4 }, element("ellipse"))) };
  const chunks = [{ x: -2, y: 0, width: 2, height: 1, data: [1, 2] }];
  const records = [
    tmj(
      [
        packedLayer("zlib", deflateSync(cells)),
        packedLayer("zstd", zstdZeros(2, { run: 128 })),
        {
          type: "group",
          offsetx: 1,
          layers: [
            { type: "tilelayer", chunks },
            { type: "objectgroup", objects },
          ],
        },
      ],
      {
        orientation: "hexagonal",
        hexsidelength: 8,
        staggeraxis: "x",
        tilesets: [sheet, { firstgid: 9, tileproperties: { 1: { a: 1 } } }],
      },
    ),
    project([level("A", [intGrid([[1, 0]]), intGrid([[0]], { intGridCsv: null, intGrid: [{ coordId: 0, v: 0 }] })])]),
  ];
  const xml = tmx(
    { orientation: "isometric" },
    tileset({}, shapedTile(0, polygon("0,0 8,0 0,8"), element("object", { template: "t.tx" }))),
    layer(
      "Collision",
      [
        [1, H + 1],
        [0, 2],
      ],
      {},
      properties({ solid: true }),
    ),
    infiniteLayer("b", chunk(-2, 0, [[1, 2]])),
    element("objectgroup", {}, element("object", { gid: 1, x: 3, rotation: 45 })),
  );

  function readsOrRefuses(content) {
    let map;
    try {
      map = parseWith(content, files, { path: "level" });
    } catch (error) {
      return expect(error).toBeInstanceOf(TileweldError);
    }
    const layers = [...map.tileLayers, ...map.artLayers];
    const outcomes = layers.map((layer) => failure(() => layer.blocks));
    for (const outcome of outcomes) expect(outcome).toMatch(/^(no error|TileweldError)/);
    const decoded = layers.filter((_, index) => outcomes[index] === "no error");
    const things = [
      ...decoded.flatMap((layer) => [...layer.tiles()]),
      ...map.objectLayers.flatMap((layer) => layer.objects),
    ];
    const numbers = things.flatMap((thing) => thing.figures).flatMap((figure) => figure.points ?? figure.transform);
    expect(numbers.every(Number.isFinite)).toBe(true);
    for (const { toGrid } of decoded) expect(failure(toGrid)).toMatch(/no error|limit-exceeded/);
  }

  test("bytes changed, added and cut", () => {
    const texts = [xml, ...records.map((record) => JSON.stringify(record)), "1,0,-1\n2,3,4\n"];
    const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom("", ...'0129-.e,"<>/ \n\0é', "99999", "1e999"));
    const property = fc.property(
      fc.constantFrom(...texts),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      (text, edits) => {
        const splice = (old, [at, count, insert]) =>
          old.slice(0, at % old.length) + insert + old.slice((at % old.length) + count);
        readsOrRefuses(edits.reduce(splice, text));
      },
    );
    fc.assert(property, { seed: 1, numRuns: process.env.TILEWELD_LONG ? 40_000 : 1500 });
  });

  const odd = [
    undefined,
    null,
    true,
    -1,
    0,
    0.5,
    2 ** 31,
    1e300,
    "",
    "x",
    "\ud800",
    "__proto__",
    [],
    [null],
    [[]],
    {},
    { toString: 1 },
  ];

  test("every JSON value replaced by each odd one", () => {
    const visit = (root, parent) => {
      for (const [key, value] of Object.entries(parent)) {
        for (const replacement of odd) {
          parent[key] = replacement;
          readsOrRefuses(root);
        }
        parent[key] = value;
        if (typeof value === "object" && value !== null) visit(root, value);
      }
    };
    for (const record of records) {
      expect(failure(() => parseWith(record, files))).toBe("no error");
      visit(record, record);
    }
  });

  test("every XML attribute replaced by each odd one", () => {
    expect(failure(() => parseWith(xml, files))).toBe("no error");
    for (const { 0: value, index } of xml.matchAll(/(?<==")[^"]*/g)) {
      for (const replacement of odd.slice(0, -1))
        readsOrRefuses(xml.slice(0, index) + replacement + xml.slice(index + value.length));
    }
  });
});
