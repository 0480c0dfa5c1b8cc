import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { CommandError } from '../command-error.js';
import { currencyNamedBy } from './cells/currencies.js';
import type { Conventions } from './cells/row.js';
import { offsetsIn } from './cells/time-zone.js';
import { keyOf } from './cells/words.js';
import { mappingsFrom, type Mappings } from './headers.js';
import type { ReadOptions } from './options.js';
import { Survey, type SurveyedTable } from './survey.js';
import { openTables, placeOf } from './tables.js';

export interface PlannedTable extends SurveyedTable {
  conventions: Conventions;
  /** The same for as long as the table would yield the same records in the same order. */
  progressId: string;
}

export interface Plan {
  tables: PlannedTable[];
  /** What was assumed or passed over. */
  notes: string[];
}

function currencyFrom(given?: string): string | undefined {
  const code = given && currencyNamedBy(given);
  if (given === undefined || code) return code;
  throw new CommandError('--currency must be an ISO 4217 code, such as USD.');
}

function progressIdOf(sha256: string, sheet: string | undefined, options: ReadOptions): string {
  const { as, column, dates, decimal, currency, timeZone } = options;
  // One that was trained again may take other tickets for refund requests.
  const classifier = options.classifier && readFileSync(options.classifier, 'utf8');
  const classifying = [options.orderPrefix, options.orderPattern, classifier];
  const parts = [sha256, sheet, as, column, dates, decimal, currency, timeZone, ...classifying];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** A misspelt header would otherwise leave its column ignored. */
function checkMappingsWereUsed(mappings: Mappings, tables: PlannedTable[]): void {
  const layouts = tables.flatMap((table) => [...table.layouts]);
  const seen = new Set(layouts.flatMap(({ headers }) => headers.map(({ text }) => keyOf(text))));
  for (const [key, { header }] of mappings) {
    if (seen.has(key) || layouts.length === 0) continue;
    throw new CommandError(`--column names the header "${header}", which no table has.`);
  }
}

/** Makes the first pass over every file. It throws for whatever must stop the whole import. */
export async function planImport(
  paths: string[],
  options: ReadOptions,
  onRow: (place: string, rows: number) => void = () => undefined,
): Promise<Plan> {
  const mappings = mappingsFrom(options.column);
  const currency = currencyFrom(options.currency);
  const offsetAt = offsetsIn(options.timeZone ?? 'UTC');
  const plan: Plan = { tables: [], notes: [] };
  const note = (text: string): void => void plan.notes.push(text);

  for (const path of paths) {
    const { sha256, from1904, tables, notes } = await openTables(path, options, mappings);
    plan.notes.push(...notes);

    const survey = new Survey();
    const surveyed: SurveyedTable[] = [];
    for (const table of tables) {
      const place = placeOf(table);
      surveyed.push(await survey.read(table, (rows) => onRow(place, rows)));
    }
    const conventions = { ...survey.settle(options, note), currency, offsetAt, from1904 };
    if (survey.hasLocalTimes && options.timeZone === undefined) {
      note(`${path}: times without an offset are taken as UTC; --time-zone changes that.`);
    }
    for (const found of surveyed) {
      const progressId = progressIdOf(sha256, found.table.sheet, options);
      plan.tables.push({ ...found, conventions, progressId });
    }
  }
  checkMappingsWereUsed(mappings, plan.tables);
  return plan;
}
