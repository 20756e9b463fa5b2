// Tells a snag from a wall: in a snag the engine stops a body, though the terrain's outline leaves the way open.

/** Metres that must be open ahead. */
const AHEAD = 0.05;
/** A face is ground if its normal is at least this upright. */
const UPRIGHT = 0.6;

/** `before` is where the actor stood before the last step. */
export function isSnagged(actor, before) {
  const direction = Math.sign(actor.wantedSpeed);
  if (direction === 0 || actor.body.getLinearVelocity().x * direction > 0.1) return false;
  const blocks = ({ fixture, normal }) => actor.game.bodies.shapeOf(fixture) && normal.x * direction < -0.9;
  // Contacts are found before the body moves, so a real corner may be behind it by now.
  return actor.touches().some(blocks) && [before, actor.position].every((from) => isOpen(actor, from, direction));
}

/** Whether the actor's box can go on, straight ahead or up a ramp. */
function isOpen({ game: { terrain }, width, height }, { x, y }, direction) {
  const hit = terrain.castBox(x, y, width, height, x + AHEAD * direction, y);
  if (!hit) return true;
  if (hit.normal.y > -UPRIGHT) return false;
  const rise = Math.abs((AHEAD * hit.normal.x) / hit.normal.y);
  return !terrain.castBox(x, y, width, height, x + AHEAD * direction, y - rise);
}
