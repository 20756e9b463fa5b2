// Finds the name that a misspelt one was meant to be.

import { asJson } from "../core/error.ts";
import { fold } from "./names.ts";

/** Ends a message about a name that matched nothing, with the known name that is nearest in spelling. */
export function didYouMean(name: string, known: Iterable<string>): string {
  let best = "";
  let least = Math.max(2, name.length / 3 + 1);
  for (const other of known) {
    const distance = Math.abs(other.length - name.length) > least ? least : editDistance(fold(name), fold(other));
    if (distance < least && other !== name) [best, least] = [other, distance];
  }
  return best && `; did you mean ${asJson(best)}?`;
}

/** Levenshtein's, except that two swapped letters count as one change. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : i + j;
      row[j] = Math.min(
        row[j - 1] + 1,
        rows[i - 1][j] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        swapped,
      );
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
