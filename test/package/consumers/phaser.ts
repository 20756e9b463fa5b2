import * as Phaser from "phaser";
import { buildBodies, type MatterModule } from "tileweld/matter";
import { terrain } from "./no-engine.js";

export class Level extends Phaser.Scene {
  create(): void {
    const { Matter } = Phaser.Physics.Matter as unknown as { Matter: MatterModule };
    const bodies = buildBodies(Matter, this.matter.world.engine, terrain);
    bodies.dropThrough(this.matter.add.rectangle(0, 0, 8, 8));
  }
}
