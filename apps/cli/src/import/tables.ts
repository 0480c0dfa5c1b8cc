// Brings every format to one shape: tables of rows, each row with the layout that reads it.
import { CommandError } from '../command-error.js';
import { readJsonLines } from '../json-lines.js';
import { delimitedSheet } from './files/delimited.js';
import { inspectFile } from './files/inspect-file.js';
import { isFilled, type Sheet, type SheetRow } from './files/sheet.js';
import { readHeader, type Header, type Mappings } from './headers.js';
import { countKnown, layoutOf, type Layout } from './layout.js';
import type { Kind, ReadOptions } from './options.js';
import { rowFaults } from './row-faults.js';

export interface TableRow {
  line: number;
  layout: Layout;
  cells: unknown[];
  /** Set when the cells cannot be trusted to be in their columns. */
  fault?: string;
}

export type Entry =
  | TableRow
  | { line: number; nestedOrder: object }
  | { line: number; fault: string }
  | { line: number; remark: string };

export interface Table {
  file: string;
  sheet?: string;
  entries(): AsyncIterable<Entry>;
}

export interface TableFile {
  sha256: string;
  from1904: boolean;
  tables: Table[];
  /** What was passed over. */
  notes: string[];
}

/** Of rows that hold something. */
const maxTitleRows = 30;
const maxJsonLayouts = 1000;

export function placeOf({ file, sheet }: Pick<Table, 'file' | 'sheet'>, line?: number): string {
  return [file, sheet && `sheet ${sheet}`, line && `line ${line}`].filter(Boolean).join(', ');
}

function headersIn(cells: SheetRow['cells'], mappings: Mappings): Header[] {
  return Array.from(cells, (cell) => readHeader(String(cell ?? ''), mappings));
}

async function openingRowsOf(sheet: Sheet): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  for await (const row of sheet.rows()) {
    if (row.cells.some(isFilled)) rows.push(row);
    if (rows.length > maxTitleRows) break;
  }
  return rows;
}

/**
 * The first row that makes a table. What is above it is a title, so a better header further down
 * must not win. Failing that, it is the row that comes closest, whose fault can then be told.
 */
function findHeader(
  rows: SheetRow[],
  mappings: Mappings,
  forced?: Kind,
): { row: SheetRow; layout: Layout } | undefined {
  let best: { row: SheetRow; layout: Layout; known: number } | undefined;
  for (const row of rows) {
    const layout = layoutOf(headersIn(row.cells, mappings), forced);
    const known = countKnown(layout.headers);
    if (!layout.fault && known >= (best?.known ?? 0)) return { row, layout };
    const isWider = row.cells.length > (best?.row.cells.length ?? 0);
    if (!best || known > best.known || (best.known === 0 && isWider)) best = { row, layout, known };
  }
  return best;
}

/** Its first cell says so, and it has neither the date nor the outcome that a record would have. */
function isTotalsRow({ columns }: Layout, cells: SheetRow['cells']): boolean {
  const at = cells.findIndex(isFilled);
  if (!/^(?:(?:grand |sub)?totals?|sum|summe|gesamt):?$/i.test(String(cells[at]).trim()))
    return false;
  return [...columns].every(([field, { index, type }]) =>
    index === at
      ? field !== 'category' && field !== 'sku'
      : !isFilled(cells[index]) || (type !== 'time' && field !== 'outcome'),
  );
}

async function* sheetEntries(
  sheet: Sheet,
  headerLine: number,
  layout: Layout,
  faultIn: (row: SheetRow) => string | undefined,
): AsyncGenerator<Entry> {
  const isHeader = (cells: SheetRow['cells']): boolean =>
    layout.headers.every(({ text }, at) => String(cells[at] ?? '').trim() === text);
  for await (const row of sheet.rows()) {
    const { line, cells } = row;
    // Exports that were joined, or printed by the page, repeat their header.
    if (line <= headerLine || !cells.some(isFilled) || isHeader(cells)) continue;
    if (isTotalsRow(layout, cells)) yield { line, remark: 'Passed over as a row of totals' };
    else yield { line, layout, cells, fault: faultIn(row) };
  }
}

