import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, openPage } from "./chromium.js";

const WIDE = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const SCREENSHOTS = "build/screenshots";

let server;
let browser;

beforeAll(async () => {
  server = await createServer({ root: "examples/playground", logLevel: "warn", server: { port: 0, watch: null } });
  await server.listen();
  browser = await launchChromium();
  mkdirSync(SCREENSHOTS, { recursive: true });
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

async function open(options = WIDE) {
  const { page, errors } = await openPage(browser, server.resolvedUrls.local[0], options);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(60_000);
  await page.waitForFunction(() => globalThis.game?.player?.position.y > 13.5);
  return page;
}

const shoot = (page, name) => page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
const figure = (page, id) => expect.poll(() => page.textContent(`#${id}`), { timeout: 10_000 });

/** On a wide page, which shows all 32×18 tiles. */
async function dragOver(page, ...cells) {
  const { x, y, width } = await page.locator("canvas").boundingBox();
  for (const [index, [column, row]] of cells.entries()) {
    await page.mouse.move(x + ((column + 0.5) * width) / 32, y + ((row + 0.5) * width) / 32);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

async function pictureText(page) {
  await page.waitForFunction(() => document.querySelector("#picture[src]")?.naturalWidth > 0);
  expect(await page.isVisible("#picture")).toBe(true);
  return page.evaluate(async () => (await fetch(document.querySelector("#picture").src)).text());
}

test("it is served on loopback only", () => expect(server.httpServer.address().address).toBe("127.0.0.1"));

test("a ghost reaches both ends of its platform", async () => {
  const page = await open();
  await shoot(page, "wide");
  // The platform runs from the wall at x = 1 to the ledge at x = 9, and its top is at y = 6.
  for (const end of [9, 1]) {
    await page.waitForFunction((end) => {
      const { x, y } = game.actors.find(({ kind }) => kind === "ghost").position;
      return Math.abs(x - end) < 1 && Math.abs(y - 5.6) < 0.1;
    }, end);
  }
  await figure(page, "snags").toBe("0");
});

test.each(["Chains", "Merged boxes", "A box per tile"])(
  "%s: digging drops a body, and building lifts one",
  async (form) => {
    const page = await open();
    await page.click(`text=${form}`);
    await page.waitForFunction(() =>
      game.actors.some(({ position: { x, y } }) => Math.hypot(x - 14.5, y - 11.6) < 0.05),
    );
    await dragOver(page, [14, 12], [14, 15]);
    await figure(page, "tiles").toBe("212");
    await page.waitForFunction(() =>
      game.actors.some(({ position: { x, y } }) => Math.hypot(x - 14.5, y - 15.6) < 0.1),
    );

    await dragOver(page, [2, 13], [4, 13]);
    await page.waitForFunction(() => Math.abs(game.player.position.y - 12.55) < 0.05);
    await shoot(page, `dug-${form.split(" ").pop().toLowerCase()}`);
    // A switch builds new terrains, which keep the edits.
    await page.click("text=TypeScript");
    expect(await page.evaluate(() => [game.terrain.isSolid(14.5, 14.5), game.terrain.isSolid(3.5, 13.5)])).toEqual([
      false,
      true,
    ]);
    await page.click("#reset");
    await figure(page, "tiles").toBe("216");
  },
);

test("the keys run, jump onto a ledge from below and drop through it, also after a click on a switch", async () => {
  const page = await open();
  await page.click("text=TypeScript");
  await page.waitForFunction(() => document.activeElement === document.body);
  const holdUntil = async (key, isDone) => {
    await page.keyboard.down(key);
    await page.waitForFunction(isDone);
    await page.keyboard.up(key);
  };
  await holdUntil("ArrowRight", () => game.player.position.x > 12.5 && game.player.position.y < 12);
  await page.evaluate(() => {
    game.player.body.setPosition({ x: 13.4, y: 11.5 });
    game.player.body.setLinearVelocity({ x: 0, y: 0 });
  });
  await holdUntil("Space", () => game.player.position.y < 8.5);
  await page.waitForFunction(() => Math.abs(game.player.position.y - 8.54) < 0.03);
  await holdUntil("ArrowDown", () => game.player.position.y > 11);
  expect(await page.isChecked("[name=backend][value=js]")).toBe(true);
});

test("the switch changes the world: tiles snag, and chains do not", async () => {
  const page = await open();
  const play = () =>
    page.evaluate(() => {
      for (let step = 0; step < 3600; step++) game.step(new Set([step % 140 < 70 ? "right" : "left"]));
      let fixtures = 0;
      for (let body = game.world.getBodyList(); body; body = body.getNext()) {
        for (let at = body.isStatic() && body.getFixtureList(); at; at = at.getNext()) fixtures++;
      }
      return { snags: game.snags, fixtures };
    });
  expect(await play()).toEqual({ snags: 0, fixtures: 8 });
  await figure(page, "count-chains").toBe("8");

  await page.click("text=A box per tile");
  const { snags, fixtures } = await play();
  expect(snags).toBeGreaterThan(0);
  expect(fixtures).toBeGreaterThan(200);
  await figure(page, "count-tiles").toBe(`${fixtures}`);
});

test("a dropped map shows, its errors show, and its names stay text", async () => {
  const page = await open();
  const name = "<i>Walls</i>";
  const layers = [{ type: "tilelayer", name, width: 3, height: 1, data: [1, 0, 1] }];
  const map = { orientation: "orthogonal", width: 3, height: 1, tilewidth: 8, tileheight: 8, layers };

  await drop(page, { "broken.tmx": "<map><layer" });
  await figure(page, "error").toMatch(/^broken.tmx: /);
  await drop(page, { "mine.json": JSON.stringify({ ...map, tilesets: [{ firstgid: 1, source: "../art/cave.tsx" }] }) });
  await figure(page, "error").toMatch(/cave.tsx: drop that file here too/);
  await drop(page, { "cave.tsx": '<tileset name="cave" tilewidth="8" tileheight="8" tilecount="1"/>' });
  await figure(page, "error").toMatch(/mine.json marks nothing/);
  await shoot(page, "error");

  await figure(page, "layers").toBe(name);
  expect(await page.locator("#layers i").count()).toBe(0);
  await page.check("#layers input");
  expect(await pictureText(page)).toContain("2 shapes");
  expect(await page.isVisible("#error")).toBe(false);

  await page.setInputFiles("#files", {
    name: "level.tmx",
    mimeType: "text/xml",
    buffer: readFileSync("examples/level.tmx"),
  });
  await figure(page, "tiles").toBe("216");
  expect(await pictureText(page)).toContain("8 shapes");
  await shoot(page, "dropped");
  await page.click("#back");
  expect(await page.isVisible("canvas")).toBe(true);
});

test("on a phone it fits, the pad moves the player, and a tap digs", async () => {
  const page = await open(PHONE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  const canvas = await page.locator("canvas").boundingBox();
  await page.touchscreen.tap(canvas.x + canvas.width / 2, canvas.y + canvas.height - 30);
  await figure(page, "tiles").toBe("215");

  const button = await page.locator("[data-action=right]").boundingBox();
  const session = await page.context().newCDPSession(page);
  const touchPoints = [{ x: button.x + 20, y: button.y + 20 }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await page.waitForFunction(() => game.player.position.x > 6);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction(() => Math.abs(game.player.body.getLinearVelocity().x) < 0.01);
  await shoot(page, "narrow");
});
