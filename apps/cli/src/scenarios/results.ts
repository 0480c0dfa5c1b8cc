// A run's results for a person, and for a CI server.
import type { ScenarioResult } from '@makegood/scenarios';
import { printable } from '../table.js';

export function hasPassed({ passes, runs }: ScenarioResult): boolean {
  return passes === runs;
}

function tallyOf({ passes, runs }: ScenarioResult): string {
  return runs > 1 ? ` (${passes} of ${runs} runs pass)` : '';
}

export function asText(result: ScenarioResult): string {
  const { file, name, failures, transcript } = result;
  const lines = hasPassed(result)
    ? [`ok    ${name}`]
    : [
        `FAIL  ${name}${tallyOf(result)}`,
        `      in ${file}`,
        ...failures.map((failure) => `      ${failure}`),
        ...transcript.map((line) => `        ${line}`),
      ];
  return lines.map((line) => `${printable(line)}\n`).join('');
}

export function summaryOf(results: ScenarioResult[], runs: number, against: string): string {
  const passed = results.filter(hasPassed).length;
  const times = runs > 1 ? ` all ${runs} times` : '';
  return `${printable(`${passed} of ${results.length} scenarios pass${times} under ${against}.`)}\n`;
}

/** XML 1.0 cannot hold control characters even as references, so those are replaced. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function totalsOf(results: ScenarioResult[]): string {
  const failures = results.filter((result) => !hasPassed(result)).length;
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  return `tests="${results.length}" failures="${failures}" errors="0" time="${seconds.toFixed(3)}"`;
}

function testCaseOf(result: ScenarioResult): string {
  const { file, name, seconds, failures, transcript } = result;
  const opening = `    <testcase classname="${escaped(file)}" name="${escaped(name)}" time="${seconds.toFixed(3)}"`;
  if (hasPassed(result)) return `${opening}/>`;
  const message = escaped(failures.join('; ') + tallyOf(result));
  const details = [...failures, '', ...transcript].map(escaped).join('\n');
  return `${opening}>\n      <failure message="${message}">${details}</failure>\n    </testcase>`;
}

export function asJunit(results: ScenarioResult[]): string {
  const suites = [...new Set(results.map(({ file }) => file))].flatMap((file) => {
    const ofFile = results.filter((result) => result.file === file);
    return [
      `  <testsuite name="${escaped(file)}" ${totalsOf(ofFile)}>`,
      ...ofFile.map(testCaseOf),
      '  </testsuite>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="makegood" ${totalsOf(results)}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}
