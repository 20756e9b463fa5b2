// Colliders against Phaser's own picture. Each tile's image is its collision shape, so the two must cover the same pixels.
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, openPage } from "./chromium.js";

const [H, V, D, HEX] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];
const FLIPPED = [1, H + 1, V + 1, D + 1, H + V + 1, D + H + 1, D + V + 1, D + H + V + 1, 0, 1, 0, 1];
const PLAIN = [1, 0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1];
const HOOK = [
  [0, 0],
  [0.4, 0],
  [0.4, 0.6],
  [0.9, 0.6],
  [0.9, 1],
  [0, 1],
];
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const DIAMOND = [
  [0.5, 0],
  [1, 0.5],
  [0.5, 1],
  [0, 0.5],
];
const HEXAGON = [
  [0.5, 0],
  [1, 0.25],
  [1, 0.75],
  [0.5, 1],
  [0, 0.75],
  [0, 0.25],
];
const transposed = (shape) => shape.map(([x, y]) => [y, x]);
const hexagonal = (staggeraxis, staggerindex) => ({
  orientation: "hexagonal",
  hexsidelength: 16,
  staggeraxis,
  staggerindex,
});

/** `drawn` is the tile's image. With `shaped` it is also its collision shape; otherwise the tile has none. */
function scene({ drawn, shaped, data = PLAIN, image = [32, 32], map = {}, tileset = {}, layer = {}, ...rest }) {
  const polygon = drawn.map(([x, y]) => ({ x: x * image[0], y: y * image[1] }));
  const tiles = shaped ? [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, polygon }] } }] : [];
  const sizes = { tilewidth: image[0], tileheight: image[1], imagewidth: image[0], imageheight: image[1] };
  const json = {
    ...{ version: "1.10", orientation: "orthogonal", width: 4, height: 3, tilewidth: 32, tileheight: 32, ...map },
    tilesets: [{ firstgid: 1, name: "tiles", image: "tiles.png", ...sizes, tiles, ...tileset }],
    layers: [
      {
        type: "tilelayer",
        name: "Collision",
        x: 0,
        y: 0,
        width: 4,
        height: 3,
        opacity: 1,
        visible: true,
        data,
        ...layer,
      },
    ],
  };
  return { json, polygon, image, ...rest };
}

const SCENES = {
  "flipped shapes": scene({ drawn: HOOK, shaped: true, data: FLIPPED }),
  "tall flipped shapes with a tile offset": scene({
    drawn: HOOK,
    shaped: true,
    data: FLIPPED,
    image: [24, 48],
    tileset: { tileoffset: { x: 6, y: -9 } },
  }),
  "tall tiles without shapes": scene({ drawn: SQUARE, image: [32, 48] }),
  "a layer that is moved and scaled": scene({
    drawn: HOOK,
    shaped: true,
    data: FLIPPED,
    at: [-40, 25],
    scale: [1.5, 2],
  }),
  "a layer's own offset": scene({ drawn: SQUARE, layer: { offsetx: 10, offsety: -20 } }),
  "an infinite map": scene({
    drawn: SQUARE,
    map: { infinite: true },
    layer: { data: undefined, startx: -2, starty: -1, chunks: [{ x: -2, y: -1, width: 4, height: 3, data: PLAIN }] },
  }),
  "isometric cells": scene({ drawn: DIAMOND, image: [32, 16], map: { orientation: "isometric", tileheight: 16 } }),
  "isometric cells at the foot of tall images": scene({
    drawn: DIAMOND.map(([x, y]) => [x, (1 + y) / 2]),
    map: { orientation: "isometric", tileheight: 16 },
  }),
  "isometric shapes": scene({ drawn: HOOK, shaped: true, map: { orientation: "isometric", tileheight: 16 } }),
  "staggered cells": scene({
    drawn: DIAMOND,
    map: { orientation: "staggered", staggeraxis: "x", staggerindex: "even" },
  }),
  "hexagons in odd rows": scene({ drawn: HEXAGON, map: hexagonal("y", "odd") }),
  "hexagons in even rows": scene({ drawn: HEXAGON, map: hexagonal("y", "even") }),
  "hexagons in even columns, scaled": scene({ drawn: transposed(HEXAGON), map: hexagonal("x", "even"), scale: [2, 2] }),
  "turned shapes on hexagons": scene({
    drawn: HOOK,
    shaped: true,
    map: hexagonal("x", "odd"),
    data: FLIPPED.map((gid, at) => gid && gid + (at % 2) * HEX),
  }),
  "a CSV file, in which 0 is a tile": scene({ drawn: SQUARE, csv: "0,-1,0\n-1,0,0\n" }),
  "an array with a tile put in later": scene({
    drawn: SQUARE,
    rows: [
      [0, -1],
      [-1, -1],
    ],
    put: [0, 1, 1],
  }),
};

