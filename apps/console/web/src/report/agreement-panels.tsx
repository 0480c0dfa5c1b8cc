import type { Agreement, Verdict } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { VerdictBadge } from '../case-detail/decision-panels.js';
import { totalsOf } from '../ui/amounts.js';
import { Table } from '../ui/loaded.js';
import { Panel } from '../ui/page.js';
import { counted, inWords } from '../ui/words.js';
import { PeopleCell, TicketCell, VerdictCell } from './case-cells.js';
import { CaseList } from './case-list.js';
import { FigureList, shareFigure } from './figure-list.js';
import { StandingPanel } from './standing.js';

export function FalseApprovalsPanel({ report }: { report: Agreement }): ReactNode {
  const { falseApprovals, barPercent, overpaid, tooRecent } = report;
  return (
    <StandingPanel
      falseApprovals={falseApprovals}
      barPercent={barPercent}
      counts="automatic approvals, which people denied or paid less for"
    >
      {(overpaid.length > 0 || tooRecent > 0) && (
        <p className="muted">
          {overpaid.length > 0 && `They come to ${totalsOf(overpaid)} more than people paid. `}
          {tooRecent > 0 && `Too recent to count: ${counted(tooRecent, 'case')}.`}
        </p>
      )}
    </StandingPanel>
  );
}

const verdicts: Verdict[] = ['auto_approve', 'review', 'deny'];

export function AgreementPanel({ report }: { report: Agreement }): ReactNode {
  return (
    <Panel title="The policy and your people">
      <FigureList
        of={{
          Agreement: shareFigure(report.agreement, 'alike'),
          Coverage: shareFigure(report.coverage, 'automatic'),
          'False denials': shareFigure(report.falseDenials, 'were paid'),
        }}
      />
      <Table
        label="Verdicts against what people did"
        head={
          <>
            <th>The policy says</th>
            <th className="number">People paid</th>
            <th className="number">People denied</th>
            <th className="number">Not known</th>
          </>
        }
      >
        {verdicts.map((verdict) => {
          const { cases, approved, denied } = report.verdicts[verdict];
          const cell = (count: number, isConflict = false): ReactNode => (
            <td className={isConflict && count > 0 ? 'number conflict' : 'number'}>
              {count.toLocaleString()}
            </td>
          );
          return (
            <tr key={verdict} className="compact">
              <td className="nowrap">
                <VerdictBadge verdict={verdict} />
              </td>
              {cell(approved, verdict === 'deny')}
              {cell(denied, verdict === 'auto_approve')}
              {cell(cases - approved - denied)}
            </tr>
          );
        })}
      </Table>
    </Panel>
  );
}

export function DisagreementsPanel({ report }: { report: Agreement }): ReactNode {
  const { disagreements } = report;
  if (disagreements.count === 0) return null;
  return (
    <Panel
      title="Disagreements"
      aside={<span className="muted">{counted(disagreements.count, 'case')}</span>}
    >
      <CaseList
        label="Disagreements"
        list={disagreements}
        head={
          <>
            <th>Ticket</th>
            <th className="roomy-only">Order</th>
            <th className="roomy-only">Customer says</th>
            <th>The policy says</th>
            <th>People</th>
          </>
        }
      >
        {(each) => (
          <>
            <TicketCell of={each} />
            <td className="roomy-only">
              <bdi className="clipped">{each.orderId}</bdi>
            </td>
            <td className="roomy-only">
              <span className="claim">{each.reason ? inWords(each.reason) : 'None given'}</span>
            </td>
            <VerdictCell of={each.decided} currency={each.currency} rules={each.rules} />
            <PeopleCell of={each} />
          </>
        )}
      </CaseList>
    </Panel>
  );
}
