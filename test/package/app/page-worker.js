import { answer } from "./worker-job.js";

answer(globalThis, "/level.tmx").catch(reportError);
