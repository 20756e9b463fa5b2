// Draws the example level, and the actors of any game. A small canvas shows the part around the player.
import tilesUrl from "../../tiles.svg";
import { trace } from "../drawing.js";
import { drawActor, drawSky } from "./sprites.js";

/** CSS pixels: a tile stays large enough for a finger. */
export const MIN_TILE = 22;
const SHEET = { columns: 8, rows: 2 };
const VINE = 15;

const art = Object.assign(new Image(), { src: tilesUrl });
/** The art at the size that it is shown at. */
const sheet = document.createElement("canvas");

/** Returns the context, to draw the actors on. `hover` is the point under the mouse. */
export function drawLevel(camera, level, game, hover) {
  const { right: width, bottom: height } = level.bounds;
  const { clientWidth, clientHeight } = camera.canvas;
  camera.follow(game.player.position, level.bounds, Math.max(clientWidth / width, clientHeight / height, MIN_TILE));
  const context = camera.begin(true);
  const tile = context.getTransform().a;
  if (art.complete && sheet.width !== SHEET.columns * tile) {
    Object.assign(sheet, { width: SHEET.columns * tile, height: SHEET.rows * tile });
    sheet.getContext("2d").drawImage(art, 0, 0, sheet.width, sheet.height);
  }

  drawSky(context, width, height);
  for (const plant of level.plants) {
    const isRooted = level.valueAt(plant.column, plant.row + (plant.id === VINE ? -1 : 1));
    if (isRooted) drawTile(context, plant, tile);
  }
  for (const actor of game.actors) if (actor.kind === "crate") drawActor(context, actor);
  for (const placed of level.cells) if (placed) drawTile(context, placed, tile);
  level.colliders.draw(context, camera);
  if (hover) {
    Object.assign(context, { strokeStyle: "#ffffffc0", lineWidth: 0.06 });
    context.strokeRect(Math.floor(hover.x), Math.floor(hover.y), 1, 1);
  }
  return context;
}

/** The player and the ghosts. Crates are drawn with the level, behind its water. */
export function drawActors(context, { actors, navigation }, seconds) {
  for (const { agent, position } of actors) {
    if (agent?.state === "patrolling") drawSpan(context, navigation.platformAt(position.x, position.y));
  }
  for (const actor of actors.toReversed()) if (actor.kind !== "crate") drawActor(context, actor, seconds);
}

function drawTile(context, { column, row, id, flip }, tile) {
  const [left, top] = [(id % SHEET.columns) * tile, Math.floor(id / SHEET.columns) * tile];
  context.save();
  context.translate(column, row);
  if (flip) context.transform(...flip);
  context.drawImage(sheet, left, top, tile, tile, 0, 0, 1, 1);
  context.restore();
}

/** The span that a ghost patrols, as a dotted line with a dot at a ledge and a bar at any other end. */
function drawSpan(context, span) {
  if (!span) return;
  const line = (points, strokeStyle, lineWidth) => {
    context.beginPath();
    trace(context, points);
    Object.assign(context, { strokeStyle, lineWidth }).stroke();
  };
  context.save();
  context.translate(0, -0.4);
  for (const [x, end] of [
    [span.left + 0.15, span.leftEnd],
    [span.right - 0.15, span.rightEnd],
  ]) {
    const reach = end === "ledge" ? 0.001 : 0.16;
    line([x, span.heightAt(x) - reach, x, span.heightAt(x) + reach], "#cdbcff", end === "ledge" ? 0.18 : 0.09);
  }
  context.setLineDash([0.001, 0.22]);
  line(span.points.with(0, span.left + 0.15).with(-2, span.right - 0.15), "#cdbcffb0", 0.06);
  context.restore();
}
