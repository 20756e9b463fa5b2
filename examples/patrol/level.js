// A thick platform of stone, ice and dirt. It ends at a ledge on the left, and runs on under a wall on the right.
export const rows = [
  "................##..",
  "................##..",
  "................##..",
  "..###~~~~==#==~~####",
  "..######============",
  "....########========",
];

export const grid = {
  width: rows[0].length,
  height: rows.length,
  cells: [...rows.join("")].map((tile) => ".#~=".indexOf(tile)),
};

export const materials = { 1: { friction: 0.6 }, 2: { friction: 0.02 }, 3: { friction: 0.9 } };
