/** Remembers the result, and then lets go of `compute` and of all that it holds. */
export function once<Result>(compute: (() => Result) | undefined): () => Result {
  let result: Result;
  return () => {
    if (compute) result = compute();
    compute = undefined;
    return result;
  };
}
