// Keys, touch buttons, and digging and building with a pointer.

const ACTIONS = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "jump",
  KeyW: "jump",
  Space: "jump",
  ArrowDown: "drop",
  KeyS: "drop",
};

/** Returns the live set of actions that are held down. Keys count only while `stage` is shown. */
export function watchActions(stage) {
  const held = new Set();
  addEventListener("keydown", (event) => {
    const action = ACTIONS[event.code];
    const isControl = event.target.matches("input, button") && /^(Arrow|Space)/.test(event.code);
    if (!action || isControl || stage.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    held.add(action);
  });
  addEventListener("keyup", ({ code }) => held.delete(ACTIONS[code]));
  addEventListener("blur", () => held.clear());
  // A control that was tabbed to keeps the arrow keys. One that was clicked gives them back to the game.
  addEventListener("click", ({ detail }) => detail > 0 && setTimeout(() => document.activeElement.blur()));

  for (const button of stage.querySelectorAll("[data-action]")) {
    const { action } = button.dataset;
    button.addEventListener("pointerdown", () => held.add(action));
    for (const type of ["pointerup", "pointerleave"]) button.addEventListener(type, () => held.delete(action));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  return held;
}

/** A drag that starts on a tile digs, and one that starts on an empty cell builds with `brush()`. */
export function watchDigging(canvas, screen, currentGame, brush) {
  let drag;
  const move = (event) => {
    const game = currentGame();
    const to = screen.pointOf(event);
    screen.hover = game.terrain.cellAt(to.x, to.y);
    if (drag?.pointerId !== event.pointerId) return;
    // A quick drag skips cells between two events.
    const { from, value } = drag;
    const steps = Math.ceil(4 * Math.hypot(to.x - from.x, to.y - from.y)) + 1;
    for (let step = 1; step <= steps; step++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const { column, row } = game.terrain.cellAt(along("x"), along("y"));
      game.setTile(column, row, value);
    }
    drag.from = to;
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const from = screen.pointOf(event);
    const { column, row } = currentGame().terrain.cellAt(from.x, from.y);
    drag = { pointerId: event.pointerId, from, value: currentGame().valueAt(column, row) ? 0 : brush() };
    canvas.setPointerCapture(event.pointerId);
    move(event);
  });
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("lostpointercapture", () => {
    drag = undefined;
  });
  canvas.addEventListener("pointerleave", () => {
    screen.hover = undefined;
  });
}
