import type { SuiteAnswer } from './suite-thread.js';

const maxNamed = 10;
const maxLength = 400;

/** The first few, each cut short, so that a refusal stays readable. */
export function firstOf(lines: string[]): string {
  const named = lines
    .slice(0, maxNamed)
    .map((line) => (line.length > maxLength ? `${line.slice(0, maxLength)}…` : line));
  const rest = lines.length > maxNamed ? [`and ${lines.length - maxNamed} more`] : [];
  return [...named, ...rest].join(' | ');
}

/** Undefined when the suite is green. */
export function objectionTo(
  number: number,
  { mistakes, scenarios, failed }: SuiteAnswer,
): string | undefined {
  if (mistakes !== null)
    return `The required suite cannot be run: ${firstOf(mistakes.split('\n'))}`;
  if (failed.length === 0) return undefined;
  const named = failed.map(
    ({ file, name, failures }) => `"${name}" in ${file}: ${failures.join('; ')}`,
  );
  return `Publication ${number} fails ${failed.length} of the suite's ${scenarios} scenarios: ${firstOf(named)}`;
}
