const blanks = /^(?:|-|—|n\/a|null|nan|\\N)$/i;

/**
 * Undefined when blank. Exporters wrap a cell as `="007"` or `'007` to keep it from Excel, and a
 * quoted cell keeps its quotes when a space follows it.
 */
export function valueOf(cell: unknown): string | number | object | undefined {
  if (cell === undefined || cell === null) return undefined;
  if (typeof cell === 'number' || typeof cell === 'object') return cell;
  const text = (typeof cell === 'string' ? cell : JSON.stringify(cell))
    .replaceAll('\0', '')
    .replace(/[\u200b\u200e\u200f\ufeff]/g, '')
    .trim()
    .replace(/^=?"(.*)"$|^'(?=[-+\d])/, '$1');
  return blanks.test(text) ? undefined : text;
}

/** East Asian keyboards type full-width digits. NFKC on all of it would turn "12²" into 122. */
export function withAsciiForms(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
}

/** A data frame writes 1001 as 1001.0 once its column has a blank. */
export function idOf(value: string | number): string {
  return String(value).replace(/^(#?\d+)\.0$/, '$1');
}

const maxQuoted = 60;

export function quoted(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `"${text.length > maxQuoted ? `${text.slice(0, maxQuoted)}…` : text}"`;
}
