// Ties the page's controls to the game, or to the viewer while a dropped map is shown.
import { backendInfo } from "tileweld";
import { STEP } from "./actor.js";
import { Game } from "./game.js";
import { watchActions, watchDigging } from "./input.js";
import { Screen } from "./screen.js";
import { Viewer } from "./viewer.js";

const byId = (id) => document.getElementById(id);
const radio = (name, value) => document.querySelector(`[name=${name}][value=${value}]`);
const chosen = (name) => document.querySelector(`[name=${name}]:checked`).value;
const settings = () => ({ form: chosen("form"), backend: chosen("backend") });

if (!backendInfo().wasm) {
  radio("backend", "wasm").disabled = true;
  radio("backend", "js").checked = true;
}
for (const { parentElement, value } of document.getElementsByName("brush"))
  parentElement.style.setProperty("--tile", value);

const screen = new Screen(byId("canvas"));
const viewer = new Viewer(byId("picture"), byId("layers"));
const held = watchActions(byId("game"));
let game = new Game(settings());
/** The game or the viewer. */
let shown = game;
// For the browser's console: try `game.terrain.platformAt(5, 5)`.
Object.defineProperty(globalThis, "game", { get: () => game });

watchDigging(
  byId("canvas"),
  screen,
  () => game,
  () => Number(chosen("brush")),
);
for (const id of ["forms", "backends"]) byId(id).addEventListener("change", () => attempt(() => show(shown)));
byId("back").addEventListener("click", () => attempt(() => show(game)));
byId("reset").addEventListener("click", () => {
  game = new Game(settings());
  attempt(() => show(game));
});
byId("layers").addEventListener("change", () => {
  viewer.useTickedLayers();
  attempt(() => show(viewer));
});
byId("files").addEventListener("change", ({ target }) => {
  openFiles([...target.files]);
  target.value = "";
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") openFiles([...event.dataTransfer.files]);
  });
}

setInterval(() => shown === game && game.timeMerge(), 250);

let simulated = 0;
requestAnimationFrame(function frame(milliseconds) {
  const seconds = milliseconds / 1000;
  if (shown === game) {
    // After a pause or a slow frame, the game drops the time that it cannot catch up on.
    for (simulated = Math.max(simulated, seconds - 0.25); simulated + STEP / 2 < seconds; simulated += STEP)
      game.step(held);
    screen.draw(game, seconds);
  }
  showFigures();
  requestAnimationFrame(frame);
});

async function openFiles(files) {
  if (files.length === 0) return;
  await attempt(async () => {
    await viewer.open(files);
    show(viewer);
  });
  document.querySelector(".stage").scrollIntoView({ block: "nearest" });
}

function show(next) {
  shown = next;
  byId("game").hidden = shown !== game;
  byId("viewer").hidden = shown !== viewer;
  radio("form", "tiles").disabled = shown === viewer;
  if (shown === viewer && chosen("form") === "tiles") radio("form", "chains").checked = true;
  shown.configure(settings());
}

async function attempt(work) {
  byId("error").hidden = true;
  try {
    await work();
  } catch (error) {
    Object.assign(byId("error"), { hidden: false, textContent: error.message });
  }
}

function showFigures() {
  const figures = { snags: shown.snags, tiles: shown.tileCount };
  for (const form of ["tiles", "boxes", "chains"]) figures[`count-${form}`] = shown.shapes[form]?.length;
  for (const stage of ["merge", "build", "edit", "step"]) {
    const time = shown.times[stage];
    figures[stage] = time === undefined ? time : `${time.toFixed(time < 1 ? 2 : time < 100 ? 1 : 0)} ms`;
  }
  for (const [id, figure = "–"] of Object.entries(figures)) {
    if (byId(id).textContent !== `${figure}`) byId(id).textContent = figure;
  }
  byId("snags").classList.toggle("bad", shown.snags > 0);
}
