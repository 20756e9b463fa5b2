// The same properties on the WASM build that checks every index.
import { vi } from "vitest";
import { testKernelProperties } from "./properties.js";

vi.mock("../../src/grid/wasm.generated.ts", async () => {
  const { readFileSync } = await import("node:fs");
  return { WASM_HEX: readFileSync("build/debug.wasm", "hex") };
});

testKernelProperties();
