import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { parseMap } from "../../src/maps/index.ts";
import {
  colorsAt,
  nextFrame,
  PHONE,
  placeOf,
  shoot,
  showsPlayer,
  soon,
  textOf,
  touchScreen,
  usePlayground,
} from "./playground.js";
import { group, layer, ldtk, objects, tiled, tileset } from "./playground-maps.js";

const { open } = usePlayground();
const WALLS = tiled([layer("Collision", ["1.1"])]);

/** Writes the files to a new folder, and returns the paths of what is at its top. */
function save(files) {
  const root = mkdtempSync(join(tmpdir(), "tileweld-drop-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return [...new Set(Object.keys(files).map((path) => join(root, path.split("/")[0])))];
}

/** Drags files and folders from the disk on to the page. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: save(files), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data });
}

/** What the picture shows in the middle of each cell of a row: # solid, s sensor, ~ faint, or nothing. */
function row(page, y, length) {
  const markOf = ([red, , blue, opacity]) =>
    opacity === 255 ? "#" : opacity === 0 ? "." : blue > red + 70 ? "s" : "~";
  return soon(async () => {
    await page.mouse.move(0, 0);
    if (!(await page.isVisible("#picture"))) return "no picture";
    return (await colorsAt(page, ...Array.from({ length }, (_, x) => [x + 0.5, y + 0.5]))).map(markOf).join("");
  });
}

const set = (page, name, is) => page.getByLabel(name, { exact: true }).selectOption({ label: is });

async function picture(page) {
  await nextFrame(page);
  return page.evaluate(() => camera.canvas.toDataURL());
}

async function clickAt(page, x, y) {
  const place = await placeOf(page, x, y);
  await page.mouse.click(place.x, place.y);
}

test("each drop shows its own result, and nothing of the one before", async () => {
  const page = await open();
  await drop(page, { "cat.png": "no map" });
  await textOf(page, "error").toMatch(/^cat.png is not a map/);
  await drop(page, { "good.tmj": WALLS });
  await row(page, 0, 3).toBe("#.#");
  await textOf(page, "error").toBe("");
  await drop(page, { "dog.png": "no map" });
  await textOf(page, "error").toMatch(/^dog.png is not a map, and good.tmj has no use for it/);
  await textOf(page, "title").toBe("good.tmj");

  await drop(page, { "broken.tmx": "<map><layer" });
  await textOf(page, "notes").toMatch(/^broken.tmx: the XML is cut off/);
  await textOf(page, "title").toBe("broken.tmx");
  await page.click("#back");
  await page.click("text=Merged boxes");
  await page.click("#resume");
  for (const id of ["picture", "legend", "layers", "code", "count-boxes"])
    expect(await page.isVisible(`#${id}`), id).toBe(false);
  expect(await page.isDisabled("#play")).toBe(true);
  await shoot(page, "damaged");
  await drop(page, { "fox.png": "no map" });
  await textOf(page, "error").toMatch(/^fox.png is not a map/);
});

test("it says which levels it leaves out, and shows them on request", async () => {
  const page = await open();
  await drop(page, { "world.ldtk": ldtk(["A", 0, 0, [1, 0]], ["B", 0, 2, [0, 1]], ["Cellar", -1, 0, [0, 1]]) });
  await textOf(page, "notes").toMatch(/Showing 2 of 3 levels/);
  await row(page, 0, 4).toMatch(/^#[^#]{2}#$/);
  await set(page, "Plane", "World, depth -1 (1 level)");
  await textOf(page, "notes").toMatch(/Showing 1 of 3 levels/);
  await row(page, 0, 2).toMatch(/^[^#]#$/);
  await textOf(page, "code").toContain('plane: "World, depth -1"');
});

test("it names a missing tileset, a damaged layer and a dropped shape", async () => {
  const page = await open();
  const sliver = { x: 0, y: 0, polygon: [0, 4, 8].map((x) => ({ x, y: 0 })) };
  const layers = [layer("Collision", ["1.."]), layer("Art", ["..5"]), { ...layer("Torn", ["111"]), data: [1] }];
  const map = tiled([...layers, objects("Solids", sliver)], "cave.tsx", "trees.tsx");
  await drop(page, { "map.tmj": map, "cave.tsx": tileset() });
  for (const note of [/trees.tsx/, /"Torn"/, /Box2D cannot hold a shape.*"Solids"/])
    await textOf(page, "notes").toMatch(note);
  await row(page, 0, 3).toBe("#.~");
  await shoot(page, "notes");
  await drop(page, { "trees.tsx": tileset() });
  await textOf(page, "notes").not.toMatch(/trees.tsx/);
  await row(page, 0, 3).toBe("#.~");
});

test("it says which number of a CSV file it takes as empty, and can take the other", async () => {
  const page = await open();
  await drop(page, { "room.csv": "0,1,0\n1,1,1\n" });
  await textOf(page, "notes").toMatch(/assumed that 0 is empty/);
  await row(page, 0, 3).toBe(".#.");
  await set(page, "Empty cell", "-1 is empty");
  await row(page, 0, 3).toBe("###");
  await textOf(page, "code").toContain('loadMap("room.csv", { empty: -1 })');
});

test("a Tiled project gives classes their properties, dropped with the map or after it", async () => {
  const page = await open();
  const map = tiled([
    layer("Collision", ["1.."]),
    objects("Things", { type: "Rock", x: 16, y: 0, width: 8, height: 8 }),
  ]);
  const members = [{ name: "collides", type: "bool", value: true }];
  const project = JSON.stringify({ propertyTypes: [{ type: "class", name: "Rock", members }] });
  await drop(page, { "map.tmj": map });
  await row(page, 0, 3).toBe("#.~");
  await drop(page, { "game.tiled-project": project });
  await row(page, 0, 3).toBe("#.#");
  await textOf(page, "code").toContain('{ project: "game.tiled-project" }');
  await drop(page, { "other.tmj": map });
  await row(page, 0, 3).toBe("#.~");
  await drop(page, { "game/maps/map.tmj": map, "game/game.tiled-project": project });
  await row(page, 0, 3).toBe("#.#");
});

test("a map never gets the tileset of another drop, or of another folder", async () => {
  const page = await open();
  const map = (...sources) => tiled([layer("Collision", ["12"])], ...sources);
  await drop(page, { "first.tmj": map("../art/cave.tsx"), "cave.tsx": tileset("sensor") });
  await row(page, 0, 2).toBe("s#");
  await textOf(page, "notes").toBe("cave.tsx stands in for ../art/cave.tsx.");
  await drop(page, { "second.tmj": map("cave.tsx") });
  await textOf(page, "notes").toMatch(/^second.tmj.*cave.tsx: drop that file here too/);
  await drop(page, { "cave.tsx": tileset() });
  await row(page, 0, 2).toBe("##");

  await drop(page, { "both.tmj": map("a/cave.tsx", "b/cave.tsx"), "cave.tsx": tileset() });
  await textOf(page, "notes").toMatch(/cave.tsx cannot be both/);

  const folder = { "game/a/cave.tsx": tileset("sensor"), "game/b/cave.tsx": tileset() };
  for (const name of "abc") folder[`game/maps/${name}.tmj`] = map(`../${name}/cave.tsx`);
  await drop(page, folder);
  await row(page, 0, 2).toBe("s#");
  await set(page, "Map", "game/maps/b.tmj");
  await row(page, 0, 2).toBe("##");
  await set(page, "Map", "game/maps/c.tmj");
  await textOf(page, "notes").toMatch(/game\/c\/cave.tsx: drop that file here too/);
  await page.setInputFiles("#folder", save(folder)[0]);
  await row(page, 0, 2).toBe("s#");
});

test("a Tiled world takes its maps from a later drop", async () => {
  const page = await open();
  const maps = [0, 1].map((at) => ({ fileName: `${at}.tmj`, x: 24 * at, y: 0, width: 24, height: 8 }));
  await drop(page, { "all.world": JSON.stringify({ type: "world", maps }) });
  await textOf(page, "notes").toMatch(/tmj: drop that file here too/);
  await drop(page, { "0.tmj": WALLS, "1.tmj": WALLS });
  await row(page, 0, 6).toMatch(/^#[^#]##[^#]#$/);
});

test("a layer's menu changes that layer alone, and taking it back gives the same picture", async () => {
  const page = await open();
  const layers = [
    layer("Collision", ["1..."]),
    layer("Trees", [".1.."]),
    group("Background", layer("Trees", ["..1."])),
  ];
  await drop(page, { "map.tmj": tiled([...layers, objects("Trees", { x: 24, y: 0, width: 8, height: 8 })]) });
  await row(page, 0, 4).toBe("#~~~");
  const [before, code] = [await picture(page), await page.innerText("#code")];
  await set(page, "Trees (tiles)", "solid");
  await row(page, 0, 4).toBe("##~~");
  await set(page, "Background/Trees", "sensor");
  await row(page, 0, 4).toBe("##s~");
  await set(page, "Trees (tiles)", "auto");
  await set(page, "Collision", "nothing");
  await row(page, 0, 4).toBe("~~s~");
  await set(page, "Background/Trees", "auto");
  await textOf(page, "notes").toBe("With these rules, nothing collides.");
  await row(page, 0, 4).toBe("~~~~");
  await set(page, "Collision", "auto");
  expect([await picture(page), await page.innerText("#code")]).toEqual([before, code]);
});

test("a refused map is settled by a suggestion and a kind of tile, and the copied code makes that terrain", async () => {
  const page = await open();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const air = "........";
  const ground = layer("Ground", [air, air, air, air, "11211121"]);
  const text = tiled([
    ground,
    layer("Platforms", [air, "..333...", air, air, air]),
    layer("<i>Sky</i>", ["2.......", air, air, air, air]),
  ]);
  await drop(page, { "map.tmj": text });
  await textOf(page, "notes").toMatch(/refuses this map/);
  await row(page, 4, 8).toBe("~~~~~~~~");
  await textOf(page, "layers").toContain("<i>Sky</i>");
  expect(await page.locator("aside i:not(.swatch)").count()).toBe(0);
  await shoot(page, "refused");

  await page.click("text=The likeliest");
  await row(page, 4, 8).toBe("########");
  await textOf(page, "notes").toBe("");
  await clickAt(page, 2.5, 4.5);
  await set(page, "Ground, tile 1 of tiles", "sensor");
  await set(page, "Platforms", "one-way");
  await row(page, 4, 8).toBe("##s###s#");
  await row(page, 0, 1).toBe("~");
  await textOf(page, "legend").toMatch(/one-way\s*1 shape/);
  await shoot(page, "settled");

  await page.click("#copy");
  await textOf(page, "copy").toBe("Copied");
  const code = await page.evaluate(() => navigator.clipboard.readText());
  const program = new Function("loadMap", "createTerrain", `return (async () => { ${code} return terrain; })()`);
  const terrain = await program(() => parseMap(text), createTerrain);
  await page.click("#play");
  expect(await page.evaluate(() => game.terrain.shapes())).toEqual(terrain.shapes());
  expect([1.5, 2.5].map((x) => terrain.isSolid(x, 4.5))).toEqual([true, false]);
});

test("the wheel zooms about the pointer, a drag pans, and the legend keeps its size", async () => {
  const page = await open();
  await drop(page, { "long.tmj": tiled([layer("Collision", ["1.".repeat(200)])]) });
  await textOf(page, "legend").toMatch(/solid\s*200 shapes/);
  const [legend, fitted, start] = [
    await page.locator("#legend").boundingBox(),
    await picture(page),
    await placeOf(page, 4.5, 0.5),
  ];
  await page.mouse.move(start.x, start.y);
  await page.mouse.wheel(0, -1200);
  await soon(async () => (await placeOf(page, 5.5, 0.5)).x - start.x).toBeGreaterThan(15);
  await page.mouse.down();
  await page.mouse.move(start.x + 300, start.y + 50);
  await page.mouse.up();
  const moved = await placeOf(page, 4.5, 0.5);
  expect(Math.hypot(moved.x - start.x - 300, moved.y - start.y - 50)).toBeLessThan(15);
  await row(page, 0, 6).toBe("#.#.#.");
  expect(await page.locator("#legend").boundingBox()).toEqual(legend);
  await page.click("#fit");
  expect(await picture(page)).toBe(fitted);
});

test("on a phone the viewer fits, and a pinch zooms", async () => {
  const page = await open(PHONE);
  await page.setInputFiles("#files", "examples/level.tmx");
  await textOf(page, "legend").toMatch(/ledge/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  const [middle, before] = [await placeOf(page, 16, 9), await placeOf(page, 20, 9)];
  const touch = await touchScreen(page);
  for (const reach of [30, 45, 60]) await touch({ ...middle, x: middle.x - reach }, { ...middle, x: middle.x + reach });
  await touch();
  expect(((await placeOf(page, 20, 9)).x - middle.x) / (before.x - middle.x)).toBeCloseTo(2, 0);
  await shoot(page, "narrow-viewer");
});

test("a dropped map is played from its start, with a camera that follows and ghosts that chase", async () => {
  const page = await open();
  const air = ".".repeat(90);
  const ledges = `${".".repeat(40)}1111....11111`.padEnd(90, ".");
  const start = objects("Actors", { name: "Player", x: 480, y: 30, point: true });
  await drop(page, { "map.tmj": tiled([layer("Collision", [air, air, ledges, air, air, "1".repeat(90)]), start]) });
  await page.click("#play");
  await page.waitForFunction(() => Math.hypot(game.player.position.x - 60, game.player.position.y - 4.54) < 0.05);
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => game.player.position.x > 66);
  await page.keyboard.up("ArrowRight");
  await page.click("text=Chase");
  await page.waitForFunction(() =>
    game.actors.every(({ position }) => Math.abs(position.x - game.player.position.x) < 1),
  );
  expect(await page.evaluate(() => game.actors.length)).toBeGreaterThan(2);
  expect(await showsPlayer(page)).toBe(true);
  await shoot(page, "played");

  await page.check("#above");
  await page.waitForFunction(() => document.activeElement === document.body);
  await page.keyboard.down("ArrowUp");
  await page.waitForFunction(() => game.player.position.y < 0.5);
  await page.click("#rules");
  await row(page, 5, 2).toBe("##");
});
