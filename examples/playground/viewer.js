// Shows the colliders of a map that was dropped on the page.
import { createTerrain, toSvg } from "tileweld";
import { loadMap } from "tileweld/maps";

export class Viewer {
  shapes = {};
  times = {};
  tileCount;
  #picture;
  #layerList;
  #files = new Map();
  #name;
  #map;

  constructor(picture, layerList) {
    this.#picture = picture;
    this.#layerList = layerList;
  }

  /** Files add up, so a tileset that was missing can be dropped after its map. */
  async open(files) {
    for (const file of files) this.#files.set(file.name, file);
    const name = (await findMap(files))?.name ?? this.#name;
    if (!name) throw new Error("Drop a .tmx, .tmj, .json, .ldtk or .csv map together with its tilesets.");
    this.#name = name;
    this.#map = await loadMap(name, { read: (path) => this.#read(path) });

    const paths = new Set([...this.#map.tileLayers, ...this.#map.objectLayers].map(({ path }) => path));
    this.#layerList.replaceChildren(
      ...Array.from(paths, (path) => {
        const label = Object.assign(document.createElement("label"), { className: "check" });
        label.append(Object.assign(document.createElement("input"), { type: "checkbox", value: path }), path);
        return label;
      }),
    );
    this.layers = undefined;
  }

  /** From now on, the ticked layers collide. With none ticked, those that the map marks do. */
  useTickedLayers() {
    const ticked = Array.from(this.#layerList.querySelectorAll(":checked"), ({ value }) => value);
    this.layers = ticked.length > 0 ? ticked : undefined;
  }

  configure({ form, backend }) {
    URL.revokeObjectURL(this.#picture.src);
    this.#picture.removeAttribute("src");
    Object.assign(this, { shapes: {}, times: {}, tileCount: undefined });

    for (const solids of ["boxes", "chains"]) {
      const start = performance.now();
      const terrain = this.#createTerrain({ solids, backend, layers: this.layers });
      this.shapes[solids] = terrain.shapes();
      if (solids !== form) continue;
      this.times.merge = performance.now() - start;
      this.tileCount = terrain.report.tiles;
      this.#picture.src = URL.createObjectURL(
        new Blob([toSvg(terrain, { title: this.#name })], { type: "image/svg+xml" }),
      );
      const chosen = new Set(terrain.report.layers.map(({ path }) => path));
      for (const box of this.#layerList.querySelectorAll("input")) box.checked = chosen.has(box.value);
    }
  }

  #createTerrain(options) {
    try {
      return createTerrain(this.#map, options);
    } catch (error) {
      if (error.code !== "no-collision") throw error;
      throw new Error(`${this.#name} marks nothing as collision. Tick the layers that collide, below.`);
    }
  }

  /** Dropped files have no folders. */
  #read(path) {
    const file = this.#files.get(path.split("/").pop());
    if (!file) throw new Error("drop that file here too");
    return file.arrayBuffer();
  }
}

/** A .json file may be a map or a tileset. */
async function findMap(files) {
  const map = files.find(({ name }) => /\.(tmx|tmj|ldtk|csv)$/i.test(name));
  if (map) return map;
  for (const file of files) {
    if (/\.json$/i.test(file.name) && /"(layers|levels)"\s*:/.test(await file.text())) return file;
  }
  return undefined;
}
