// A ghost patrols its platform or chases the player. An agent of tileweld/navigation does the steering.
import { createNavigation } from "tileweld/navigation";
import { Actor, GRAVITY, STEP } from "./actor.js";

const SIZE = { width: 0.8, height: 0.8 };

export function navigationForGhosts(terrain) {
  return createNavigation(terrain, { ...SIZE, speed: 3.5, gravity: GRAVITY, jumpHeight: 3.6, climbSpeed: 3 });
}

export class Ghost extends Actor {
  #navigation;

  constructor(game, home) {
    // It passes through everything but the terrain, whose category is 1.
    const fixture = { density: 1, friction: 0, filterCategoryBits: 4, filterMaskBits: 1 };
    super(game, home, { kind: "ghost", ...SIZE, fixture });
  }

  steer({ isChase }) {
    const { navigation, bodies, player } = this.game;
    if (this.#navigation !== navigation) [this.#navigation, this.agent] = [navigation, navigation.createAgent()];
    if (isChase) this.agent.goTo(player.position);
    else if (this.agent.state !== "patrolling") this.agent.patrol();

    const { velocity, drop } = this.agent.step(this.position, this.body.getLinearVelocity(), STEP);
    this.body.setLinearVelocity(velocity);
    if (drop) bodies.dropThrough(this.body);
    this.wantedSpeed = Math.abs(velocity.x) > 0.5 ? velocity.x : 0;
  }
}
