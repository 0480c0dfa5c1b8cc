import {
  verdicts,
  type AgreementReport,
  type Disagreement,
  type LimitCurve,
  type ListedCase,
  type Pattern,
} from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { stringify } from 'yaml';
import { asTable, printable } from '../table.js';
import { bar, describeFalseApprovals, describeShare, rateOf, section, whole } from './figures.js';

export const verdictWords = { auto_approve: 'automatic', review: 'review', deny: 'denied' };
const standingWords = {
  under_bar: 'under the bar',
  over_bar: 'over the bar',
  not_enough_cases: 'not enough cases yet',
};
const curvesShown = 3;

function headline(report: AgreementReport): string {
  const { coverage, agreement, falseApprovals, falseDenials, overpaid, tooRecent } = report;
  const rows = [
    ['Automatic', describeShare(coverage)],
    ['Agreement', describeShare(agreement)],
    ['False approvals', describeFalseApprovals(falseApprovals, report.barPercent)],
    ['False denials', describeShare(falseDenials)],
    ...overpaid.map(({ amountMinor, currency }) => [
      'Overpaid',
      describeMoney(amountMinor, currency),
    ]),
  ];
  if (tooRecent > 0) rows.push(['Too recent to count', whole(tooRecent)]);
  return asTable(rows);
}

function verdictChart(report: AgreementReport): string {
  const rows = verdicts.map((verdict) => {
    const { cases, approved, denied } = report.verdicts[verdict];
    const counts = [cases, approved, denied, cases - approved - denied].map(whole);
    return [verdictWords[verdict], bar(cases, report.cases), ...counts];
  });
  return asTable([
    ['POLICY', 'SHARE', 'CASES', 'PEOPLE PAID', 'PEOPLE DENIED', 'NOT KNOWN'],
    ...rows,
  ]);
}

function describePattern(pattern: Pattern, barPercent: number): string {
  const { about, description, inside, outside, rule, withRule } = pattern;
  const what = about === 'false_approvals' ? 'automatic approvals' : 'denials';
  const lines = [
    `People disagree with ${what} when ${printable(description)}:`,
    `${describeShare(inside)}, against ${describeShare(outside)} otherwise.`,
  ];
  if (rule && withRule) {
    const { id, when, because } = rule;
    const yaml = stringify({ rules: [{ id, when, verdict: 'review', because }] }, { lineWidth: 0 });
    lines.push(
      '',
      ...yaml.split('\n').map((line) => line && `  ${printable(line)}`),
      `With this rule added, ${describeShare(withRule.coverage)} are automatic. False approvals:`,
      `${describeFalseApprovals(withRule.falseApprovals, barPercent)}.`,
    );
  }
  return `${lines.join('\n')}\n`;
}

function describePatterns({ patterns, barPercent }: AgreementReport): string {
  if (patterns.length === 0) return 'Nothing that chance could not explain.\n';
  return patterns.map((pattern) => describePattern(pattern, barPercent)).join('\n');
}

function curveChart({ currency, limitMinor: ownMinor, points }: LimitCurve): string {
  const rate = ({ count, of }: { count: number; of: number }): number =>
    of === 0 ? 0 : count / of;
  const worst = Math.max(...points.map(({ falseApprovals }) => rate(falseApprovals)));
  const rows = points.map(({ limitMinor, coverage, falseApprovals }) => [
    describeMoney(limitMinor, currency) + (limitMinor === ownMinor ? ' (now)' : ''),
    `${bar(rate(coverage), 1)} ${rateOf(coverage)}`,
    `${bar(rate(falseApprovals), worst)} ${rateOf(falseApprovals)}`,
    standingWords[falseApprovals.standing],
  ]);
  return asTable([['LIMIT', 'AUTOMATIC', 'FALSE APPROVALS', 'STANDING'], ...rows]);
}

export function describeRemedy(
  { verdict, amountMinor }: Disagreement['decided'],
  currency: string,
): string {
  const word = verdictWords[verdict];
  return verdict === 'deny' ? word : `${word} ${describeMoney(amountMinor, currency)}`;
}

function describePeople({ people, currency }: ListedCase): string {
  if (!people) return 'not known';
  if (people.verdict === 'denied')
    return people.knownFrom === 'silence' ? 'no refund seen' : 'denied';
  return people.amountMinor === null
    ? 'paid'
    : `paid ${describeMoney(people.amountMinor, currency)}`;
}

/** The columns between a case's ids and what people did are the caller's. */
export function caseTable<Item extends ListedCase>(
  items: Item[],
  headings: string[],
  cellsOf: (item: Item) => string[],
): string {
  const rows = items.map((item) => [
    item.requestedAt.slice(0, 10),
    item.ticketId,
    item.orderId,
    item.reason ?? '',
    ...cellsOf(item),
    describePeople(item),
  ]);
  return asTable([['DAY', 'TICKET', 'ORDER', 'REASON', ...headings, 'PEOPLE'], ...rows]);
}

export const noCases =
  'Not enough cases yet: there are none. Run in shadow mode, or load the past with "makegood import".\n';

export function describeAgreement(report: AgreementReport, listLength: number): string {
  const { cases, sources, disagreements, curves } = report;
  if (cases === 0) return `${noCases}\n`;
  const title =
    `${whole(cases)} cases: ${whole(sources.imported)} imported, ` +
    `${whole(sources.shadow)} in shadow mode, ${whole(sources.live)} live`;
  const parts = [section(title, headline(report)), section('Decisions', verdictChart(report))];

  if (disagreements.count > 0) {
    const items = disagreements.items.slice(0, listLength);
    parts.push(
      section('What the disagreements have in common', describePatterns(report)),
      section(
        `The latest ${items.length} of ${whole(disagreements.count)} disagreements`,
        caseTable(items, ['POLICY'], ({ decided, currency }) => [
          describeRemedy(decided, currency),
        ]),
      ),
    );
  }
  for (const curve of curves.slice(0, curvesShown).filter(({ points }) => points.length > 0)) {
    parts.push(section(`As the automatic limit in ${curve.currency} rises`, curveChart(curve)));
  }
  return parts.join('');
}
