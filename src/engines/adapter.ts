// tileweld/adapter: the builder, for engines that have no entry point of their own.
export type { ChainShape, Material, Region, Shape, ShapeSource } from "../terrain/shape.ts";
export { type Bodies, type BuildOptions, buildWithAdapter } from "./builder.ts";
export type { Adapter, Bounds, Point, Sleeper, WorldState } from "./engine.ts";
