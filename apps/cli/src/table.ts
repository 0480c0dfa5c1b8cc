/** Text from a shop or a provider must not move the cursor or reorder the line. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '\uFFFD');
}

/** Rows in aligned columns, for a terminal. */
export function asTable(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => printable(cell) || '-'));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const aligned = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return cells.map((row) => `${aligned(row).trimEnd()}\n`).join('');
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function csvCell(cell: string): string {
  const text = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell;
  // Some locales split at a semicolon or a tab, which would start a new cell.
  const inert = text.replace(/([;\t]["\s]*)(?=[=+\-@])/g, "$1'");
  return /[",;\s]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Rows as RFC 4180 has them. */
export function asCsv(rows: string[][]): string {
  return rows.map((row) => `${row.map(csvCell).join(',')}\r\n`).join('');
}
