import { Worker } from "node:worker_threads";
import { createPool } from "tileweld/pool";

createPool({ createWorker: () => new Worker("./worker.js") });
