// tileweld/rapier
import { TileweldError } from "../../core/error.ts";
import type { ShapeSource } from "../../terrain/shape.ts";
import { type Bodies, type BuildOptions, buildWithAdapter } from "../builder.ts";
import { checkArgument } from "../checks.ts";
import { shared } from "../shared.ts";
import { RapierAdapter } from "./adapter.ts";
import { RapierGate } from "./gate.ts";
import type { Rapier, World } from "./module.ts";

export type { BuildOptions };

/** Rapier comes in several packages, each with classes of its own. The types below are read off the world given. */
export interface RapierWorld {
  createCollider(...list: never[]): { readonly handle: number };
  createRigidBody(...list: never[]): { readonly handle: number };
  step(events?: never, hooks?: never): void;
}

export interface RapierModule {
  readonly ColliderDesc: object;
  readonly RigidBodyDesc: object;
  readonly PolylineFlags: object;
}

export type ColliderOf<World extends RapierWorld> = ReturnType<World["createCollider"]>;
export type HooksOf<World extends RapierWorld> = World extends { step(events?: never, hooks?: infer Hooks): void }
  ? NonNullable<Hooks>
  : never;
/** A rigid body, or a character's collider that has none. */
export type MoverOf<World extends RapierWorld> = ReturnType<World["createRigidBody"]> | ColliderOf<World>;

/** Colliders may be given as objects, or as the handles that events carry. */
export interface RapierBodies<World extends RapierWorld, UserData = unknown>
  extends Bodies<ColliderOf<World> | number, UserData> {
  /** Lets a body or a character fall through the one-way platforms that it stands on. */
  dropThrough(body: MoverOf<World>): void;
  /**
   * For one-way platforms: `world.step(eventQueue, bodies.hooks())`. Call it anew for each step, since it notes where
   * the bodies are. It serves every terrain in the world, and passes the pairs that it keeps on to `own`.
   */
  hooks(own?: Partial<HooksOf<World>>): HooksOf<World>;
  /**
   * The last argument of a character controller's `computeColliderMovement`. Call it anew for each move. It gives the
   * character one-way platforms and filters, and keeps the terrain's sensors from blocking it.
   */
  characterFilter(character: ColliderOf<World>): (obstacle: ColliderOf<World>) => boolean;
}

const gates = new WeakMap<World, RapierGate>();

/** Adds a terrain to a Rapier world as fixed colliders. If it throws, the world is as it was. */
export function buildBodies<World extends RapierWorld, UserData>(
  rapier: RapierModule,
  world: World,
  terrain: ShapeSource<UserData>,
  options?: BuildOptions<MoverOf<World>>,
): RapierBodies<World, UserData>;
export function buildBodies(
  module: RapierModule,
  givenWorld: RapierWorld,
  terrain: ShapeSource,
  options?: BuildOptions,
): Bodies<never> & Record<"dropThrough" | "hooks" | "characterFilter", (argument: never) => unknown> {
  const [rapier, world] = [module as Rapier, givenWorld as World];
  checkArgument(rapier, ["ColliderDesc", "RigidBodyDesc", "Vector2"], "first argument", "the module of Rapier in 2D");
  checkArgument(world, ["createCollider", "createRigidBody"], "world", "a Rapier World");
  if (!rapier.PolylineFlags) {
    throw new TileweldError(
      "invalid-argument",
      "buildBodies: this Rapier has no one-sided polylines; use 0.21 or later",
    );
  }
  if (!(world instanceof rapier.World)) {
    throw new TileweldError("invalid-argument", "buildBodies: the world was made by another copy of Rapier");
  }
  if (!world.bodies) throw new TileweldError("disposed", "buildBodies: the world was destroyed");
  const gate = shared(gates, world, () => new RapierGate(rapier, world));
  const adapter = new RapierAdapter(rapier, world, gate, terrain);
  const wasEmpty = adapter.isEmpty();
  const bodies = buildWithAdapter(adapter, terrain, options);
  if (wasEmpty) showToQueries(world);
  return {
    ...bodies,
    dropThrough: (body) => gate.dropThrough(body),
    hooks: (own) => gate.hooks(own),
    characterFilter: (character) => gate.characterFilter(character),
  };
}

/** Queries and controllers see a collider only after a step. In a world with others, a step would use up their events. */
function showToQueries(world: World): void {
  const { timestep } = world;
  world.timestep = 0;
  world.step();
  world.timestep = timestep;
}
