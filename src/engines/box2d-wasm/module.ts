import type Box2DFactory from "box2d-wasm";

/** The started module: what the package's factory resolves to. */
export type Box2DWasm = Awaited<ReturnType<typeof Box2DFactory>>;

/** `destroy(world)` takes the world's wrapper out of this cache. */
export function isAlive(box2d: Box2DWasm, world: Box2D.b2World): boolean {
  return box2d.getCache(box2d.b2World)[box2d.getPointer(world)] === world;
}
