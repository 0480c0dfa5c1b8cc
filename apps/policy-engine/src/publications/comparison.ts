import type { Comparison, PublicationContent } from '@makegood/contracts';
import { structuredPatch } from 'diff';

/** The search for the shortest diff takes the square of this. */
const maxChangedLines = 2000;

function textsOf({
  policy,
  replies,
  templates,
  model,
  prompts,
  knowledge,
}: PublicationContent): Map<string, string> {
  const wordings = Object.entries(templates).map(([name, text]) => `${name}: ${text}`);
  const pins = knowledge.map(({ document, version }) => `${document}, version ${version}`);
  return new Map([
    ['policy', policy],
    ['replies', replies],
    ['model', model ?? ''],
    ['prompts.classify', prompts.classify],
    ['prompts.frame', prompts.frame],
    ['prompts.investigate', prompts.investigate],
    ['knowledge', pins.sort().join('\n')],
    ['templates', wordings.sort().join('\n')],
  ]);
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function diffOf(from: string, to: string): string[] {
  const [before, after] = [linesOf(from), linesOf(to)];
  const joined = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
  const patch = structuredPatch('', '', joined(before), joined(after), '', '', {
    context: 3,
    maxEditLength: maxChangedLines,
  });
  if (!patch) return [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}

export function compareContents(
  from: PublicationContent,
  to: PublicationContent,
): Comparison['parts'] {
  const before = textsOf(from);
  return [...textsOf(to)]
    .map(([part, text]) => ({ part, lines: diffOf(before.get(part) ?? '', text) }))
    .filter(({ lines }) => lines.length > 0);
}
