import type { Problem } from 'basewright';

const PROBLEMS_SHOWN = 20;

/** Makes text from a file safe to print: it can neither move the cursor nor reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export const formatNumber = (value: number): string => value.toLocaleString('en-US');

export function count(value: number, noun: string): string {
  return `${formatNumber(value)} ${noun}${value === 1 ? '' : 's'}`;
}

/** Whether a world's clock is in Unix seconds, as that of an imported one is. */
export const isDate = (seconds: number): boolean => seconds > 1e9 && seconds * 1000 <= Date.now() + 864e5;

/** A Unix time as a day. */
export const formatDay = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(0, 10);

/** Lines of aligned columns, with numbers to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : printable(cell))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const isNumeric = widths.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const pad = (cell: string, column: number): string =>
    isNumeric[column] ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

/** A heading with its lines after a blank one, or nothing if there are no lines. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines] : [];
}

export function problemLines(problems: readonly Problem[]): string[] {
  const lines = problems.slice(0, PROBLEMS_SHOWN).map((problem) => `  - ${problem.message}`);
  const more = problems.length - lines.length;
  return more > 0 ? [...lines, `  - and ${formatNumber(more)} more; --json lists them all`] : lines;
}

/** Prints a command's result: the data with `--json`, otherwise the lines. */
export function print(options: { json?: boolean }, data: object, lines: () => readonly string[]): void {
  clearProgress();
  const asArray = (_key: string, value: unknown): unknown => (value instanceof Uint32Array ? [...value] : value);
  // JSON leaves some control characters as they are, and reads their escapes as the same text.
  const all = options.json ? JSON.stringify(data, asArray, 2).split('\n') : lines();
  process.stdout.write(`${all.map(printable).join('\n')}\n`);
}

/** Work shorter than this shows no progress in a log. */
const QUIET_MILLISECONDS = 2000;
let lastLogged = 0;
let progressShown = false;

/** Says what is going on, on standard error: in place on a terminal, and only now and then in a log. */
export function progress(step: string): void {
  if (process.stderr.isTTY) {
    process.stderr.write(`\r\x1b[K${printable(step).slice(0, (process.stderr.columns || 80) - 2)}…`);
    progressShown = true;
  } else if (performance.now() - lastLogged > QUIET_MILLISECONDS) {
    lastLogged = performance.now();
    process.stderr.write(`${printable(step)}…\n`);
  }
}

export function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}

/** A line on standard error, beside the command's result. */
export function notify(line: string): void {
  clearProgress();
  process.stderr.write(`${printable(line)}\n`);
}
