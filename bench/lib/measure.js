import { Bench } from "tinybench";

const ROUNDS = 3;

/**
 * Times `{ name: function }` and resolves to `{ name: milliseconds a call }`. The functions may be async.
 * They take turns for three rounds of `time` ms each, and each gets its best round's median, so that a busy moment
 * of the machine spoils none of them.
 */
export async function measure(tasks, { time = Number(process.env.BENCH_TIME ?? 25) } = {}) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    const bench = new Bench({
      time,
      iterations: 1,
      warmup: round === 0,
      warmupTime: time,
      warmupIterations: 1,
      throws: true,
    });
    for (const [name, task] of Object.entries(tasks)) bench.add(name, task);
    for (const { name, result } of await bench.run()) best[name] = Math.min(best[name] ?? Infinity, result.latency.p50);
  }
  return best;
}

export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
