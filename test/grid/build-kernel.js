/** Vitest's global setup: src/ imports the compiled kernel. */
export async function setup() {
  await import("../../scripts/build-wasm.js");
}
