// One fresh process of cold-maps.js. Prints the milliseconds from the start to the end of each stage.

const [who, path, layerName] = process.argv.slice(2);
const times = {};
const start = performance.now();
const end = (stage) => {
  times[stage] = performance.now() - start;
};

if (who === "ours") {
  const { loadMap } = await import("tileweld/maps");
  end("imported");
  const map = await loadMap(path);
  end("loaded");
  const { createTerrain } = await import("tileweld");
  createTerrain(map, { layers: layerName }).shapes();
} else {
  // tmx-parser calls `new Buffer`.
  process.noDeprecation = true;
  const { default: tmx } = await import("tmx-parser");
  end("imported");
  const map = await new Promise((resolve, reject) =>
    tmx.parseFile(path, (error, read) => (error ? reject(error) : resolve(read))),
  );
  end("loaded");
  const [{ default: contour }, { default: ndarray }] = await Promise.all([import("contour-2d"), import("ndarray")]);
  const { tiles } = map.layers.find(({ name }) => name === layerName);
  const cells = new Uint8Array(map.width * map.height);
  for (let at = 0; at < cells.length; at++) cells[at] = tiles[at] ? 1 : 0;
  contour(ndarray(cells, [map.height, map.width]));
}
end("shapes");
console.log(JSON.stringify(times));
