import { BODIES, generateRows, terrainOf } from "./levels.js";
import { testLevels } from "./trials.js";

const isLong = Boolean(process.env.TILEWELD_LONG);
const levels = Array.from({ length: isLong ? 12 : 6 }, (_, seed) => {
  const rows = isLong ? generateRows(seed, 44, 24) : generateRows(seed, 22, 16);
  return {
    name: `seed ${seed}`,
    make: (options) => terrainOf(rows, options),
    bodies: isLong ? BODIES : [BODIES[seed % BODIES.length]],
  };
});

testLevels(levels, isLong ? { starts: 2, targets: 18, share: 4 } : { starts: 1, targets: 12, share: 3 });
