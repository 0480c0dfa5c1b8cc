// What the lists of the report and of a backtest say about a case.
import type { Disagreement, ListedCase, PeoplesAnswer } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { withQuery } from '../api/request.js';
import { VerdictBadge } from '../case-detail/decision-panels.js';
import { ruleName } from '../review-queue/rule-names.js';
import { money } from '../ui/amounts.js';
import { Time } from '../ui/time.js';

/** An imported ticket has no case page, so it leads to its trial under the policy. */
export function TicketLink({ of }: { of: Pick<ListedCase, 'ticketId' | 'caseId'> }): ReactNode {
  const { ticketId, caseId } = of;
  const mayTry = actsAs(useSession(), 'reviewer');
  const name = (
    <bdi className="clipped" title={ticketId}>
      {ticketId}
    </bdi>
  );
  if (caseId) return <Link href={`/cases/${caseId}`}>{name}</Link>;
  return mayTry ? <Link href={withQuery('/policy', { case: ticketId })}>{name}</Link> : name;
}

export function TicketCell({ of }: { of: ListedCase }): ReactNode {
  return (
    <td className="nowrap">
      <TicketLink of={of} />
      <small>
        <Time at={of.requestedAt} as="day" />
      </small>
    </td>
  );
}

interface VerdictCellProps {
  of: Disagreement['decided'];
  currency: string;
  /** Those that gave the verdict. */
  rules?: string[];
}

export function VerdictCell({ of, currency, rules = [] }: VerdictCellProps): ReactNode {
  const causes = of.verdict === 'auto_approve' ? '' : rules.map(ruleName).join(' · ');
  return (
    <td className="verdict">
      <VerdictBadge verdict={of.verdict} />{' '}
      {of.verdict !== 'deny' && money(of.amountMinor, currency)}
      {causes && <small title={causes}>{causes}</small>}
    </td>
  );
}

const knownFrom: Record<PeoplesAnswer['knownFrom'], string> = {
  reported: 'As reported',
  reviewer: 'A reviewer',
  refund: 'A refund was seen',
  silence: 'No refund was seen',
};

export function PeopleCell({ of: { people, currency } }: { of: ListedCase }): ReactNode {
  if (!people) return <td className="muted">Not known</td>;
  const paid =
    people.amountMinor === null ? 'Approved' : `Paid ${money(people.amountMinor, currency)}`;
  return (
    <td className="nowrap">
      {people.verdict === 'denied' ? 'Denied' : paid}
      <small>{knownFrom[people.knownFrom]}</small>
    </td>
  );
}
