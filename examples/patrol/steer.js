/**
 * Steers a ghost from one end of its platform to the other, in any engine. Call the result before each step with the
 * ghost's centre; it returns the horizontal velocity to set. It asks the terrain each time, so it follows edits.
 */
export function createPatrol(terrain, { width, speed }) {
  const margin = width / 2 + 0.1;
  let direction = 1;
  return ({ x, y }) => {
    const platform = terrain.platformAt(x, y);
    if (!platform || platform.right - platform.left <= 2 * margin) return 0;
    if (x >= platform.right - margin) direction = -1;
    if (x <= platform.left + margin) direction = 1;
    return direction * speed;
  };
}
