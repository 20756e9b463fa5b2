const { exports: entries } = require("tileweld/package.json");

for (const entry of Object.keys(entries)) if (entry !== "./worker") require(`tileweld${entry.slice(1)}`);

const { Worker } = require("node:worker_threads");
const createWorker = () => new Worker(require.resolve("tileweld/worker"));
const { play } = require("./game.js");

Promise.all([play("public/level.tmx"), play("public/level.tmx", { createWorker })]).then((plays) => {
  console.log(JSON.stringify(plays));
});
