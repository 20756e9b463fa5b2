import { expect, test } from "vitest";
import { createTerrain } from "../../src/index.ts";
import { corpus, loadEntry } from "../maps/corpus.js";
import { seeded } from "./support.js";

const marked = corpus.filter(({ collisionLayer }) => collisionLayer);

test.skipIf(marked.length === 0)("real maps are dug, saved, restored and written back by their hits", async () => {
  let count = 0;
  for (const entry of marked) {
    const [map, options, random] = [await loadEntry(entry), { layers: entry.collisionLayer }, seeded(1)];
    const [terrain, fresh] = [createTerrain(map, options), createTerrain(map, options)];
    const { x, y, width, height } = terrain.bounds();
    const points = Array.from({ length: 60 }, () => [x + random() * width, y + random() * height]);
    const hits = points.map((point) => terrain.tileAt(...point)).filter((hit) => hit && !hit.object);
    const hitsOn = (source) => points.map((point) => source.tilesAt(...point));
    const before = hitsOn(terrain);

    for (const hit of hits) terrain.setTile(hit.column, hit.row, 0, hit);
    fresh.restoreEdits(JSON.parse(JSON.stringify(terrain.saveEdits())));
    expect(hitsOn(fresh), entry.file).toEqual(hitsOn(terrain));
    for (const hit of hits) fresh.setTile(hit.column, hit.row, hit.value, hit);
    expect([hitsOn(fresh), fresh.saveEdits().layers], entry.file).toEqual([before, []]);
    count += hits.length;
  }
  expect(count).toBeGreaterThan(300);
});
