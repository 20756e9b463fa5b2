// The player runs, jumps, swims and climbs. Seen from above, it walks in all four directions.
import { Actor } from "./actor.js";

const RUN_SPEED = 5.3;
const CLIMB_SPEED = 4;
const JUMP_SPEED = 14.8;
/** Steps after leaving the ground in which a jump still counts. */
const GRACE = 6;
/** Ground with less friction than this is ice. */
const SLIPPERY = 0.05;

export class Player extends Actor {
  #airborne = GRACE;

  constructor(game, home) {
    const fixture = { density: 2, friction: 0, filterCategoryBits: 2 };
    super(game, home, { kind: "player", width: 0.7, height: 0.9, fixture });
  }

  steer({ held }) {
    this.wantedSpeed = (held.has("right") - held.has("left")) * RUN_SPEED;
    const downward = held.has("drop") - held.has("jump");
    if (held.has("drop")) this.game.bodies.dropThrough(this.body);
    if (this.game.isFromAbove) this.body.setLinearVelocity({ x: this.wantedSpeed, y: downward * RUN_SPEED });
    else if (downward !== 0 && this.#isOnLadder()) this.#climb(downward);
    else this.#run(held.has("jump"));
  }

  #isOnLadder() {
    const { terrain } = this.game;
    return terrain.tilesAt(this.position.x, this.position.y).some((hit) => terrain.materials.get(hit.material).ladder);
  }

  /** With the key still held at the top of the ladder, the player jumps off. */
  #climb(downward) {
    this.#airborne = 0;
    this.body.setLinearVelocity({ x: this.wantedSpeed / 2, y: downward * CLIMB_SPEED });
  }

  #run(wantsJump) {
    const isInWater = this.float(0.7);
    const touches = this.touches();
    const floor = touches.find(({ normal }) => normal.y < -0.6);
    const isSlippery = floor !== undefined && this.game.bodies.materialOf(floor.fixture)?.friction < SLIPPERY;
    this.#airborne = floor || isInWater ? 0 : this.#airborne + 1;
    // Friction holds a standing player on a ramp, and would hold a jumping one on a wall.
    const grips = this.wantedSpeed === 0 && !isSlippery;
    for (const touch of touches) touch.contact.setFriction(touch === floor && grips ? 2 : 0);

    let { x, y } = this.body.getLinearVelocity();
    x += (this.wantedSpeed - x) * (isSlippery ? 0.02 : floor ? 0.3 : 0.12);
    if (wantsJump && this.#airborne < GRACE) {
      y = -JUMP_SPEED * (isInWater ? 0.7 : 1);
      this.#airborne = GRACE;
    } else if (!wantsJump && !floor && y < 0) {
      y *= 0.9;
    }
    this.body.setLinearVelocity({ x, y });
  }
}
