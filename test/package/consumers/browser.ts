import "tileweld/worker";
import { createPool } from "tileweld/pool";

createPool({ createWorker: () => new Worker("worker.js", { type: "module" }) });
