import type { Agreement, Backtest, Changes } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { asTable } from '../table.js';
import { caseTable, describeRemedy, noCases, verdictWords } from './agreement-text.js';
import { describeShare, describeStanding, section, whole } from './figures.js';

function moreOrLess(amountMinor: number, currency: string): string {
  if (amountMinor === 0) return 'the same';
  return `${describeMoney(Math.abs(amountMinor), currency)} ${amountMinor > 0 ? 'more' : 'less'}`;
}

function describeChanges({ moves, costs, reviews }: Changes): string {
  return asTable([
    ...moves.map(({ from, to, cases }) => [
      from === to
        ? `${verdictWords[from]}, another amount`
        : `${verdictWords[from]} → ${verdictWords[to]}`,
      whole(cases),
    ]),
    [
      'Reviews',
      reviews === 0 ? 'the same' : `${whole(Math.abs(reviews))} ${reviews > 0 ? 'more' : 'fewer'}`,
    ],
    ...costs.flatMap(({ currency, automaticMinor, paidMinor }) => [
      ['Paid automatically', moreOrLess(automaticMinor, currency)],
      ['Paid in all', moreOrLess(paidMinor, currency)],
    ]),
  ]);
}

function sideBySide({ inForce, draft }: Backtest): string {
  const row = (name: string, cellOf: (side: Agreement) => string): string[] => [
    name,
    cellOf(inForce),
    cellOf(draft),
  ];
  const table = asTable([
    ['MEASURE', `PUBLICATION ${inForce.publication}`, 'DRAFT'],
    row('Automatic', ({ coverage }) => describeShare(coverage)),
    row('Agreement', ({ agreement }) => describeShare(agreement)),
    row('False approvals', ({ falseApprovals }) => describeShare(falseApprovals)),
    row('False denials', ({ falseDenials }) => describeShare(falseDenials)),
  ]);
  return `${table}\nThe draft's false approvals: ${describeStanding(draft.falseApprovals, draft.barPercent)}.\n`;
}

export function describeBacktest(backtest: Backtest, listLength: number): string {
  const { draft, changes } = backtest;
  if (draft.cases === 0) return noCases;
  const title = `${whole(changes.count)} of ${whole(draft.cases)} decisions would change`;
  const comparison = section('Against what people did', sideBySide(backtest));
  if (changes.count === 0) return `${title}.\n\n${comparison}`;

  const items = changes.items.slice(0, listLength);
  const table = caseTable(items, ['IN FORCE', 'DRAFT'], ({ before, after, currency }) =>
    [before, after].map((remedy) => describeRemedy(remedy, currency)),
  );
  return (
    section(title, describeChanges(changes)) +
    comparison +
    section(`The latest ${items.length} that change`, table)
  );
}
