// Finds rows of a text file whose cells are not where they seem, for want of a quote.
import { isFilled, type Sheet, type SheetRow } from './files/sheet.js';
import type { Layout } from './layout.js';

/** As in `12,50` or `1,234.50`, cut at the comma. */
function hasCutAmount({ columns }: Layout, { cells }: SheetRow): boolean {
  return [...columns.values()].some(
    ({ type, index }) =>
      type === 'money' && /^[^,]*\d,\d+(?:\.\d+)?\D*$/.test(cells.slice(index, index + 2).join()),
  );
}

/** The parser leaves a cell its opening quote when another row's quote ends it. */
function swallowedLines({ cells }: SheetRow, delimiter: string, width: number): number {
  const runaway = cells.find((cell) => typeof cell === 'string' && cell.startsWith('"'));
  const lines = String(runaway ?? '')
    .split(/\r\n|[\r\n]/)
    .slice(1);
  const cellsBefore = cells.indexOf(runaway);
  const isRow = (line: string): boolean =>
    line.split(delimiter).length >= Math.min(width, Math.max(2, cellsBefore + 1));
  return lines.length > 0 && lines.every((line) => line === '' || isRow(line)) ? lines.length : 0;
}

/** `firstRows` show whether rows end in a separator that the header lacks. */
export function rowFaults(
  { delimiter }: Sheet,
  layout: Layout,
  firstRows: SheetRow[],
): (row: SheetRow) => string | undefined {
  // A workbook's cells keep their columns, so a note beside the table harms nothing.
  if (delimiter === undefined) return () => undefined;
  const width = layout.headers.length;
  const widths = firstRows.map(({ cells }) => cells.length).filter((length) => length >= width);
  const usualWidth = widths.length > 0 ? Math.min(...widths) : width;

  return (row) => {
    const { line, cells } = row;
    const swallowed = swallowedLines(row, delimiter, width);
    if (swallowed > 0) {
      return `a quote is not closed, so lines ${line} to ${line + swallowed} run together`;
    }
    // The cell that is pushed out may be a blank one.
    const isShifted =
      cells.slice(width).some(isFilled) ||
      (delimiter === ',' && cells.length > usualWidth && hasCutAmount(layout, row));
    return isShifted
      ? `it has ${cells.length} cells and the header has ${width}; quote a cell that holds the separator`
      : undefined;
  };
}
