import type Box2DFactory from "box2d-wasm";

/** The started module: what the package's factory resolves to. */
export type Box2DWasm = Awaited<ReturnType<typeof Box2DFactory>>;
