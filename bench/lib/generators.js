// Seeded maps. Each generator is (width, height = width, seed = 1) => Grid.

/** Numbers in [0, 1), by the mulberry32 method. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

function generator(paint) {
  return (width, height = width, seed = 1) => {
    const grid = { width, height, cells: new Uint16Array(width * height) };
    const random = seededRandom(seed);
    paint(grid, random, (low, high) => low + Math.floor(random() * (high - low + 1)));
    return grid;
  };
}

function fillBox({ width, height, cells }, x, y, across, down, value) {
  for (let row = Math.max(y, 0); row < Math.min(y + down, height); row++) {
    cells.fill(value, row * width + Math.max(x, 0), row * width + Math.min(x + across, width));
  }
}

/** Rock with a room in each 24×24 block, joined to its neighbours by corridors. */
export const rooms = generator((grid, _, between) => {
  grid.cells.fill(1);
  for (let y = 0; y < grid.height; y += 24) {
    for (let x = 0; x < grid.width; x += 24) {
      const [left, top] = [x + between(1, 8), y + between(1, 8)];
      fillBox(grid, left, top, between(6, 15), between(6, 15), 0);
      if (between(0, 3) > 0) fillBox(grid, left, top + between(1, 4), 24, 2, 0);
      if (between(0, 3) > 0) fillBox(grid, left + between(1, 4), top, 2, 24, 0);
    }
  }
});

/** The usual cellular automaton: half solid at random, then four rounds of a 3×3 majority vote. */
export const caves = generator(({ width, height, cells }, random) => {
  const stride = width + 2;
  let now = Uint8Array.from({ length: stride * (height + 2) }, () => (random() < 0.5 ? 1 : 0));
  for (let round = 0; round < 4; round++) {
    const next = new Uint8Array(now.length).fill(1);
    const three = (at) => now[at - 1] + now[at] + now[at + 1];
    for (let y = 1; y <= height; y++) {
      for (let at = y * stride + 1; at <= y * stride + width; at++) {
        next[at] = three(at - stride) + three(at) + three(at + stride) >= 5 ? 1 : 0;
      }
    }
    now = next;
  }
  for (let y = 0; y < height; y++) cells.set(now.subarray((y + 1) * stride + 1, (y + 2) * stride - 1), y * width);
});

/** Storeys of stepped ground with pits and floating platforms, in four materials. */
export const platformer = generator((grid, _, between) => {
  for (let bottom = grid.height; bottom > 0; bottom -= 32) {
    for (let x = 0; x < grid.width; ) {
      const [length, depth] = [between(3, 16), between(2, 8)];
      if (between(0, 7) > 0) {
        fillBox(grid, x, bottom - depth, length, depth, 1);
        fillBox(grid, x, bottom - depth, length, 1, between(2, 3));
      }
      if (between(0, 1) > 0) fillBox(grid, x, bottom - depth - between(4, 18), between(2, 8), 1, 4);
      x += length;
    }
  }
});

/** Every cell at random: half are empty, and the rest are one of three materials. */
export const noise = generator(({ cells }, random, between) => {
  for (let index = 0; index < cells.length; index++) cells[index] = random() < 0.5 ? 0 : between(1, 3);
});

/** Solid with random pinholes: the hard case for the fewest rectangles. */
export function speckleOf(solidShare) {
  return generator(({ cells }, random) => {
    for (let index = 0; index < cells.length; index++) cells[index] = random() < solidShare ? 1 : 0;
  });
}

export const speckle = speckleOf(0.9);

/** A perfect maze with walls one cell thick: each room opens at random to the left or upwards. */
export const maze = generator(({ width, height, cells }, random) => {
  cells.fill(1);
  for (let y = 1; y < height; y += 2) {
    for (let x = 1; x < width; x += 2) {
      cells[y * width + x] = 0;
      cells[y * width + x - (random() < 0.5 ? 1 : width)] = 0;
    }
  }
});

export const generators = { rooms, caves, platformer, noise, speckle };
