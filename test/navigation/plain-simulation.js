// Where a body can get to, found by trying every input at every step of a plain platformer's physics. It shares
// nothing with navigation: it moves a box against the terrain's shapes. One tile is one unit, and y points down.

const STEP = 1 / 30;
/** What Box2D keeps between shapes. A box does not fit a gap of just its own size. */
const SKIN = 0.02;
const TINY = 1e-6;

export class PlainSimulation {
  constructor(terrain, body) {
    this.body = { jumpHeight: 0, maxFall: Infinity, stepHeight: 1 / 8, climbSpeed: 0, ...body };
    this.halfWidth = body.width / 2 + SKIN;
    this.height = body.height + 2 * SKIN;
    this.terrain = terrain;
    this.bounds = terrain.bounds();
    this.columns = new Map();
    for (const shape of terrain.shapes()) this.#add(shape, terrain.materials.get(shape.material));
  }

  /** The feet of a body that is dropped from a point, or nothing if it does not fit there or lands on no ground. */
  dropFrom(x, y) {
    if (this.terrain.isSolid(x, y - TINY) || this.#overlaps(x, y, "solid")) return undefined;
    const ground = this.#groundBetween(x, y, Infinity);
    return ground === undefined || this.#overlaps(x, ground, "hazard") ? undefined : { x, y: ground };
  }

  /** The feet of every body that stands on the ground after some sequence of inputs from `start`. */
  reachableFrom(start) {
    const seen = new Set();
    const states = [];
    const grain = this.body.speed * STEP;
    const visit = (x, y, fall, mode, top) => {
      const key =
        (Math.round(x / grain) * 2 ** 16 + Math.round(y * 8)) * 2 ** 10 +
        (mode === "air" ? Math.round(fall) : mode === "ground" ? 500 : 501);
      if (seen.has(key) || y > this.bounds.y + this.bounds.height || y - top > this.body.maxFall + TINY) return;
      if (this.#overlaps(x, y, "hazard")) return;
      seen.add(key);
      states.push({ x, y, fall, mode, top: mode === "air" ? top : y });
    };
    visit(start.x, start.y, 0, "ground", start.y);
    for (const state of states) this.#tryInputs(state, visit);
    return states.filter(({ mode }) => mode === "ground");
  }

  #tryInputs({ x, y, fall, mode, top }, visit) {
    const { speed, gravity, jumpHeight, climbSpeed, stepHeight } = this.body;
    const fly = (fromX, fromY, velocity) => {
      const next = velocity + gravity * STEP;
      const toY = fromY + next * STEP;
      const ground = next > 0 ? this.#groundBetween(fromX, fromY, toY) : undefined;
      if (ground !== undefined) visit(fromX, ground, 0, "ground", top);
      else if (this.#overlaps(fromX, toY, "solid")) next < 0 && visit(fromX, fromY, 0, "air", top);
      else visit(fromX, toY, next, "air", top);
    };
    for (const run of [-1, 0, 1]) {
      const toX = x + run * speed * STEP;
      const slidX = this.#slide(x, y, toX);
      if (mode === "air") {
        fly(slidX, y, fall);
        continue;
      }
      for (const share of jumpHeight > 0 ? [1, 0.5] : []) fly(slidX, y, -Math.sqrt(2 * gravity * jumpHeight * share));
      // On foot it follows the ground up and down 45° slopes and small steps.
      const reach = Math.max(speed * STEP, stepHeight) + TINY;
      const ground = this.#groundBetween(toX, y - reach, y + reach);
      const isStep =
        ground !== undefined && Math.abs(ground - y) > stepHeight + TINY && !this.#isOnSlope(x, toX, y, ground);
      if (ground !== undefined && !isStep && !this.#overlaps(toX, ground, "solid"))
        visit(toX, ground, 0, "ground", top);
      else fly(slidX, y, 0);
    }
    if (mode === "ground" && !this.#overlaps(x, y + 0.05, "solid")) fly(x, y + 0.05, 0);
    if (climbSpeed === 0 || !this.#isOnLadder(x, y)) return;
    for (const toY of [y - climbSpeed * STEP, y + climbSpeed * STEP]) {
      if (!this.#overlaps(x, toY, "solid")) visit(x, toY, 0, this.#isOnLadder(x, toY) ? "ladder" : "air", top);
    }
  }

  /** As far towards `toX` as the box can go. */
  #slide(x, y, toX) {
    if (toX === x || !this.#overlaps(toX, y, "solid")) return toX;
    let [free, blocked] = [x, toX];
    for (let halving = 0; halving < 4; halving++) {
      const middle = (free + blocked) / 2;
      if (this.#overlaps(middle, y, "solid")) blocked = middle;
      else free = middle;
    }
    return free;
  }

  #isOnSlope(x, toX, y, toY) {
    const isNear = ({ y0, y1 }) =>
      y0 !== y1 && Math.min(y0, y1) <= Math.max(y, toY) && Math.max(y0, y1) >= Math.min(y, toY);
    return [...this.#near(x), ...this.#near(toX)].some((line) => line.isGround && isNear(line));
  }

  #isOnLadder(x, y) {
    const centre = y - this.body.height / 2;
    return this.#near(x).some(
      (line) => line.kind === "ladder" && x > line.x0 && x < line.x1 && y >= line.y0 - TINY && centre < line.bottom,
    );
  }

  /** The highest ground under the box whose height is between `from` and `to`. */
  #groundBetween(x, from, to) {
    let best;
    for (const line of this.#near(x)) {
      if (!line.isGround || line.x1 <= x - this.halfWidth || line.x0 >= x + this.halfWidth) continue;
      const y = Math.min(heightOf(line, x - this.halfWidth), heightOf(line, x + this.halfWidth));
      if (y >= from - TINY && y <= to && !(y > best)) best = y;
    }
    return best;
  }

  #overlaps(x, y, kind) {
    const [left, right] = [x - this.halfWidth + TINY, x + this.halfWidth - TINY];
    for (const line of this.#near(x)) {
      if (line.kind !== kind || line.x1 <= left || line.x0 >= right) continue;
      const a = line.x0 === line.x1 ? line.y0 : heightOf(line, left);
      const b = line.x0 === line.x1 ? line.y1 : heightOf(line, right);
      const feet = kind === "hazard" ? y + SKIN : y - TINY;
      if (Math.min(a, b) < feet && Math.max(a, b) > y - this.height + TINY) return true;
    }
    return false;
  }

  #near(x) {
    return this.columns.get(Math.floor(x)) ?? [];
  }

  #add(shape, { sensor, oneWay, ladder, hazard }) {
    const { x, y, width, height } = shape;
    if (ladder)
      this.#addLine({ x0: x, y0: y, x1: x + width, y1: y, bottom: y + height, kind: "ladder", isGround: true });
    if (sensor && !hazard) return;
    const points = shape.points ?? [x, y, x + width, y, x + width, y + height, x, y + height];
    const kind = hazard ? "hazard" : oneWay ? "oneWay" : "solid";
    for (let at = 0; at < points.length - (shape.loop === false ? 2 : 0); at += 2) {
      const [a, b] = [points.slice(at, at + 2), [points[(at + 2) % points.length], points[(at + 3) % points.length]]];
      const [[x0, y0], [x1, y1]] = a[0] <= b[0] ? [a, b] : [b, a];
      this.#addLine({ x0, y0, x1, y1, kind, isGround: !hazard && a[0] < b[0] });
    }
  }

  #addLine(line) {
    for (let column = Math.floor(line.x0 - this.halfWidth); column <= line.x1 + this.halfWidth; column++) {
      if (!this.columns.has(column)) this.columns.set(column, []);
      this.columns.get(column).push(line);
    }
  }
}

function heightOf({ x0, y0, x1, y1 }, x) {
  return y0 + ((y1 - y0) * (Math.min(Math.max(x, x0), x1) - x0)) / (x1 - x0);
}

/** Pairs of centres `{ from, to }` between which the simulation can move a body, in a terrain of one unit a tile. */
export function reachablePairs(terrain, body, random, { starts, targets }) {
  const simulation = new PlainSimulation(terrain, body);
  const { x, y, width, height } = terrain.bounds();
  const centreOf = (feet) => ({ x: feet.x, y: feet.y - body.height / 2 });
  const pairs = [];
  for (let tries = 0; tries < 500 && pairs.length < starts * targets; tries++) {
    const start = simulation.dropFrom(x + Math.floor(random() * width) + 0.5, y + random() * height);
    const places = start ? simulation.reachableFrom(start) : [];
    for (let count = 0; count < targets && places.length > 1; count++) {
      pairs.push({ from: centreOf(start), to: centreOf(places[Math.floor(random() * places.length)]) });
    }
  }
  return pairs;
}
