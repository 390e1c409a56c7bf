/** CSV in which text stays text. */

export type Cell = string | number;

/** What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_READ_AS_TEXT = /^(?:[\t\r\n']|\s*(?:[=+\-@＝＋－＠]|[\d.,][\d\s.,:/%eE+-]*$|(?:true|false)\s*$))/i;

function field(cell: Cell): string {
  if (typeof cell === 'number') return String(cell);
  const text = NOT_READ_AS_TEXT.test(cell) ? `'${cell}` : cell;
  // Some spreadsheets split at semicolons and tabs too.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const toCsv = (rows: Cell[][]): string => rows.map((row) => `${row.map(field).join(',')}\r\n`).join('');

export const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
