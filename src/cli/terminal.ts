// All that the command says. Names from a map cannot send control codes to the terminal.

let isProgressShown = false;

/** One line that the next message replaces. Only a terminal gets it. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return;
  // A line that wrapped could not be erased.
  stderr.write(`\r\x1b[K${printable(text).slice(0, (stderr.columns || 80) - 1)}`);
  isProgressShown = true;
}

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write("\r\x1b[K");
  isProgressShown = false;
}

export function printLines(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  clearProgress();
  stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** Prints a message or an error, after the name of its `file` unless it starts with that. */
export function printError(error: unknown, file?: string): void {
  const message = (error instanceof Error ? error.message : String(error)).replaceAll("\n", " ");
  const isNamed = file === undefined || message.startsWith(file) || message.startsWith(`cannot read ${file}:`);
  printLines(process.stderr, [`tileweld: ${isNamed ? "" : `${file}: `}${message}`]);
}

function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\ufffd");
}
