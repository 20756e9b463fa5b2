// The player, the ghosts and the crates. Each is a plain box, the shape that snags most.
import * as planck from "planck";
import { createPatrol } from "../patrol/steer.js";

export const GRAVITY = 30;
export const STEP = 1 / 60;

const RUN_SPEED = 5.3;
const GHOST_SPEED = 1.7;
const JUMP_SPEED = 14.8;
/** Steps after leaving the ground in which a jump still counts. */
const GRACE = 6;
/** Steps for which a snagged ghost pushes, before it hops over the seam. */
const PATIENCE = 40;
const LOWEST = 26;

/** Ghosts pass through everything but the terrain, whose category is 1. */
const KINDS = {
  player: { width: 0.7, height: 0.9, fixture: { density: 2, friction: 0, filterCategoryBits: 2 } },
  ghost: { width: 0.8, height: 0.8, fixture: { density: 1, friction: 0, filterCategoryBits: 4, filterMaskBits: 1 } },
  crate: { width: 0.8, height: 0.8, fixture: { density: 0.6, friction: 0.6, filterCategoryBits: 2 } },
};

export class Actor {
  facing = 1;
  /** For how many steps it has been caught on a seam. */
  snagged = 0;
  #wantedSpeed = 0;
  #airborne = GRACE;
  #home;
  /** Where it stood before the last step. */
  #before;
  #terrain;
  #patrol;

  constructor(world, kind, x, y) {
    const { width, height, fixture } = KINDS[kind];
    Object.assign(this, { kind, width, height });
    this.#home = { x, y };
    this.body = world.createDynamicBody({ position: this.#home, fixedRotation: kind !== "crate" });
    this.body.createFixture(new planck.Box(width / 2, height / 2), fixture);
  }

  get position() {
    return this.body.getPosition();
  }

  steer({ terrain, bodies }, held) {
    if (this.position.y > LOWEST) {
      this.body.setTransform({ x: this.#home.x, y: -1 }, 0);
      this.body.setLinearVelocity({ x: 0, y: 0 });
    }
    this.#before = this.position.clone();
    const isInWater = this.#float(terrain);
    if (this.kind === "player") this.#run(bodies, held, isInWater);
    if (this.kind === "ghost") this.#haunt(terrain);
    this.facing = Math.sign(this.#wantedSpeed) || this.facing;
  }

  /** A chain is hollow, so a body that a new tile covers must be moved out. */
  leaveSolids(terrain) {
    const { x, y } = this.position;
    if (terrain.nearestFree(x, y, this.width / 2, this.height / 2).x === x && !terrain.isSolid(x, y)) return;
    this.body.setPosition(terrain.nearestFree(x, y, this.width, this.height));
    this.body.setAwake(true);
  }

  /** Whether a snag has just begun: the terrain stopped the body, though the way ahead is free. */
  noticeSnag({ terrain, bodies }) {
    const direction = Math.sign(this.#wantedSpeed);
    const isStopped = direction !== 0 && this.body.getLinearVelocity().x * direction < 0.1;
    const blocks = ({ fixture, normal }) => bodies.shapeOf(fixture) && normal.x * direction < -0.9;
    const isFreeAhead = (from) => {
      const x = from.x + 0.1 * direction;
      const free = terrain.nearestFree(x, from.y, this.width, this.height);
      return free.x === x && free.y === from.y;
    };
    // Contacts are found before the body moves, so a real corner may be behind it by now.
    const isSnagged = isStopped && this.#touches().some(blocks) && [this.#before, this.position].every(isFreeAhead);
    this.snagged = isSnagged ? this.snagged + 1 : 0;
    return this.snagged === 1;
  }

  #run(bodies, held, isInWater) {
    const direction = held.has("right") - held.has("left");
    const touches = this.#touches();
    const floor = touches.find(({ normal }) => normal.y < -0.6);
    const isSlippery = floor !== undefined && bodies.materialOf(floor.fixture)?.name === "ice";
    this.#airborne = floor || isInWater ? 0 : this.#airborne + 1;
    // Friction holds a standing player on a ramp, and would hold a jumping one on a wall.
    for (const touch of touches) touch.contact.setFriction(touch === floor && direction === 0 && !isSlippery ? 2 : 0);

    let { x, y } = this.body.getLinearVelocity();
    this.#wantedSpeed = direction * RUN_SPEED;
    x += (this.#wantedSpeed - x) * (isSlippery ? 0.02 : floor ? 0.3 : 0.12);
    if (held.has("jump") && this.#airborne < GRACE) {
      y = -JUMP_SPEED * (isInWater ? 0.7 : 1);
      this.#airborne = GRACE;
    } else if (!held.has("jump") && !floor && y < 0) {
      y *= 0.9;
    }
    if (held.has("drop")) bodies.dropThrough(this.body);
    this.body.setLinearVelocity({ x, y });
  }

  #haunt(terrain) {
    if (this.#terrain !== terrain) this.#patrol = createPatrol(terrain, { width: this.width, speed: GHOST_SPEED });
    this.#terrain = terrain;
    this.#wantedSpeed = this.#patrol(this.position);
    const y = this.snagged > PATIENCE ? -3 : this.body.getLinearVelocity().y;
    this.body.setLinearVelocity({ x: this.#wantedSpeed, y });
  }

  /** Lifts the body by the share of it that is under water, and returns whether its middle is. */
  #float(terrain) {
    const { x, y } = this.position;
    const wet = [-0.4, -0.2, 0, 0.2, 0.4].map((at) => terrain.tileAt(x, y + at * this.height)?.material === "water");
    const share = wet.filter(Boolean).length / wet.length;
    this.body.setGravityScale(1 - share * (this.kind === "crate" ? 2 : 0.7));
    this.body.setLinearDamping(4 * share);
    this.body.setAngularDamping(4 * share);
    return wet[2];
  }

  /** What the body is pressed against. Each normal points at the body. */
  #touches() {
    const touches = [];
    for (let edge = this.body.getContactList(); edge; edge = edge.next) {
      const { contact } = edge;
      const manifold = contact.isTouching() && contact.isEnabled() && contact.getWorldManifold(null);
      if (!manifold) continue;
      const isFirst = contact.getFixtureA().getBody() === this.body;
      const fixture = isFirst ? contact.getFixtureB() : contact.getFixtureA();
      touches.push({ contact, fixture, normal: planck.Vec2.mul(manifold.normal, isFirst ? -1 : 1) });
    }
    return touches;
  }
}
