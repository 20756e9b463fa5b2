// Draws the game on a canvas. A narrow canvas shows a part of the level, around the player.
import tilesUrl from "../tiles.svg";
import { drawActor, drawSky } from "./sprites.js";

const COLORS = { solid: "#7dffa8", ice: "#ffffff", ledge: "#ffc46b", water: "#6db8ff" };
/** CSS pixels: a tile stays large enough for a finger. */
const MIN_TILE = 22;
const SHEET = { columns: 8, rows: 2 };
const VINE = 15;

export class Screen {
  /** The cell under the pointer. */
  hover;
  #canvas;
  #art = Object.assign(new Image(), { src: tilesUrl });
  #sheet = document.createElement("canvas");
  /** The part of the level that is shown, in metres. */
  #view = { x: 0, y: 0, width: 1, height: 1 };

  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** The point of the level under a pointer event. */
  pointOf({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const { x, y, width, height } = this.#view;
    return { x: x + ((clientX - box.x) / box.width) * width, y: y + ((clientY - box.y) / box.height) * height };
  }

  draw(game, seconds) {
    if (!this.#art.complete || this.#canvas.clientWidth === 0) return;
    const tile = this.#fit(game);
    const context = this.#canvas.getContext("2d");
    context.setTransform(tile, 0, 0, tile, -Math.round(this.#view.x * tile), -Math.round(this.#view.y * tile));
    context.lineJoin = context.lineCap = "round";

    drawSky(context, game.size.width, game.size.height);
    for (const plant of game.map.tileLayers[0].tiles()) {
      const isRooted = game.valueAt(plant.column, plant.row + (plant.id === VINE ? -1 : 1));
      if (isRooted) this.#drawTile(context, plant, tile);
    }
    for (const actor of game.actors) if (actor.kind === "crate") drawActor(context, actor, seconds);
    for (const placed of game.tiles.values()) this.#drawTile(context, placed, tile);
    for (const shape of game.shapes[game.form]) drawShape(context, shape);
    for (const actor of game.actors) if (actor.kind === "ghost") drawPatrol(context, game.terrain, actor.position);
    for (const actor of game.actors) if (actor.kind !== "crate") drawActor(context, actor, seconds);
    if (this.hover) {
      Object.assign(context, { strokeStyle: "#ffffffc0", lineWidth: 0.06 });
      context.strokeRect(this.hover.column, this.hover.row, 1, 1);
    }
  }

  /** Sizes the canvas so that a tile is a whole number of pixels, which it returns, and follows the player. */
  #fit({ size, player }) {
    const canvas = this.#canvas;
    const shown = Math.max(canvas.clientWidth / size.width, canvas.clientHeight / size.height, MIN_TILE);
    const tile = Math.ceil(shown * devicePixelRatio);
    const [width, height] = [canvas.clientWidth / shown, canvas.clientHeight / shown];
    const follow = (centre, span, whole) => Math.max(0, Math.min(centre - span / 2, whole - span));
    const { x, y } = player.position;
    this.#view = { x: follow(x, width, size.width), y: follow(y, height, size.height), width, height };

    const pixels = { width: Math.round(width * tile), height: Math.round(height * tile) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    if (this.#sheet.width !== SHEET.columns * tile) {
      Object.assign(this.#sheet, { width: SHEET.columns * tile, height: SHEET.rows * tile });
      this.#sheet.getContext("2d").drawImage(this.#art, 0, 0, this.#sheet.width, this.#sheet.height);
    }
    return tile;
  }

  #drawTile(context, { column, row, id, flip }, tile) {
    const [left, top] = [(id % SHEET.columns) * tile, Math.floor(id / SHEET.columns) * tile];
    context.save();
    context.translate(column, row);
    if (flip) context.transform(...flip);
    context.drawImage(this.#sheet, left, top, tile, tile, 0, 0, 1, 1);
    context.restore();
  }
}

function drawShape(context, shape) {
  const isChain = shape.type === "chain";
  const color = COLORS[shape.material];
  context.beginPath();
  if (shape.type === "box") context.rect(shape.x, shape.y, shape.width, shape.height);
  else trace(context, shape.points);
  if (!isChain || shape.loop) context.closePath();
  if (!isChain) {
    context.fillStyle = `${color}14`;
    context.fill();
  }
  stroke(context, "#0c0f1f90", isChain ? 0.17 : 0.1);
  stroke(context, color, isChain ? 0.075 : 0.045);
  if (!isChain) return;
  context.beginPath();
  for (let at = 0; at < shape.points.length; at += 2) {
    context.roundRect(shape.points[at] - 0.1, shape.points[at + 1] - 0.1, 0.2, 0.2, 0.1);
  }
  context.fillStyle = color;
  context.fill();
}

/** The platform that a ghost sees, as a dotted line with a bar at a wall and a dot at a ledge. */
function drawPatrol(context, terrain, { x, y }) {
  const platform = terrain.platformAt(x, y);
  if (!platform) return;
  context.save();
  context.translate(0, -0.4);
  for (const [end, kind] of [
    [platform.left + 0.15, platform.leftEnd],
    [platform.right - 0.15, platform.rightEnd],
  ]) {
    const reach = kind === "wall" ? 0.16 : 0.001;
    context.beginPath();
    trace(context, [end, platform.heightAt(end) - reach, end, platform.heightAt(end) + reach]);
    stroke(context, "#cdbcff", kind === "wall" ? 0.09 : 0.18);
  }
  context.beginPath();
  trace(context, platform.points.with(0, platform.left + 0.15).with(-2, platform.right - 0.15));
  context.setLineDash([0.001, 0.22]);
  stroke(context, "#cdbcffb0", 0.06);
  context.restore();
}

function trace(context, points) {
  for (let at = 0; at < points.length; at += 2) context.lineTo(points[at], points[at + 1]);
}

function stroke(context, strokeStyle, lineWidth) {
  Object.assign(context, { strokeStyle, lineWidth }).stroke();
}
