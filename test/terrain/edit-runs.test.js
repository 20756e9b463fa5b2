// Any run of edits, saved and restored or undone, gives the shapes of a map that was drawn that way.
// A worker cannot load TypeScript, so this runs the built package.

import { createTerrain, packShapes, unpackShapes } from "tileweld";
import { createPool } from "tileweld/pool";
import { afterAll, expect, test } from "vitest";
import { indicesIn, SCENES } from "./edit-scenes.js";
import { areaOf, seeded } from "./support.js";

const SEEDS = process.env.TILEWELD_LONG ? 12 : 1;
const pool = createPool({ size: 1 });
afterAll(pool.close);

/** Chains and triggers as they are. An edit may cut the other filled shapes differently, so they give areas and centroids. */
function summaryOf(shapes) {
  const exact = [];
  const filled = {};
  for (const shape of shapes) {
    if (shape.type === "chain" || shape.object) exact.push(JSON.stringify(shape));
    else {
      filled[shape.material] = momentsOf(shape).map((moment, at) => moment + (filled[shape.material]?.[at] ?? 0));
    }
  }
  return { exact: exact.sort(), filled };
}

function momentsOf({ x, y, width, height, points = [x, y, x + width, y, x + width, y + height, x, y + height] }) {
  const moments = [areaOf([{ type: "polygon", points }]), 0, 0];
  for (let at = 0; at < points.length; at += 2) {
    const [x0, y0, x1, y1] = [0, 1, 2, 3].map((step) => points[(at + step) % points.length]);
    moments[1] += ((x0 + x1) * (x0 * y1 - x1 * y0)) / 6;
    moments[2] += ((y0 + y1) * (x0 * y1 - x1 * y0)) / 6;
  }
  return moments;
}

function expectSame(shapes, wanted) {
  const { exact, filled } = summaryOf(shapes);
  expect(exact).toEqual(wanted.exact);
  const near = ([name, sums]) => [name, sums.map((sum) => expect.closeTo(sum, 1))];
  expect(filled).toEqual(Object.fromEntries(Object.entries(wanted.filled).map(near)));
}

/** What a world that is synced after each edit holds. */
function follow(terrain) {
  const [feed, held] = [terrain.follow(), new Set()];
  return () => {
    feed.pull(({ added, removed }) => {
      for (const shape of removed) held.delete(shape);
      for (const { shapes } of added) for (const shape of shapes) held.add(shape);
    });
    return held;
  };
}

/** Makes one edit on the terrain and, by the manual's rule, on the scene's arrays. */
function editBoth(random, terrain, { layers, objects }, disabled, original) {
  if (objects.length > 0 && random() < 0.2) {
    const [{ id }, enabled] = [random.pick(objects), random() < 0.4];
    terrain.setObjectEnabled(id, enabled);
    disabled[enabled ? "delete" : "add"](id);
    return;
  }
  const { left, top, width, height, path, values } = random.pick(layers);
  const [right, bottom] = [
    Math.max(...layers.map((l) => l.left + l.width)),
    Math.max(...layers.map((l) => l.top + l.height)),
  ];
  const [column, row] = [left + width - 1 - random.int(random() < 0.5 ? 10 : width), top + random.int(height)];
  const size = random.pick([1, 1, 1, 4, 70]);
  const rect = [
    column,
    row,
    1 + random.int(Math.min(size, right - column)),
    1 + random.int(Math.min(size, bottom - row)),
  ];
  const value = random() < 0.4 ? 0 : random.pick(values);
  const chosen = random() < 0.5 ? path : undefined;
  if (size === 1) terrain.setTile(column, row, value, chosen);
  else terrain.fill(...rect, value, chosen);

  const holder = (cellsOf) =>
    layers.find((layer, at) => {
      const indices = indicesIn(layer, ...rect);
      return indices.length === rect[2] * rect[3] && indices.every((index) => cellsOf(at)[index] === value);
    });
  const taker = chosen ?? (holder((at) => layers[at].cells) ?? holder((at) => original[at]) ?? layers[0]).path;
  for (const layer of layers) {
    if (chosen !== undefined && layer.path !== chosen) continue;
    for (const index of indicesIn(layer, ...rect)) layer.cells[index] = layer.path === taker ? value : 0;
  }
}

const cases = Object.keys(SCENES).flatMap((name, at) =>
  Array.from({ length: SEEDS }, (_, seed) => [name, (at + seed) % 2 ? "boxes" : "chains", seed]),
);

test.each(cases)("%s as %s, seed %d: edits, saves and undoing give the plain result", async (name, solids, seed) => {
  const random = seeded(100 * seed + name.length);
  const scene = SCENES[name](random);
  const options = { ...scene.options, solids, ...(seed % 4 > 1 && { yAxis: "up", origin: { x: 3, y: -8 } }) };
  const [source, original] = [scene.source(scene.objects), scene.layers.map(({ cells }) => cells.slice())];
  const terrain = createTerrain(source, options);
  const sync = follow(terrain);
  const [disabled, log] = [new Set(), []];
  const stop = terrain.onChange((change) => log.push(change));
  const states = [{ saved: terrain.saveEdits(), wanted: summaryOf(sync()) }];

  for (let round = 0; round < 2; round++) {
    for (let step = 0; step < 40; step++) {
      editBoth(random, terrain, scene, disabled, original);
      if (step % 5 === 0) sync();
    }
    const plain = createTerrain(scene.source(scene.objects.filter(({ id }) => !disabled.has(id))), options);
    const state = { saved: JSON.parse(JSON.stringify(terrain.saveEdits())), wanted: summaryOf(plain.shapes()) };
    states.push(state);
    expectSame(sync(), state.wanted);
  }
  const { saved, wanted } = states[2];
  expect(wanted).not.toEqual(states[0].wanted);
  for (const layer of scene.layers) {
    const read = (_, at) =>
      terrain.getTile(layer.left + (at % layer.width), layer.top + Math.floor(at / layer.width), layer.path);
    expect(layer.cells.map(read).join()).toBe(layer.cells.join());
  }

  for (const fresh of [createTerrain(source, options), await pool.createTerrain(source, options)]) {
    fresh.restoreEdits(saved);
    expectSame(fresh.shapes(), wanted);
    expectSame(unpackShapes(packShapes(fresh)).shapes(), wanted);
    expect(fresh.saveEdits()).toEqual(saved);
  }

  // Undone from what onChange told, a cell at a time.
  stop();
  for (const { cells, objects } of log.reverse()) {
    for (const cell of cells) terrain.setTile(cell.column, cell.row, cell.previous, cell);
    for (const { id } of objects) terrain.setObjectEnabled(id, !terrain.isObjectEnabled(id));
  }
  expectSame(sync(), states[0].wanted);
  expect(terrain.saveEdits()).toEqual(states[0].saved);

  // Redone and undone with saves, over other edits.
  for (const state of [states[2], states[1], states[0]]) {
    terrain.restoreEdits(state.saved);
    expectSame(sync(), state.wanted);
  }
});
