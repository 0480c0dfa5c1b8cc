import { pipeline } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { CommandError } from '../../command-error.js';
import { textOf, type InspectedFile } from './inspect-file.js';
import type { Sheet, SheetRow } from './sheet.js';

const delimiters = [',', ';', '\t', '|'];
const maxRowBytes = 4 * 1024 * 1024;
const lineEnd = /\r\n|[\r\n]/g;

const lenient: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: maxRowBytes,
};

/** Says how much a row looks like a header. */
type Likeness = (cells: string[]) => number;

/** The one that brings out a header. Counting them would be misled by decimal commas and prose. */
function delimiterOf(opening: string, likeness: Likeness): string {
  const declared = /^"?sep=(.)"?\s/i.exec(opening)?.[1];
  if (declared) return declared;

  const scores = delimiters.map((delimiter) => {
    const rows = parseAll(opening, { ...lenient, delimiter, skip_records_with_error: true });
    return Math.max(0, ...rows.slice(0, 200).map(likeness));
  });
  return delimiters[scores.indexOf(Math.max(...scores))] ?? ',';
}

function linesIn(cells: string[]): number {
  return cells.reduce((lines, cell) => lines + (cell.match(lineEnd)?.length ?? 0), 1);
}

async function* rowsOf(file: InspectedFile, delimiter: string): AsyncGenerator<SheetRow> {
  // Lines are counted as rows are parsed, since an error discards those that wait to be read.
  let nextLine = 1;
  const numbered = (cells: string[]): SheetRow => {
    const line = nextLine;
    nextLine += linesIn(cells);
    return { line, cells };
  };
  const parser = parse<SheetRow, string[]>({ ...lenient, delimiter, on_record: numbered });
  try {
    // The parser is destroyed with any error, which its reader then throws.
    yield* pipeline(textOf(file), parser, () => undefined);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? 'the row is longer than the limit of 4 MiB; is a quote never closed?'
        : 'a quote is never closed, so the rows after it cannot be told apart.';
    throw new CommandError(`${file.path}, line ${nextLine}: ${cause}`);
  }
}

export function delimitedSheet(file: InspectedFile, likeness: Likeness): Sheet {
  const delimiter = delimiterOf(file.opening, likeness);
  return { rows: () => rowsOf(file, delimiter) };
}
