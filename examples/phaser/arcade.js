// A Phaser game on Arcade physics, which collides with its own tile layer and needs no bodies from tileweld.
// The terrain is there for an enemy, which finds its way to the player, and turns red when it sees them.
import { createTerrain } from "tileweld";
import { parseMap } from "tileweld/maps";
import { createNavigation } from "tileweld/navigation";
import { addPlayer, drawTiles, editOnClick, runDirection, startGame } from "./stage.js";

const GRAVITY = 1200;
const ROWS = [
  "#.......................#####..#",
  "#..............................#",
  "#.................####.........#",
  "#..............................#",
  "#..........####................#",
  "#.....#........................#",
  "################################",
  "################################",
  "################################",
];
const TOP_ROW = 18 - ROWS.length;
let enemy;
let agent;

function create() {
  const tiles = ROWS.flatMap((text, row) =>
    [...text].flatMap((mark, column) => (mark === "#" ? { column, row: TOP_ROW + row, value: 3 } : [])),
  );
  const [ground] = drawTiles(this, [tiles]);
  ground.setCollision(3);
  const terrain = createTerrain(parseMap(ground), { pixelsPerMeter: 1 });
  editOnClick(this, [ground], (column, row, value) => terrain.setTile(column, row, value && value + 1));

  enemy = this.add.rectangle(80, 460, 24, 24, 0xff5d73);
  for (const actor of [addPlayer(this, 850, 260), enemy])
    this.physics.add.collider(this.physics.add.existing(actor), ground);
  agent = createNavigation(terrain, {
    width: 24,
    height: 24,
    speed: 180,
    gravity: GRAVITY,
    jumpHeight: 90,
  }).createAgent();
  this.enemy = enemy;

  // Arcade steps at its own fixed rate, and the agent must steer once for each step.
  this.physics.world.on("worldstep", (seconds) => {
    agent.goTo(this.player.body.center);
    const { velocity } = agent.step(enemy.body.center, enemy.body.velocity, seconds);
    enemy.body.setVelocity(velocity.x, velocity.y);
    const isInSight = !terrain.raycast(enemy.x, enemy.y, this.player.x, this.player.y);
    enemy.setFillStyle(isInSight ? 0xff5d73 : 0x8f9bd9);
  });
}

function update() {
  const { body } = this.player;
  body.setVelocityX(210 * runDirection(this));
  if (this.keys.up.isDown && body.blocked.down) body.setVelocityY(-480);
}

startGame({ create, update }, { default: "arcade", arcade: { gravity: { x: 0, y: GRAVITY } } });
