// A planck world with a player, ghosts and crates in it. It runs on the example level, or on a dropped map.
import * as planck from "planck";
import { buildBodies } from "tileweld/planck";
import { Crate, GRAVITY, STEP } from "./actor.js";
import { Ghost, navigationForGhosts } from "./ghost.js";
import { Player } from "./player.js";

const ACTORS = { player: Player, ghost: Ghost, crate: Crate };
/** Seconds. After a pause or a slow frame, the game drops the time that it cannot catch up on. */
const MOST_LAG = 0.25;

export class Game {
  /** Milliseconds. */
  stepTime = 0;
  #simulated = 0;

  /** `spawns` are `{ kind, x, y }`. Actors stay within `bounds`. A game that is seen from above has no gravity. */
  constructor(level, { spawns, bounds, isFromAbove = false } = level) {
    Object.assign(this, { bounds, isFromAbove });
    this.world = new planck.World({ gravity: { x: 0, y: isFromAbove ? 0 : GRAVITY } });
    this.enter(level);
    this.actors = spawns.map(({ kind, x, y }) => new ACTORS[kind](this, { x, y }));
    this.player = this.actors.find((actor) => actor instanceof Player);
  }

  /** Builds the bodies of `level.source` in place of the last. `level.terrain` answers the queries. */
  enter(level) {
    this.terrain = level.terrain;
    this.navigation = navigationForGhosts(this.terrain);
    this.snags = 0;
    this.bodies?.dispose();
    this.bodies = buildBodies(planck, this.world, level.source);
    level.onEdit = () => this.bodies.sync();
  }

  runUntil(seconds, held, isChase) {
    this.#simulated = Math.max(this.#simulated, seconds - MOST_LAG);
    for (; this.#simulated + STEP / 2 < seconds; this.#simulated += STEP) this.step(held, isChase);
  }

  /** `held` is the set of actions that the player holds down. */
  step(held, isChase) {
    for (const actor of this.actors) actor.steer({ held, isChase });
    const start = performance.now();
    this.world.step(STEP);
    this.stepTime += (performance.now() - start - this.stepTime) / 30;
    for (const actor of this.actors) {
      if (actor.noticeSnag()) this.snags++;
      actor.stayInBounds();
    }
  }
}
