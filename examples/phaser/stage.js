// What the games share: the page, the art and the pointer. It is all Phaser.
import * as Phaser from "phaser";

export const TILE = 32;
export const LEVEL = new URL("../level.tmx", import.meta.url);
const ROCK = 3;
const FLIPPED_X = 2 ** 31;

/** Starts a game with one scene. It is left on `globalThis`, for the console and for tests. */
export function startGame(scene, physics) {
  const preload = function () {
    this.load.image("tiles", new URL("../tiles.png", import.meta.url).href);
  };
  const size = { width: 32 * TILE, height: 18 * TILE };
  const look = { parent: "stage", backgroundColor: "#1a2038", pixelArt: true };
  globalThis.game = new Phaser.Game({ ...size, ...look, physics, scene: { preload, ...scene } });
}

/** Draws lists of `{ column, row, value }`, where a value is a Tiled GID. Returns a Phaser layer for each list. */
export function drawTiles(scene, lists) {
  const tilemap = scene.make.tilemap({ tileWidth: TILE, tileHeight: TILE, width: 32, height: 18 });
  const tileset = tilemap.addTilesetImage("tiles", "tiles", TILE, TILE, 0, 0, 1);
  return lists.map((tiles, index) => {
    const layer = tilemap.createBlankLayer(`layer ${index}`, tileset);
    for (const { column, row, value } of tiles)
      layer.putTileAt(value % FLIPPED_X, column, row).setFlipX(value >= FLIPPED_X);
    return layer;
  });
}

/** A click digs a cell of the last layer, or fills an empty one. The art changes here, and then `onEdit` is told. */
export function editOnClick(scene, layers, onEdit) {
  const ground = layers.at(-1);
  scene.input.on("pointerdown", ({ worldX, worldY }) => {
    const { x: column, y: row } = ground.worldToTileXY(worldX, worldY);
    const value = ground.hasTileAt(column, row) ? 0 : ROCK;
    for (const layer of layers) layer.removeTileAt(column, row);
    if (value) ground.putTileAt(value, column, row);
    onEdit(column, row, value);
  });
}

export function addPlayer(scene, x, y) {
  scene.keys = scene.input.keyboard.createCursorKeys();
  scene.player = scene.add.rectangle(x, y, 24, 28, 0xffc857);
  return scene.player;
}

/** −1, 0 or 1. */
export function runDirection({ keys }) {
  return Number(keys.right.isDown) - Number(keys.left.isDown);
}
