import { TileweldError } from "../core/error.ts";
import { choose } from "../core/options.ts";
import type { Backend } from "./backend.ts";
import { jsBackend } from "./js-backend.ts";
import { createWasmBackend } from "./wasm-backend.ts";

export interface BackendOptions {
  /** `"auto"`, the default, is WASM where it runs and JavaScript elsewhere. Both give the same bytes. */
  backend?: "auto" | "wasm" | "js";
}

export interface BackendInfo {
  wasm: boolean;
  /** Why WASM is not available. */
  reason?: string;
}

const BACKENDS = ["auto", "wasm", "js"] as const;

/** The thread's one WASM backend, or the reason that there is none. */
let wasm: Backend | string | undefined;

function loadWasm(): Backend | string {
  try {
    wasm ??= createWasmBackend();
  } catch (error) {
    wasm = String(error);
  }
  return wasm;
}

/** Tells whether `"auto"` runs on WASM in this thread, and if not, why. */
export function backendInfo(): BackendInfo {
  const backend = loadWasm();
  return typeof backend === "string" ? { wasm: false, reason: backend } : { wasm: true };
}

export function chooseBackend(options: BackendOptions | undefined): Backend {
  const name = choose(options?.backend, BACKENDS, "backend");
  if (name === "js") return jsBackend;
  const backend = loadWasm();
  if (typeof backend !== "string") return backend;
  if (name === "auto") return jsBackend;
  throw new TileweldError("wasm-unavailable", `backend "wasm" cannot run here (${backend}); use "auto" or "js"`);
}
