const steering = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text from a shop or a provider must not move the cursor or reorder the line. */
export function printable(text: string): string {
  return text.replace(steering, '\uFFFD');
}

/** JSON leaves some of those characters as they are, so they are escaped here. */
export function asJsonLine(value: unknown): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(steering, escaped)}\n`;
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
