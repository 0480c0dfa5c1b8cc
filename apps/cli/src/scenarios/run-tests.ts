import { parseSuite, runScenario, type ScenarioResult } from '@makegood/scenarios';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { asJsonLine } from '../table.js';
import { candidateFor, type CandidateOptions } from './candidate.js';
import { asJunit, asText, hasPassed, summaryOf } from './results.js';
import { readSuite } from './suite-files.js';
import { writeOutput } from './write-file.js';

export interface TestOptions extends CandidateOptions {
  repeat: number;
  /** True for standard output. */
  junit?: string | true;
  json?: boolean;
}

/** Whether every scenario passed every time. */
export async function runTests(place: string, options: TestOptions): Promise<boolean> {
  const { repeat, junit, json } = options;
  if (json && junit === true) throw new CommandError('With --json, --junit needs a file.');
  const scenarios = parseSuite(readSuite(place));
  const { candidate, description } = await candidateFor(options);
  const isForAPerson = !json && junit !== true;

  const results: ScenarioResult[] = [];
  for (const scenario of scenarios) {
    const result = await runScenario(scenario, candidate, repeat);
    results.push(result);
    if (isForAPerson) console.log(asText(result).trimEnd());
  }

  const passed = results.filter(hasPassed).length;
  const totals = { against: description, scenarios: results.length, passed, repeat };
  if (typeof junit === 'string') writeOutput(junit, asJunit(results), { mayReplace: true });
  if (json) await printLines([asJsonLine({ ...totals, results })]);
  else
    await printLines([junit === true ? asJunit(results) : summaryOf(results, repeat, description)]);
  return passed === results.length;
}
