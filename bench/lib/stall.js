/**
 * Resolves to `{ stall, total }` in milliseconds: the longest time that `work` kept the event loop from turning, and
 * the time until it was done. Each is the least of `rounds`. It runs in Node and in a page.
 */
export async function measureStall(work, rounds = 3) {
  const best = { stall: Infinity, total: Infinity };
  for (let round = 0; round < rounds; round++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    const start = performance.now();
    let last = start;
    let stall = 0;
    const beat = () => {
      const now = performance.now();
      stall = Math.max(stall, now - last);
      last = now;
    };
    const timer = setInterval(beat, 1);
    await work();
    beat();
    clearInterval(timer);
    best.stall = Math.min(best.stall, stall);
    best.total = Math.min(best.total, last - start);
  }
  return best;
}

export function toShared(grid) {
  const cells = new Uint16Array(new SharedArrayBuffer(grid.cells.byteLength));
  cells.set(grid.cells);
  return { ...grid, cells };
}

/** `{ name: work }` for one grid: each job on the calling thread, and through the pool. */
export function stallCases({ mergeRects, createTerrain }, pool, grid) {
  const shared = toShared(grid);
  const spares = Array.from({ length: 3 }, () => ({ ...grid, cells: grid.cells.slice() }));
  const cases = {
    mergeRects: () => mergeRects(grid),
    "pool.mergeRects": () => pool.mergeRects(grid),
    "pool.mergeRects, transferred": () => pool.mergeRects(spares.pop(), { transfer: true }),
    "pool.mergeRects, shared": () => pool.mergeRects(shared),
  };
  for (const solids of ["chains", "boxes"]) {
    cases[`createTerrain and shapes(), ${solids}`] = () => createTerrain(grid, { solids }).shapes();
    cases[`pool.createTerrain, ${solids}`] = () => pool.createTerrain(grid, { solids });
    cases[`pool.createTerrain and shapes(), ${solids}`] = async () =>
      (await pool.createTerrain(grid, { solids })).shapes();
  }
  return cases;
}
