import { pipeline } from 'node:stream';
import { parse, type CsvError, type Options } from 'csv-parse';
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
  skip_records_with_error: true,
  max_record_size: maxRowBytes,
};

/** Says how much a row looks like a header. */
type Likeness = (cells: string[]) => number;

/** The one that brings out a header. Counting them would be misled by decimal commas and prose. */
function delimiterOf(opening: string, likeness: Likeness): string {
  const declared = /^"?sep=(.)"?\s/i.exec(opening)?.[1];
  if (declared) return declared;

  const scores = delimiters.map((delimiter) => {
    const rows = parseAll(opening, { ...lenient, delimiter });
    return Math.max(0, ...rows.slice(0, 200).map(likeness));
  });
  return delimiters[scores.indexOf(Math.max(...scores))] ?? ',';
}

function linesIn(cells: string[]): number {
  return cells.reduce((lines, cell) => lines + (cell.match(lineEnd)?.length ?? 0), 1);
}

function causeOf({ code }: CsvError): string {
  return code === 'CSV_MAX_RECORD_SIZE'
    ? 'the row is longer than the limit of 4 MiB; is a quote never closed?'
    : 'a quote is never closed, so the rows after it cannot be told apart.';
}

async function* rowsOf(file: InspectedFile, delimiter: string): AsyncGenerator<SheetRow> {
  const parser = parse({ ...lenient, delimiter });
  // An error queues behind the rows before it, so that its line is known.
  parser.on('skip', (error) => parser.push(error));
  // A failure to read destroys the parser, and its reader then throws it.
  const parsed: AsyncIterable<string[] | CsvError> = pipeline(
    textOf(file),
    parser,
    () => undefined,
  );

  let line = 1;
  for await (const cells of parsed) {
    if (!Array.isArray(cells))
      throw new CommandError(`${file.path}, line ${line}: ${causeOf(cells)}`);
    yield { line, cells };
    line += linesIn(cells);
  }
}

export function delimitedSheet(file: InspectedFile, likeness: Likeness): Sheet {
  const delimiter = delimiterOf(file.opening, likeness);
  return { delimiter, rows: () => rowsOf(file, delimiter) };
}
