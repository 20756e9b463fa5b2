import { once } from "node:events";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { play, receive } from "./game.js";
import { answer } from "./worker-job.js";

const LEVEL = "public/level.tmx";

if (isMainThread) {
  const [message] = await once(new Worker(new URL(import.meta.url)), "message");
  console.log(JSON.stringify({ worker: receive(message), main: await play(LEVEL) }));
} else await answer(parentPort, LEVEL);
