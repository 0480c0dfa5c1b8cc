import type { HistoryCounts, HistorySummary } from '@makegood/contracts';
import { CommandError, isForTheUser } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { connectToStack, type StackClient, type StackOptions } from '../stack-client.js';
import { asJsonLine, printable } from '../table.js';
import { BadRows } from './bad-rows.js';
import { BadRow } from './cells/row.js';
import { describeLayouts } from './layout.js';
import type { ReadOptions } from './options.js';
import { planImport, type PlannedTable } from './plan.js';
import { Progress } from './progress.js';
import { readRecords } from './read-records.js';
import type { PastRecord } from './records/past-record.js';
import { ticketWords, type TicketWords } from './records/ticket-words.js';
import { Remarks } from './remarks.js';
import { recordsTaken, sendRecords, type Destination } from './send-records.js';
import { counted, describeCounts, describeHistory } from './summary.js';
import { placeOf } from './tables.js';

export interface ImportOptions extends ReadOptions, StackOptions {
  dryRun?: boolean;
  json?: boolean;
  badRows?: string;
}

interface Run {
  words: TicketWords;
  progress: Progress;
  badRows: BadRows;
  counts: HistoryCounts;
}

/** A table's records. On the way it reports everything else that is found there. */
async function* recordsOf(planned: PlannedTable, run: Run): AsyncGenerator<PastRecord> {
  const { words, progress, badRows, counts } = run;
  const place = placeOf(planned.table);
  const allRows = counted(planned.rows, 'rows');
  progress.say(`${place}: ${allRows}`, ...describeLayouts(planned.layouts));

  const remarks = new Remarks();
  let currentLine = 0;
  const onRow = (rows: number, line: number): void => {
    currentLine = line;
    progress.update(() => `${place}: ${rows.toLocaleString('en')} of ${allRows}`);
  };
  for await (const finding of readRecords(planned, words, onRow)) {
    if (finding instanceof BadRow) badRows.add(planned.table, finding);
    else if ('remark' in finding) remarks.add(finding.remark, currentLine);
    else {
      counts[finding.kind] += 1;
      yield finding;
    }
  }
  progress.say(...remarks.describe());
}

async function* dryRunLines(
  tables: PlannedTable[],
  run: Run,
  json = false,
): AsyncGenerator<string> {
  for (const planned of tables) {
    for await (const { record } of recordsOf(planned, run)) if (json) yield asJsonLine(record);
  }
}

function asSentence(message: string): string {
  return /[.?]$/.test(message) ? message : `${message}.`;
}

async function send(stack: StackClient, tables: PlannedTable[], run: Run): Promise<void> {
  const to: Destination = {
    stack,
    onRetry: (cause) => run.progress.say(`${asSentence(cause)} Trying again.`),
  };
  for (const planned of tables) {
    const id = planned.progressId;
    const taken = await recordsTaken(to, id);
    if (taken > 0) {
      run.progress.say(`Resuming ${placeOf(planned.table)} after ${counted(taken, 'records')}.`);
    }
    await sendRecords(to, recordsOf(planned, run), { id, taken }).catch((error: unknown) => {
      if (!isForTheUser(error)) throw error;
      throw new CommandError(`${asSentence(error.message)} The same command resumes the import.`);
    });
  }
}

async function importFiles(
  files: string[],
  options: ImportOptions,
  progress: Progress,
): Promise<void> {
  const stack = options.dryRun ? undefined : connectToStack(options);
  const words = ticketWords(options);
  const { tables, notes } = await planImport(files, options, (place, rows) =>
    progress.update(() => `${place}: checked ${counted(rows, 'rows')}`),
  );
  progress.say(...notes);

  const badRows = new BadRows(options.badRows, files);
  const counts = { orders: 0, tickets: 0, refunds: 0, outcomes: 0 };
  const run = { words, progress, badRows, counts };
  try {
    await (stack ? send(stack, tables, run) : printLines(dryRunLines(tables, run, options.json)));
  } finally {
    progress.say(...badRows.finish());
  }
  if (badRows.count > 0) process.exitCode = 1;

  if (!stack) {
    const verdict = `Would import ${describeCounts(counts)}. Nothing was sent.`;
    return options.json ? progress.say(verdict) : printLines([`${verdict}\n`]);
  }
  const history = await stack.json<HistorySummary>('GET', '/v1/history');
  await printLines([
    options.json
      ? asJsonLine({ imported: counts, badRows: badRows.count, history })
      : `Imported ${describeCounts(counts)}.\n${describeHistory(history)}`,
  ]);
}

export async function runImport(files: string[], options: ImportOptions): Promise<void> {
  const progress = new Progress();
  try {
    await importFiles(files, options, progress);
  } catch (error) {
    progress.say();
    // Messages quote the file's headers and values.
    throw isForTheUser(error) ? new CommandError(printable(error.message)) : error;
  }
}
