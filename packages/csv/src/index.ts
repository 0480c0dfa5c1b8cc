/** Text, nothing, or a number as exact decimal text such as `-10.50`. */
export type Cell = string | null | { decimal: string };

/** Spreadsheets in much of Europe split at semicolons, and read a comma as the decimal sign. */
export type Separator = 'comma' | 'semicolon';

/** Without it, Excel does not read a file as UTF-8. */
export const byteOrderMark = '\uFEFF';

const startsLikeFormula = /^(["\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]|[\t\r\n])/u;

/** A spreadsheet that expects another separator ignores the quotes, and starts a cell at these. */
const formulaAfterBreak: Record<Separator, RegExp> = {
  comma: /([;\t\r\n]["\s]*)(?=[=+\-@＝＋－＠])/g,
  semicolon: /([,;\t\r\n]["\s]*)(?=[=+\-@＝＋－＠])/g,
};

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function textCell(text: string, separator: Separator): string {
  const marked = startsLikeFormula.test(text) ? `'${text}` : text;
  const inert = marked.replace(formulaAfterBreak[separator], "$1'");
  return /[",;\s]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function written(cell: Cell, separator: Separator): string {
  if (cell === null) return '';
  if (typeof cell === 'string') return textCell(cell, separator);
  if (!/^-?\d+(\.\d+)?$/.test(cell.decimal)) throw new RangeError('A number must be a decimal.');
  return separator === 'comma' ? cell.decimal : cell.decimal.replace('.', ',');
}

/** Rows as RFC 4180 has them. */
export function asCsv(rows: Cell[][], separator: Separator = 'comma'): string {
  const between = separator === 'comma' ? ',' : ';';
  return rows
    .map((row) => `${row.map((cell) => written(cell, separator)).join(between)}\r\n`)
    .join('');
}
