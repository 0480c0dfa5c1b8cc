import type { BundleOpening } from '@makegood/contracts';
import type { Gap, Listing, Repeat, Trust, Verdict } from '@makegood/trail';
import { printable } from '../table.js';

const mostShown = 10;

export function isWhole(verdict: Verdict): boolean {
  return !verdict.fault && verdict.numbering.missing.count === 0;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function scopeInWords({ shopId, scope: { caseId, from, to } }: BundleOpening): string {
  if (caseId) return `The trail of case ${caseId} in ${shopId}`;
  return `The trail of ${shopId}${from ? ` from ${from}` : ''}${to ? ` until ${to}` : ''}`;
}

function listed(heading: string, { count, some }: Listing<Gap | Repeat>): string[] {
  if (count === 0) return [];
  const lines = some.slice(0, mostShown).map((item) => {
    const { source, subject, first, last } = item;
    const numbers = first === last ? `event ${first}` : `events ${first} to ${last}`;
    const shown = 'shownBy' in item ? `, as record ${item.shownBy} shows` : '';
    return `  ${numbers} of ${source.replace('/makegood/', '')} on ${subject}${shown}`;
  });
  return [heading, ...lines, ...(count > mostShown ? [`  and ${count - mostShown} more`] : [])];
}

function trustInWords({ scope }: BundleOpening, signedWith: string, trust: Trust): string[] {
  const lines =
    trust.pinnedKeys.length > 0
      ? [`It is signed with the key that you pinned, ${signedWith}.`]
      : [
          `No key was pinned, so the key that came with the trail was taken on trust: ${signedWith}`,
          'Anyone can sign with a key of their own. Give --public-key to be sure that it was audit.',
        ];
  for (const { position, time } of trust.saved) {
    lines.push(`It agrees with your checkpoint of ${time}, at record ${position}.`);
  }
  if (trust.saved.length === 0 && !(scope.caseId ?? scope.from ?? scope.to)) {
    lines.push('A cut tail shows only against a checkpoint that you saved: give --checkpoint.');
  }
  return lines;
}

function linesOf(verdict: Verdict, trust: Trust): string[] {
  const { opening } = verdict;
  const trail = scopeInWords(opening);
  if (verdict.fault) return [`${trail} does NOT verify.`, verdict.fault.message];

  const { records, checkpoints, numbering, signedWith } = verdict;
  const size = `${counted(records, 'record')} and ${counted(checkpoints, 'checkpoint')}`;
  return [
    `${trail} is ${isWhole(verdict) ? 'whole' : 'NOT whole'}: ${size}, as of ${opening.time}.`,
    ...listed('No record was tampered with, but these never reached the trail:', numbering.missing),
    ...listed('These may still be on their way:', numbering.awaited),
    ...listed('These numbers were used twice, as after a restore:', numbering.repeated),
    ...trustInWords(opening, signedWith, trust),
  ];
}

export function verdictText(verdict: Verdict, trust: Trust): string {
  return linesOf(verdict, trust)
    .map((line) => `${printable(line)}\n`)
    .join('');
}

export function verdictJson(verdict: Verdict, { pinnedKeys }: Trust): object {
  const { opening, records, checkpoints, fault } = verdict;
  const { shopId, scope, time } = opening;
  const read = { whole: isWhole(verdict), shopId, scope, time, records, checkpoints };
  if (fault) {
    const { kind, position, message } = fault;
    return { ...read, fault: { kind, position, message } };
  }
  const { signedWith, numbering } = verdict;
  return { ...read, fault, signedWith, pinned: pinnedKeys.length > 0, ...numbering };
}
