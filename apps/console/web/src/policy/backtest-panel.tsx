import type { Agreement, Backtest, BacktestRequest, Changes } from '@makegood/contracts';
import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/request.js';
import { VerdictBadge } from '../case-detail/decision-panels.js';
import { PeopleCell, TicketCell, VerdictCell } from '../report/case-cells.js';
import { CaseList } from '../report/case-list.js';
import { HowToGetCases } from '../report/no-cases.js';
import { StandingBadge } from '../report/standing.js';
import { money, totalsOf } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { countOf, noFigure, percent, shareInPercent } from '../ui/figures.js';
import { Table } from '../ui/loaded.js';
import { Failure, Notice } from '../ui/notices.js';
import { Details, Panel } from '../ui/page.js';
import { counted } from '../ui/words.js';

const figures: Record<string, (of: Agreement) => ReactNode> = {
  Coverage: ({ coverage }) => shareInPercent(coverage),
  'Agreement with people': ({ agreement }) => shareInPercent(agreement),
  'False denials': ({ falseDenials }) => countOf(falseDenials),
  'False approvals': ({ falseApprovals }) => countOf(falseApprovals),
  'They would overpay': ({ overpaid }) => totalsOf(overpaid) || noFigure,
  'Their true rate is at most': ({ falseApprovals: { of, upperPercent } }) =>
    of > 0 ? percent(upperPercent) : noFigure,
  'Against the bar': ({ falseApprovals }) => <StandingBadge of={falseApprovals} />,
};

function moreOrLess(amountMinor: number, currency: string): string {
  return `${money(Math.abs(amountMinor), currency)} ${amountMinor > 0 ? 'more' : 'less'}`;
}

function Costs({ changes: { costs, reviews } }: { changes: Changes }): ReactNode {
  const change = (figure: 'paidMinor' | 'automaticMinor'): string =>
    costs
      .filter((cost) => cost[figure] !== 0)
      .map((cost) => moreOrLess(cost[figure], cost.currency))
      .join(' · ') || 'The same';
  const workload = `${counted(Math.abs(reviews), 'case')} ${reviews > 0 ? 'more' : 'fewer'}`;
  return (
    <Details
      of={{
        'Paid in all': change('paidMinor'),
        'Paid automatically': change('automaticMinor'),
        'For reviewers': reviews === 0 ? 'The same' : workload,
      }}
    />
  );
}

function WhatChanges({ changes }: { changes: Changes }): ReactNode {
  return (
    <>
      <ul className="moves" aria-label="Changes of verdict">
        {changes.moves.map(({ from, to, cases }) => (
          <li key={`${from} ${to}`} className="badges">
            <VerdictBadge verdict={from} />
            {from === to ? (
              'with another amount'
            ) : (
              <>
                <ArrowRight role="img" aria-label="becomes" /> <VerdictBadge verdict={to} />
              </>
            )}
            <span className="muted">{counted(cases, 'case')}</span>
          </li>
        ))}
      </ul>
      <Costs changes={changes} />
      <small>A review counts as people decided it, and as approved where that is not known.</small>
    </>
  );
}

function Results({ backtest, name }: { backtest: Backtest; name: string }): ReactNode {
  const { inForce, draft, changes } = backtest;
  if (draft.cases === 0) {
    return (
      <div role="status">
        <strong>There are no past cases to test it on.</strong>
        <HowToGetCases />
      </div>
    );
  }
  return (
    <>
      <p className="headline" role="status">
        <strong>{changes.count.toLocaleString()}</strong>{' '}
        <span className="muted">of {counted(draft.cases, 'decision')} would change</span>
      </p>
      {changes.count > 0 && <WhatChanges changes={changes} />}
      <Table
        label="Before and after"
        head={
          <>
            <th>Figure</th>
            <th className="amount">In force</th>
            <th className="amount">{name}</th>
          </>
        }
      >
        {Object.entries(figures).map(([label, figureOf]) => (
          <tr key={label} className="compact">
            <td>{label}</td>
            <td className="number">{figureOf(inForce)}</td>
            <td className="number">{figureOf(draft)}</td>
          </tr>
        ))}
      </Table>
      {changes.count > 0 && (
        <CaseList
          label="Changed cases"
          list={changes}
          head={
            <>
              <th>Ticket</th>
              <th>In force</th>
              <th>{name}</th>
              <th>People</th>
            </>
          }
        >
          {(changed) => (
            <>
              <TicketCell of={changed} />
              <VerdictCell of={changed.before} currency={changed.currency} />
              <VerdictCell of={changed.after} currency={changed.currency} rules={changed.rules} />
              <PeopleCell of={changed} />
            </>
          )}
        </CaseList>
      )}
    </>
  );
}

/** Of the text in the editor, or of a publication. */
export function BacktestPanel({ of }: { of: BacktestRequest }): ReactNode {
  const { mutate, data, variables, error, isPending } = useMutation({
    mutationFn: (body: BacktestRequest) =>
      request<Backtest>('POST', '/v1/backtests', body, { isCalculation: true }),
  });
  const name = of.publication === undefined ? 'In the editor' : `Publication ${of.publication}`;
  return (
    <Panel
      title="Backtest"
      aside={
        <Button busy={isPending} onPress={() => mutate(of)}>
          Run the backtest
        </Button>
      }
    >
      {!data && (
        <p className="muted" role="status">
          {isPending
            ? 'Deciding every past case again. A long history takes some seconds.'
            : 'Decides every past case again, to show what would change and what that would cost. Nothing is paid or sent.'}
        </p>
      )}
      <Failure error={error} />
      {data && variables.policy !== of.policy && (
        <Notice tone="warning">The policy has been edited since. Run it again.</Notice>
      )}
      {data && <Results backtest={data} name={name} />}
    </Panel>
  );
}
