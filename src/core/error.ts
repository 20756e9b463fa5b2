/** What went wrong, for programs to switch on. The message gives the cause and the place. */
export type ErrorCode =
  | "invalid-grid"
  | "invalid-option"
  | "invalid-argument"
  | "invalid-map"
  | "limit-exceeded"
  | "missing-file"
  | "forbidden-reference"
  | "no-collision"
  | "wasm-unavailable"
  | "out-of-memory"
  | "world-locked"
  | "engine-failed"
  | "disposed"
  | "worker-failed"
  | "aborted";

/** The one error that tileweld throws. The caller's data and world are as they were before the call. */
export class TileweldError extends Error {
  override readonly name = "TileweldError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** A value as an error message shows it: short, and with strings quoted. */
export function describe(value: unknown): string {
  if (typeof value === "string") return asJson(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return typeof value === "bigint" ? `${value}n` : String(value);
}

/** Names as an error message lists them: each once, and quoted. */
export function listOf(names: readonly string[]): string {
  return [...new Set(names)].map(asJson).join(", ") || "none";
}

/** JSON that survives a terminal and a paste: characters that cannot be seen are written as escapes. */
export function asJson(value: unknown): string {
  const asEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/(?! )[\p{C}\p{Z}]/gu, (hidden) => hidden.split("").map(asEscape).join(""));
}
