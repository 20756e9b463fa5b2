// Starts a game on a dropped map.
import { Game } from "../game/game.js";

/** The words by which maps name the player's start, the likeliest first. */
const STARTS = [/^(player|hero|spawn|start)$/i, /player|hero/i, /(?<!enemy.?)(spawn|start)/i];
const GHOSTS = 4;
/** Metres: the sky above the map, how near a ghost may start, and how much floor it needs. */
const SKY = 6;
const APART = 4;
const LEAST_SPAN = 3;

/** `picture` gives the map's bounds. Without a start in the map, the player starts near the middle of `camera`'s view. */
export function playOn({ reading, picture, camera }, isFromAbove) {
  const { terrain } = reading;
  const { left, top, right, bottom } = picture.bounds;
  const bounds = { left, top: top - SKY, right, bottom: bottom + 1 };
  const floors = isFromAbove ? [] : placesToStand(terrain, picture.levels);
  const nearestTo = (point) => floors.toSorted((a, b) => distance(a, point) - distance(b, point));
  const start = startIn(terrain, isFromAbove) ?? nearestTo(camera)[0] ?? camera;

  const spawns = [{ kind: "player", x: start.x, y: start.y }];
  for (const place of nearestTo(start)) {
    if (spawns.length > GHOSTS) break;
    if (spawns.every((spawn) => distance(spawn, place) > APART)) spawns.push({ kind: "ghost", ...place });
  }
  return new Game(reading, { spawns, bounds, isFromAbove });
}

/** From the side, a start with no floor under it is of no use. */
function startIn(terrain, isFromAbove) {
  const objects = terrain.findObjects().filter(({ x, y }) => isFromAbove || terrain.platformAt(x, y - 0.5));
  const found = STARTS.flatMap((word) => objects.filter((object) => word.test(object.class) || word.test(object.name)));
  return found[0];
}

/** Places with room along each platform. Those on the map's roof count only if there are no others. */
function placesToStand(terrain, levels) {
  const places = terrain
    .platforms()
    .filter(({ left, right }) => right - left >= LEAST_SPAN)
    .flatMap((platform) => {
      const count = Math.ceil((platform.right - platform.left) / (2 * APART));
      const xs = Array.from(
        { length: count },
        (_, at) => platform.left + ((at + 0.5) / count) * (platform.right - platform.left),
      );
      return xs.map((x) => ({ x, y: platform.heightAt(x) - 0.9 }));
    })
    .filter(({ x, y }) => terrain.isFree(x, y, 0.8, 0.9));
  const inside = places.filter((place) => {
    const [x, y] = [place.x * terrain.pixelsPerMeter, place.y * terrain.pixelsPerMeter];
    const holds = (level) => x > level.x && x < level.x + level.width && y > level.y && y < level.y + level.height;
    return levels.length > 0 ? levels.some(holds) : y > 0;
  });
  return inside.length > 0 ? inside : places;
}

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
