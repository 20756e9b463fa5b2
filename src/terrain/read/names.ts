// Compares names as people type them.

import type { Names } from "../rules.ts";
import type { Properties, PropertyValue } from "../tile-map.ts";

export type NameTest = (name: string) => boolean;

/** Words that add nothing to a name: "Collision Layer 2" and "isSolid" are like "collision" and "solid". */
const FILLER =
  "is|has|layer|capa|camada|calque|ebene|de|tiles?|objects?|map|int ?grid|values|box(?:es)?|shapes?|\\d{1,9}";
const MAX_REMEMBERED = 4096;

const knownWords = new Map<string, string>();
const knownTests = new WeakMap<object, NameTest>();

/** "nez:isOneWay_2" is "nez is one way 2", and "Física" is "fisica". */
export function wordsOf(name: string): string {
  let words = knownWords.get(name);
  if (words === undefined) {
    words = name
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[a-z](?=[A-Z\d])|[A-Z](?=[A-Z][a-z]|\d)|\d(?=[a-zA-Z])/g, "$& ")
      .toLowerCase()
      .replace(/[^a-z\d\xa1-\uffff]+/g, " ")
      .trim();
    if (knownWords.size === MAX_REMEMBERED) knownWords.clear();
    knownWords.set(name, words);
  }
  return words;
}

/** Equal for "oneWay", "One-Way" and "one_way". A name that is all punctuation stays as it is. */
export function fold(name: string): string {
  return wordsOf(name).replaceAll(" ", "") || name;
}

/** The test is built when it first meets a name, since most are never needed. */
export function testOf(names: Names): NameTest {
  let test: NameTest | undefined;
  return (name) => {
    if (name === "") return false;
    test ??= isPlain(names) ? plainTest([names].flat()) : (knownTests.get(names) ?? wordTest(names));
    return test(name);
  };
}

function plainTest(names: readonly string[]): NameTest {
  const folded = new Set(names.map(fold));
  return (name) => folded.has(fold(name));
}

function wordTest(names: Exclude<Names, string | readonly string[]>): NameTest {
  const { like, word } = names;
  const whole = like && new RegExp(`^(?:(?:${FILLER}) ?)?${anyOf(like)}(?: ?(?:${FILLER})){0,3}$`);
  // "Below Player" holds no player, and "No Collision" no collision.
  const part =
    word && new RegExp(`(?<!\\b(?:not?|non|above|below|over|under|behind) )(?<![^ ])${anyOf(word)}(?:layer)?(?: |$)`);
  // An engine's prefix, as in "nez:isSlope", is no part of the whole name.
  const test: NameTest = (name) =>
    !!(whole?.test(wordsOf(name.slice(name.lastIndexOf(":") + 1))) || part?.test(wordsOf(name)));
  knownTests.set(names, test);
  return test;
}

export function isPlain(names: Names): names is string | readonly string[] {
  return typeof names === "string" || Array.isArray(names);
}

function anyOf(words: readonly string[]): string {
  const patterns = words.map((word) => {
    // Folding is slow beside this test, and most words need none.
    if (/^[a-z]+$/.test(word)) return word;
    return wordsOf(word).replaceAll(" ", " ?") + (word.endsWith("*") ? "[a-z]*" : "");
  });
  return `(?:${patterns.join("|")})(?:e?s)?`;
}

/** The first property whose name passes. */
export function findProperty(properties: Properties, test: NameTest): PropertyValue | undefined {
  for (const name in properties) if (test(name)) return properties[name];
  return undefined;
}

/** Old maps store every property as a string. */
export function asBoolean(value: PropertyValue | undefined): boolean | undefined {
  if (value === undefined || typeof value === "object") return undefined;
  const text = String(value).trim();
  if (/^(true|yes|1)$/i.test(text)) return true;
  return /^(false|no|0)$/i.test(text) ? false : undefined;
}

/** Ends a message about a name that matched nothing, with the known name that is nearest in spelling. */
export function didYouMean(name: string, known: Iterable<string>): string {
  let best = "";
  let least = Math.max(2, name.length / 3 + 1);
  for (const other of known) {
    const distance = Math.abs(other.length - name.length) > least ? least : editDistance(fold(name), fold(other));
    if (distance < least && other !== name) [best, least] = [other, distance];
  }
  return best && `; did you mean ${JSON.stringify(best)}?`;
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
