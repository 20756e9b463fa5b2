// The quickest way over the links, which are found when a search first needs them.
import FlatQueue from "flatqueue";
import { flightsFrom } from "./air-links.ts";
import type { Floor } from "./floor.ts";
import { climbsFrom, walksFrom } from "./ground-links.ts";
import type { Link } from "./link.ts";
import { nearestPlace, type Place } from "./places.ts";
import type { Sector, Space } from "./space.ts";

/** A search gives up after this many floors, and so many more for each tile to its target, up to a limit. */
const SEARCH_FLOORS = 2000;
const FLOORS_PER_TILE = 8;
const MAX_SEARCH_FLOORS = 30_000;

/** What the graph knows of a floor. */
interface Node {
  readonly floor: Floor;
  exits: Exit[] | undefined;
  /** The sectors that its links were found in, and the space's version when they were last seen to be current. */
  sectors: Sector[];
  version: number;
  /** The first arrival of the search that last came here. */
  search: number;
  arrival: Exit | undefined;
}

/** A link, and the best way to its far end in the search that last came to it. */
interface Exit {
  readonly link: Link;
  node: Node;
  search: number;
  seconds: number;
  before: Exit | undefined;
}

export interface Path {
  readonly links: readonly Link[];
  /** The goal, or if that was not reached the nearest place to the target. */
  readonly end: Place;
  readonly reachesGoal: boolean;
  readonly seconds: number;
  /** How many floors the search looked at. */
  readonly effort: number;
}

export class Graph {
  readonly space: Space;
  readonly #nodes = new WeakMap<Floor, Node>();
  readonly #queue = new FlatQueue<Exit>();
  #search = 0;

  constructor(space: Space) {
    this.space = space;
  }

  linksFrom(floor: Floor): Link[] {
    return this.#exitsOf(this.#nodeOf(floor)).map(({ link }) => link);
  }

  /** Whether no edit has been near a link since it was found. */
  isCurrent(link: Link): boolean {
    return !link.from.isStale && this.#exitsOf(this.#nodeOf(link.from)).some((exit) => exit.link === link);
  }

  /** A* from `start` to `goal`. The target at (x, y) is only approached if there is no goal, or no way to it. */
  findPath(start: Place, goal: Place | undefined, x: number, y: number, penalties?: WeakMap<Link, number>): Path {
    const { speed } = this.space.body;
    const queue = this.#queue;
    const search = ++this.#search;
    const goalX = goal?.x ?? x;
    const limit = Math.min(
      SEARCH_FLOORS + FLOORS_PER_TILE * Math.hypot(x - start.x, y - start.floor.top),
      MAX_SEARCH_FLOORS,
    );
    const reached: Floor[] = [];
    const link = { toX: start.x } as Link;
    const origin: Exit = { link, node: this.#nodeOf(start.floor), search, seconds: 0, before: undefined };
    let last: Exit | undefined;
    queue.clear();

    for (let exit: Exit | undefined = origin; exit && reached.length < limit; exit = queue.pop()) {
      const { node, seconds } = exit;
      const { toX } = exit.link;
      if (node.floor === goal?.floor) {
        last = exit;
        break;
      }
      if (node.search !== search) {
        node.search = search;
        node.arrival = exit;
        reached.push(node.floor);
      } else {
        // A later arrival matters only if it beats walking there from the first.
        const first = node.arrival as Exit;
        if (first.seconds + Math.abs(toX - first.link.toX) / speed <= seconds) continue;
      }
      for (const next of this.#exitsOf(node)) {
        const cost = next.link.seconds + (penalties?.get(next.link) ?? 0);
        const total = seconds + Math.abs(next.link.fromX - toX) / speed + cost;
        if (next.search === search && next.seconds <= total) continue;
        next.search = search;
        next.seconds = total;
        next.before = exit;
        queue.push(next, total + Math.abs(goalX - next.link.toX) / speed);
      }
    }

    const reachesGoal = last !== undefined;
    const end = (reachesGoal ? goal : nearestPlace(this.space, reached, x, y)) ?? start;
    last ??= this.#nodeOf(end.floor).arrival as Exit;
    const links: Link[] = [];
    for (let exit = last; exit.before; exit = exit.before) links.push(exit.link);
    const seconds = last.seconds + Math.abs(end.x - last.link.toX) / speed;
    return { links: links.reverse(), end, reachesGoal, seconds, effort: reached.length };
  }

  #nodeOf(floor: Floor): Node {
    let node = this.#nodes.get(floor);
    if (!node) {
      node = { floor, exits: undefined, sectors: [], version: 0, search: 0, arrival: undefined };
      this.#nodes.set(floor, node);
    }
    return node;
  }

  #exitsOf(node: Node): Exit[] {
    const { space } = this;
    if (node.version !== space.version && node.sectors.some(({ isStale }) => isStale)) node.exits = undefined;
    node.version = space.version;
    if (node.exits) return node.exits;
    const witness = new Set<Sector>();
    space.witness = witness;
    const links = [
      ...walksFrom(space, node.floor),
      ...climbsFrom(space, node.floor),
      ...flightsFrom(space, node.floor),
    ];
    space.witness = undefined;
    node.sectors = [...witness];
    node.exits = links.map((link) => ({ link, node: this.#nodeOf(link.to), search: 0, seconds: 0, before: undefined }));
    return node.exits;
  }
}
