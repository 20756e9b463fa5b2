import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { loadMap, parseMap } from "../../src/maps/index.ts";
import { contentOf, element, failure, layer, properties, tileset, tmj, tmx } from "./tmx.js";

const sheet = tileset({ firstgid: undefined }, element("tile", { id: 0 }, properties({ name: "forêt" })));
const using = (source) => tmx({}, element("tileset", { firstgid: 1, source }), layer("Collision", [[1, 0]]));
const files = new Map([
  ["cartes d'été/level #1.tmx", using("..\\jeux/100% é?.tsx")],
  ["jeux/100% é?.tsx", sheet],
]);
const expected = contentOf(parseMap(using("a.tsx"), { read: () => sheet }));
const folder = mkdtempSync(join(tmpdir(), "tileweld-"));
const levelPath = join(folder, "cartes d'été/level #1.tmx");
const levelUrl = () => `${origin}/cartes%20d'%C3%A9t%C3%A9/level%20%231.tmx?v=2`;
const requests = [];
const server = createServer((request, response) => {
  requests.push(request.url);
  if (request.url === "/slow.tmx") return;
  const content = files.get(decodeURIComponent(request.url.split("?")[0].slice(1)));
  response.writeHead(content ? 200 : 404).end(content);
});
let origin;

function save(name, content) {
  files.set(name, content);
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

beforeAll(async () => {
  for (const [name, content] of files) save(name, content);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
});
afterEach(() => {
  requests.length = 0;
  vi.unstubAllGlobals();
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
  rmSync(folder, { recursive: true });
});

test.each([
  ["an absolute path", () => levelPath],
  ["a relative path", () => relative(process.cwd(), levelPath)],
  ["a file URL", () => pathToFileURL(levelPath)],
  ["a file URL as text", () => pathToFileURL(levelPath).href],
  ["an HTTP URL", () => new URL(levelUrl())],
  ["an HTTP URL as text", levelUrl],
])("%s, with accents and odd characters in its references", async (_, locate) => {
  expect(contentOf(await loadMap(locate()))).toEqual(expected);
});

test("read gets each path once, tidied, and may answer with bytes", async () => {
  const twice = [1, 9].map((firstgid) => element("tileset", { firstgid, source: "./x/../../sets//a.tsx" }));
  const dropped = { "maps/a.tmx": new Blob([tmx({}, twice, layer("a", [[9]]))]), "sets/a.tsx": new Blob([sheet]) };
  const read = vi.fn((path) => dropped[path]?.arrayBuffer());
  expect((await loadMap("maps/a.tmx", { read })).tileLayers[0].tileOf(9).properties.name).toBe("forêt");
  expect(read.mock.calls).toEqual([["maps/a.tmx"], ["sets/a.tsx"]]);
});

test("read gets URL objects if the map was given as one", async () => {
  const path = pathToFileURL(levelPath);
  expect(contentOf(await loadMap(path, { read: readFile }))).toEqual(expected);
  expect(contentOf(parseMap(readFileSync(path), { path, read: readFileSync }))).toEqual(expected);
});

test("read may answer with a Response, a Blob or a File", async () => {
  expect(contentOf(await loadMap(levelUrl(), { read: fetch }))).toEqual(expected);
  const dropped = { "a.tmx": new File([using("a.tsx")], "a.tmx"), "a.tsx": new Blob([sheet]) };
  expect(contentOf(await loadMap("a.tmx", { read: (path) => dropped[path] }))).toEqual(expected);
});

test("an asynchronous read is followed through tilesets and templates", async () => {
  const shape = element("objectgroup", {}, element("object", { template: "full.tx" }));
  const supplied = {
    "a.tmx": tmx({}, element("group", {}, element("objectgroup", {}, element("object", { template: "t/box.tx" })))),
    "t/box.tx": element(
      "template",
      {},
      element("tileset", { firstgid: 1, source: "s/a.tsx" }),
      element("object", { gid: 1 }),
    ),
    "t/s/a.tsx": tileset({}, element("tile", { id: 0 }, shape)),
    "t/s/full.tx": element("template", {}, element("object", { width: 4, height: 16 })),
  };
  const map = await loadMap("a.tmx", { read: async (path) => supplied[path] });
  expect(map.objectLayers[0].objects[0].figures[0].points).toEqual([0, -16, 4, -16, 4, 0, 0, 0]);
});

test("a browser bundle has no Node module, and loads relative to the page", async () => {
  const outfile = join(folder, "browser.mjs");
  await build({ entryPoints: ["src/maps/index.ts"], bundle: true, format: "esm", platform: "browser", outfile });
  const browser = await import(pathToFileURL(outfile).href);
  vi.stubGlobal("document", { baseURI: `${origin}/jeux/index.html` });
  expect(contentOf(await browser.loadMap("../cartes d'été/level %231.tmx"))).toEqual(expected);
});

describe("a map stays on its side", () => {
  test("from a URL it reads no local file and no other origin", async () => {
    const local = save("local.tsx", sheet);
    const otherOrigin = origin.replace("http:", "https:");
    for (const source of [pathToFileURL(local).href, "C:\\tiles\\a.tsx", `${otherOrigin}/local.tsx`]) {
      save("remote.tmx", using(source));
      expect(await failure(() => loadMap(`${origin}/remote.tmx`))).toMatch(/forbidden-reference .*remote\.tmx/);
    }
    save("remote.tmx", using(local));
    expect(await failure(() => loadMap(`${origin}/remote.tmx`))).toMatch(/missing-file .*HTTP status 404/);
    save("remote.tmx", using(`${origin}/local.tsx`));
    expect(contentOf(await loadMap(`${origin}/remote.tmx`))).toEqual(expected);
  });

  test.each(["https://cdn.example/a.tsx", "//cdn.example/a.tsx"])("%s needs its origin listed", async (source) => {
    const path = "https://game.example/a.tmx";
    const supplied = {
      [path]: using(source),
      "https://cdn.example/a.tsx": element("tileset", { source: "https://game.example/b.tsx" }),
      "https://game.example/b.tsx": sheet,
    };
    const read = vi.fn((url) => supplied[url]);
    for (const origins of [undefined, ["https://other.example", "http://cdn.example"]]) {
      expect(await failure(() => loadMap(path, { read, origins }))).toMatch(/forbidden-reference .*\{ origins \}/);
    }
    expect(read.mock.calls.flat()).toEqual([path, path]);
    const origins = ["https://CDN.example/"];
    expect(contentOf(await loadMap(path, { read, origins }))).toEqual(expected);
    expect(failure(() => parseMap(using(source), { path: "a.tmx", read, origins }))).toMatch(/forbidden-reference/);
  });

  test("from disk it does not use the network", async () => {
    const path = save("disk.tmx", using(`${origin}/local.tsx`));
    for (const start of [path, pathToFileURL(path)]) {
      expect(await failure(() => loadMap(start))).toMatch(/forbidden-reference .*disk\.tmx/);
    }
    expect(requests).toEqual([]);
  });

  test.each([
    "//host/share/a.tsx",
    "\\\\host\\share\\a.tsx",
    "/\\host/a.tsx",
    "\\\\?\\UNC\\host\\a.tsx",
    "\\??\\UNC\\host\\a.tsx",
    "file://host/a.tsx",
  ])("%s is never passed to read", async (source) => {
    const read = vi.fn(() => using(source));
    expect(await failure(() => loadMap("a.tmx", { read }))).toMatch(/forbidden-reference/);
    expect(read).toHaveBeenCalledTimes(1);
  });

  test.each([
    ["/a.tmx", ".//host/b.tsx", "/host/b.tsx"],
    ["/a.tmx", "../..//host/b.tsx", "/host/b.tsx"],
    ["a.tmx", "./http://host/b.tsx", undefined],
    ["a.tmx", "x/../file://host/b.tsx", undefined],
    ["file:///a.tmx", "/.//host/b.tsx", "/host/b.tsx"],
    ["\\\\nas\\maps\\a.tmx", "../../host/b.tsx", "//nas/maps/host/b.tsx"],
    ["C:\\game\\maps\\a.tmx", "../b.tsx", "C:/game/b.tsx"],
    ["C:\\a.tmx", "../b.tsx", "C:/b.tsx"],
    ["../a.tmx", "../b.tsx", "../../b.tsx"],
  ])("from %s, %s leads to %s", (path, source, target) => {
    const read = vi.fn(() => sheet);
    failure(() => parseMap(using(source), { path, read }));
    expect(read.mock.calls.flat()).toEqual(target ? [target] : []);
  });
});

test("files as people save them give the same map", () => {
  const json = JSON.stringify(tmj([{ type: "tilelayer", name: "é", width: 2, height: 1, data: [1, 0] }]), null, 1);
  const xml = tmx({}, tileset(), layer("é", [[1, 0]]));
  const changes = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => `\n \n${text.replaceAll("\n", " \n\n\t")}`,
    (text) => text.replace("?>", '?><!DOCTYPE map SYSTEM "map.dtd"><!-- mine -->').replace("orthogonal", "Orthogonal"),
  ];
  for (const text of [json, xml].flatMap((clean) => changes.map((change) => change(clean)))) {
    expect(contentOf(parseMap(text))).toEqual(contentOf(parseMap(xml)));
    expect(contentOf(parseMap(Buffer.from(text), { path: "LEVEL.TMX" }))).toEqual(contentOf(parseMap(xml)));
  }
});

