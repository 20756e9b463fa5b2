// What the player, the ghosts and the crates share. Each is a plain box, the shape that snags most.
import * as planck from "planck";
import { isSnagged } from "./snags.js";

export const GRAVITY = 30;
export const STEP = 1 / 60;

/** Steps for which a snag is shown. Being caught again within them is the same snag. */
const SNAG_SHOWN = 30;

export class Actor {
  facing = 1;
  /** The horizontal speed that it is trying for. */
  wantedSpeed = 0;
  /** Above 0 while it is caught on a seam, and just after. */
  snagged = 0;
  #home;
  /** Where it stood before the last step. */
  #before;

  constructor(game, home, { kind, width, height, fixture }) {
    Object.assign(this, { game, kind, width, height });
    this.body = game.world.createDynamicBody({ fixedRotation: kind !== "crate" });
    this.body.createFixture(new planck.Box(width / 2, height / 2), fixture);
    this.moveTo(home);
  }

  get position() {
    return this.body.getPosition();
  }

  /** Puts it at rest at the nearest free place, which is also where it comes back to after a fall. */
  moveTo({ x, y }) {
    this.#home = { x, y };
    this.#before = this.game.terrain.nearestFree(x, y, this.width, this.height);
    this.body.setTransform(this.#before, 0);
    this.body.setLinearVelocity({ x: 0, y: 0 });
    this.body.setAwake(true);
  }

  /** Whether a snag has just begun. Call it after each step. */
  noticeSnag() {
    const wasSnagged = this.snagged > 0;
    this.facing = Math.sign(this.wantedSpeed) || this.facing;
    this.snagged = isSnagged(this, this.#before) ? SNAG_SHOWN : Math.max(this.snagged - 1, 0);
    this.#before = this.position.clone();
    return this.snagged > 0 && !wasSnagged;
  }

  /** The sides and the top of the game's bounds are walls. What falls out of the bottom starts again. */
  stayInBounds() {
    const { bounds, isFromAbove } = this.game;
    const { x, y } = this.position;
    if (y > bounds.bottom && !isFromAbove) return this.moveTo(this.#home);
    const inside = {
      x: Math.min(Math.max(x, bounds.left + this.width / 2), bounds.right - this.width / 2),
      y: Math.min(Math.max(y, bounds.top + this.height / 2), bounds.bottom),
    };
    if (inside.x === x && inside.y === y) return;
    const velocity = this.body.getLinearVelocity();
    this.body.setPosition(inside);
    this.body.setLinearVelocity({ x: inside.x === x ? velocity.x : 0, y: inside.y === y ? velocity.y : 0 });
  }

  /** Lifts the body by the share of it that is under water, and returns whether its middle is. */
  float(buoyancy) {
    const { x, y } = this.position;
    const isWater = ({ material }) => material === "water";
    const wet = [-0.4, -0.2, 0, 0.2, 0.4].map((at) => this.game.terrain.tilesAt(x, y + at * this.height).some(isWater));
    const share = wet.filter(Boolean).length / wet.length;
    this.body.setGravityScale(1 - share * buoyancy);
    this.body.setLinearDamping(4 * share);
    this.body.setAngularDamping(4 * share);
    return wet[2];
  }

  /** What the body is pressed against. Each normal points at the body. */
  touches() {
    const touches = [];
    for (let edge = this.body.getContactList(); edge; edge = edge.next) {
      const { contact } = edge;
      const manifold = contact.isTouching() && contact.isEnabled() && contact.getWorldManifold(null);
      if (!manifold?.pointCount) continue;
      const isFirst = contact.getFixtureA().getBody() === this.body;
      const fixture = isFirst ? contact.getFixtureB() : contact.getFixtureA();
      touches.push({ contact, fixture, normal: planck.Vec2.mul(manifold.normal, isFirst ? -1 : 1) });
    }
    return touches;
  }
}

export class Crate extends Actor {
  constructor(game, home) {
    const fixture = { density: 0.6, friction: 0.6, filterCategoryBits: 2 };
    super(game, home, { kind: "crate", width: 0.8, height: 0.8, fixture });
  }

  steer() {
    this.float(2);
  }
}