function isNestedOrder(value: object): boolean {
  const hasLines = 'lines' in value && Array.isArray(value.lines);
  return hasLines && ('payments' in value || 'placedAt' in value);
}

/** A line's keys are its header, so one file may hold records of every kind. */
function jsonEntries(path: string, mappings: Mappings, forced?: Kind): Table['entries'] {
  const layouts = new Map<string, Layout>();
  function layoutFor(keys: string[]): Layout {
    const signature = JSON.stringify(keys);
    const layout = layouts.get(signature) ?? layoutOf(headersIn(keys, mappings), forced);
    if (layouts.size < maxJsonLayouts) layouts.set(signature, layout);
    return layout;
  }

  return async function* () {
    for await (const read of readJsonLines(path)) {
      const { line } = read;
      if ('error' in read) yield { line, fault: read.error };
      else if (typeof read.value !== 'object' || !read.value || Array.isArray(read.value)) {
        yield { line, fault: 'it is not a JSON object' };
      } else if (isNestedOrder(read.value)) yield { line, nestedOrder: read.value };
      else {
        const layout = layoutFor(Object.keys(read.value));
        yield { line, layout, cells: Object.values(read.value), fault: layout.fault };
      }
    }
  };
}

function chosenSheets(path: string, sheets: Sheet[], wanted?: string): Sheet[] {
  if (wanted === undefined) return sheets;
  const chosen = sheets.filter(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
  if (chosen.length > 0) return chosen;
  const names = sheets.map(({ name }) => name).join(', ');
  throw new CommandError(`${path} has no sheet "${wanted}", only ${names}.`);
}

export async function openTables(
  path: string,
  options: ReadOptions,
  mappings: Mappings,
): Promise<TableFile> {
  const file = await inspectFile(path);
  const opened: TableFile = { sha256: file.sha256, from1904: false, tables: [], notes: [] };
  if (file.format === 'json-lines') {
    return {
      ...opened,
      tables: [{ file: path, entries: jsonEntries(path, mappings, options.as) }],
    };
  }

  let sheets: Sheet[];
  if (file.format === 'workbook') {
    const workbook = await (await import('./files/workbook.js')).openWorkbook(path);
    sheets = chosenSheets(path, workbook.sheets, options.sheet);
    opened.from1904 = workbook.from1904;
  } else {
    const likeness = (cells: string[]): number => countKnown(headersIn(cells, mappings));
    sheets = [delimitedSheet(file, likeness)];
  }

  for (const sheet of sheets) {
    const opening = await openingRowsOf(sheet);
    const found = findHeader(opening, mappings, options.as);
    if (!found) continue;
    const { row: header, layout } = found;
    const place = { file: path, sheet: sheet.name };
    if (!layout.fault) {
      const below = opening.filter(({ line }) => line > header.line);
      const faultIn = rowFaults(sheet, layout, below);
      const entries: Table['entries'] = () => sheetEntries(sheet, header.line, layout, faultIn);
      opened.tables.push({ ...place, entries });
      if (header !== opening[0]) {
        opened.notes.push(
          `${placeOf(place, header.line)}: the header; what is above it is passed over.`,
        );
      }
    } else if (sheets.length > 1 && countKnown(layout.headers) < 2) {
      opened.notes.push(`${placeOf(place)}: passed over, since it has no known header.`);
    } else {
      const orLeaveIt = sheets.length > 1 ? ' To read one sheet only, give --sheet.' : '';
      throw new CommandError(`${placeOf(place, header.line)}: ${layout.fault}.${orLeaveIt}`);
    }
  }
  if (opened.tables.length === 0) {
    throw new CommandError(`${path} has no header that is known; name its columns with --column.`);
  }
  return opened;
}