test("a signal stops a load that waits", async () => {
  const signal = AbortSignal.timeout(30);
  expect(await failure(() => loadMap(`${origin}/slow.tmx`, { signal }))).toMatch(/TileweldError aborted/);
});

test.each([
  [() => loadMap(join(folder, "none.tmx")), /missing-file cannot read .*none\.tmx: no such file/],
  [() => loadMap(folder), /missing-file .*it is a folder/],
  [() => loadMap(`${origin}/none.tmx`), /missing-file .*none\.tmx: HTTP status 404/],
  [() => loadMap("a.tmx", { read: () => Promise.reject(new Error("no luck")) }), /missing-file .*a\.tmx: no luck/],
  [() => loadMap("a.tmx", { read: () => new Map() }), /invalid-argument .*not a Map/],
  [() => loadMap(`${origin}/none.tmx`, { read: fetch }), /missing-file .*none\.tmx: HTTP status 404/],
  [() => loadMap("a.tmx", { origins: "https://cdn.example.com" }), /invalid-option origins/],
  [() => loadMap("a.tmx", { origins: ["file:///"] }), /invalid-option each of origins/],
  [() => loadMap(), /invalid-argument/],
  [() => loadMap(using("a.tsx")), /pass text to parseMap/],
  [() => loadMap("a.tmx", { raed: 1 }), /invalid-option .*"raed"/],
  [() => loadMap("a.tmx", { empty: 2 }), /invalid-option empty/],
  [() => loadMap("a.tmx", { signal: null }), /invalid-option signal/],
  [() => parseMap(null), /invalid-argument/],
  [() => parseMap("maps/a.tmx"), /invalid-argument .*loadMap/],
  [() => parseMap(using("a.tsx")), /missing-file .*a\.tsx: the read option did not supply it/],
  [() => parseMap(using("a.tsx"), { read: async () => sheet }), /invalid-argument .*not a Promise/],
])("mistake %# is named", async (action, message) => expect(await failure(action)).toMatch(message));