/** Runs in the page. Counts the pixels well inside or outside the art where the terrain agrees, and where it does not. */
async function compare({ json, polygon, image, csv, rows, put, at = [], scale = [1, 1] }) {
  const { game, Phaser, tileweld } = globalThis;
  const [stage] = game.scene.scenes;
  const key = String(++globalThis.count);
  const { context } = stage.textures.createCanvas(key, ...image);
  context.fillStyle = "#fff";
  for (const { x, y } of polygon) context.lineTo(x, y);
  context.fill();
  stage.textures.get(key).refresh();

  const { CSV, TILED_JSON } = Phaser.Tilemaps.Formats;
  stage.cache.tilemap.add(key, csv ? { format: CSV, data: csv } : { format: TILED_JSON, data: json });
  const map = stage.make.tilemap({ ...(rows ? { data: rows } : { key }), tileWidth: 32, tileHeight: 32 });
  const layer = map.createLayer(0, map.addTilesetImage("tiles", key), ...at).setScale(...scale);
  layer.skipCull = true;
  if (put) layer.putTileAt(...put);
  const picture = await new Promise((resolve) => game.renderer.snapshot(resolve));
  const { width, height } = picture;
  const pixels = new OffscreenCanvas(width, height).getContext("2d");
  pixels.drawImage(picture, 0, 0);
  const { data } = pixels.getImageData(0, 0, width, height);

  const { scrollX, scrollY } = stage.cameras.main;
  const results = [map, layer, layer.layer].map((held) => {
    const terrain = tileweld.createTerrain(tileweld.parseMap(held), { pixelsPerMeter: 1 });
    const counts = { solid: 0, wrong: 0 };
    for (let y = 2; y < height - 2; y += 2) {
      for (let x = 2; x < width - 2; x += 2) {
        const around = [-2, 0, 2].flatMap((dy) => [-2, 0, 2].map((dx) => data[4 * ((y + dy) * width + x + dx)]));
        const isArt = around.every((red) => red === 255);
        if (!isArt && around.some((red) => red > 0)) continue;
        if (terrain.isSolid(scrollX + x + 0.5, scrollY + y + 0.5) !== isArt) counts.wrong++;
        else if (isArt) counts.solid++;
      }
    }
    return counts;
  });
  map.destroy();
  return results;
}

let [browser, page] = [];
beforeAll(async () => {
  browser = await launchChromium();
  ({ page } = await openPage(browser, "about:blank"));
  const contents = 'export { createTerrain } from "tileweld"; export { parseMap } from "tileweld/maps";';
  const bundle = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    globalName: "tileweld",
    write: false,
  });
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  await page.addScriptTag({ path: "node_modules/phaser/dist/phaser.min.js" });
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        function create() {
          this.cameras.main.setScroll(-80, -60);
          resolve();
        }
        globalThis.count = 0;
        globalThis.game = new Phaser.Game({
          type: Phaser.WEBGL,
          width: 320,
          height: 320,
          audio: { noAudio: true },
          scene: { create },
        });
      }),
  );
});
afterAll(() => browser?.close());

test.each(Object.entries(SCENES))(
  "%s: the map, its layer and the layer's data all lie on the art",
  async (_, given) => {
    for (const { solid, wrong } of await page.evaluate(compare, given)) {
      expect(solid).toBeGreaterThan(100);
      expect(wrong).toBe(0);
    }
  },
);

test("setCollision decides which tiles collide, and a tile that collides only upward is one-way", async () => {
  const found = await page.evaluate(() => {
    const { game, tileweld } = globalThis;
    const map = game.scene.scenes[0].make.tilemap({ data: [[0, 1, 2, 1, 1, -1]], tileWidth: 32, tileHeight: 32 });
    const layer = map.createLayer(0, []).setCollision([1, 2, 3]);
    map.createBlankLayer("Art", []).fill(1);
    layer.getTileAt(2, 0).setCollision(false, false, true, false);
    layer.getTileAt(3, 0).resetCollision();
    const terrain = tileweld.createTerrain(tileweld.parseMap(map));
    const kindAt = (column) =>
      terrain.isSolid(column + 0.5, 0.5) ? "solid" : terrain.tileAt(column + 0.5, 0.5) ? "one-way" : "-";
    const before = [0, 1, 2, 3, 4, 5].map(kindAt).join(" ");
    terrain.setTile(4, 0, 0 + 1);
    terrain.setTile(5, 0, 3 + 1);
    return [before, [4, 5].map(kindAt).join(" ")];
  });
  expect(found).toEqual(["- solid one-way - solid -", "- solid"]);
});

test("a Tiled map keeps its tile properties and its objects", async () => {
  const tiles = [
    {
      id: 0,
      type: "ice",
      properties: [
        { name: "collides", value: true },
        { name: "friction", value: 0.1 },
      ],
    },
  ];
  const { json } = scene({
    drawn: SQUARE,
    data: [1, 2, ...PLAIN.slice(2)],
    tileset: { tiles, imagewidth: 64 },
    layer: { name: "World" },
  });
  const objects = [
    { id: 3, name: "spawn", point: true, x: 5, y: 6 },
    { id: 4, gid: H + 2, x: 0, y: 32, width: 32, height: 32 },
  ];
  json.layers.push({ type: "objectgroup", name: "Things", offsetx: 100, opacity: 1, visible: true, objects });
  const found = await page.evaluate((data) => {
    const { game, Phaser, tileweld } = globalThis;
    const [stage] = game.scene.scenes;
    stage.cache.tilemap.add("world", { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
    const map = tileweld.parseMap(stage.make.tilemap({ key: "world" }));
    const terrain = tileweld.createTerrain(map);
    return [
      terrain.tileAt(0.5, 0.5).material,
      terrain.isSolid(1.5, 0.5),
      map.objectLayers[0].objects.map(({ id, x, tile }) => [id, x, tile?.value]),
    ];
  }, json);
  expect(found).toEqual([
    "ice",
    false,
    [
      [3, 105, undefined],
      [4, 100, H + 2],
    ],
  ]);
});
