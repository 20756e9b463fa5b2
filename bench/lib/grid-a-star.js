// The usual way to find a platformer's paths, as a baseline: A* over cells with a jump counter, after Daniel
// Branicki's tutorial of 2015. The body fills one cell. The counter is 0 on the ground and goes up by one for a step
// sideways and to the next even number for a step up or down. A body moves sideways only on an even count, rises
// while the count is under twice its jump height, and drifts less once it has fallen for a while.
// It knows no slopes, ladders, arcs or times. Its arrays are made once, and its queue is the one that tileweld uses.
import FlatQueue from "flatqueue";

export const [EMPTY, SOLID, ONE_WAY] = [0, 1, 2];

/** Returns a function from two cell indices to the cells of the shortest path, or to `undefined`. */
export function gridAStar({ width, height, cells }, jumpHeight) {
  const apex = 2 * jumpHeight;
  const fast = apex + 6;
  const counts = fast + 4;
  const costs = new Float32Array(cells.length * counts);
  const parents = new Int32Array(costs.length);
  const marks = new Uint32Array(costs.length);
  const queue = new FlatQueue();
  let search = 0;

  return (start, goal) => {
    const [goalX, goalY] = [goal % width, Math.floor(goal / width)];
    const open = ++search * 2;
    const visit = (parent, x, y, count) => {
      const cell = y * width + x;
      if (x < 0 || x >= width || y < 0 || y >= height || cells[cell] === SOLID) return;
      const lands = y < height - 1 && cells[cell + width] !== EMPTY;
      const state = cell * counts + (lands ? 0 : count < counts ? count : count - 4);
      const cost = parent < 0 ? 0 : costs[parent] + 1;
      if (marks[state] >= open && costs[state] <= cost) return;
      marks[state] = open;
      costs[state] = cost;
      parents[state] = parent;
      queue.push(state, cost + Math.abs(x - goalX) + Math.abs(y - goalY));
    };
    queue.clear();
    visit(-1, start % width, Math.floor(start / width), 0);
    for (let state = queue.pop(); state !== undefined; state = queue.pop()) {
      if (marks[state] > open) continue;
      marks[state] = open + 1;
      const count = state % counts;
      const cell = (state - count) / counts;
      if (cell === goal) {
        const path = [];
        for (let at = state; at >= 0; at = parents[at]) path.push(Math.floor(at / counts));
        return path.reverse();
      }
      const x = cell % width;
      const y = (cell - x) / width;
      const even = count + 2 - (count % 2);
      if (count < apex) visit(state, x, y - 1, even);
      visit(state, x, y + 1, Math.max(even, apex));
      if (count % (count < fast ? 2 : 4) !== 0) continue;
      visit(state, x - 1, y, count + 1);
      visit(state, x + 1, y, count + 1);
    }
    return undefined;
  };
}
