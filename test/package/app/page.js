import { play, receive } from "./game.js";

function askOwnWorker() {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("./page-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(receive(data));
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

const createWorker = () => new Worker(new URL("./pool-worker.js", import.meta.url), { type: "module" });

globalThis.play = play;
globalThis.playAll = async () => ({
  main: await play("level.tmx"),
  worker: await askOwnWorker(),
  withFactory: await play("level.tmx", { createWorker }),
});
