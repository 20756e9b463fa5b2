/** The class name of a typed array or a buffer. Unlike `instanceof`, it holds for one from another realm. */
export function kindOf(value: unknown): string | undefined {
  return (value as ArrayBuffer | undefined)?.[Symbol.toStringTag];
}
