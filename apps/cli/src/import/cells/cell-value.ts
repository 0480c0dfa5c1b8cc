const blanks = /^(?:|-|—|n\/a|null|nan|\\N)$/i;

/**
 * Undefined when blank. Exporters wrap a cell as `="007"` or `'007` to keep it from Excel, and a
 * quoted cell keeps its quotes when a space follows it.
 */
export function valueOf(cell: unknown): string | number | object | undefined {
  if (cell === undefined || cell === null) return undefined;
  if (typeof cell === 'number' || typeof cell === 'object') return cell;
  const text = (typeof cell === 'string' ? cell : JSON.stringify(cell))
    .replace(/[\u200b\u200e\u200f\ufeff]/g, '')
    .trim()
    .replace(/^=?"(.*)"$|^'(?=[-+\d])/, '$1');
  return blanks.test(text) ? undefined : text;
}

const maxQuoted = 60;

export function quoted(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `"${text.length > maxQuoted ? `${text.slice(0, maxQuoted)}…` : text}"`;
}
