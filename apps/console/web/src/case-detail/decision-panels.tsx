import type { CaseView, Decision, FiredRule, RecordedReview, Verdict } from '@makegood/contracts';
import { CircleCheck, CircleX, UserRoundSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { ruleName } from '../review-queue/rule-names.js';
import { money } from '../ui/amounts.js';
import { Badge, type Tone } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { Time, withLocalTimes } from '../ui/time.js';
import type { CaseFile } from './case-file.js';
import { Entry } from './facts-panels.js';
import { PolicyLinks } from './policy-links.js';
import { RefundBadge } from './states.js';

export const verdicts: Record<
  Verdict,
  { rank: number; label: string; tone: Tone; icon: ReactNode }
> = {
  deny: { rank: 0, label: 'Deny', tone: 'bad', icon: <CircleX /> },
  review: { rank: 1, label: 'For review', tone: 'accent', icon: <UserRoundSearch /> },
  auto_approve: { rank: 2, label: 'Automatic', tone: 'good', icon: <CircleCheck /> },
};

export const pastTense: Record<RecordedReview['decision'], string> = {
  approved: 'approved',
  rejected: 'rejected',
  needs_review: 'passed it to a senior',
  ask_customer: 'asked the customer',
};

type CaseDecision = NonNullable<CaseView['decision']>;

function Rules({ rules }: { rules: FiredRule[] }): ReactNode {
  return (
    <ul className="rules" aria-label="Rules that fired">
      {rules
        .toSorted((one, other) => verdicts[one.verdict].rank - verdicts[other.verdict].rank)
        .map(({ id, verdict, explanation }, index) => (
          <li key={index}>
            <span
              className={verdicts[verdict].tone}
              role="img"
              aria-label={verdicts[verdict].label}
            >
              {verdicts[verdict].icon}
            </span>
            <div>
              <strong title={id}>{ruleName(id)}</strong>
              <p className="muted">{withLocalTimes(explanation)}</p>
            </div>
          </li>
        ))}
    </ul>
  );
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return <Badge tone={verdicts[verdict].tone}>{verdicts[verdict].label}</Badge>;
}

type Grounds = Omit<CaseDecision, 'policyVersion'>;

export function groundsOf({
  verdict,
  rules,
  quote,
}: Pick<Decision, 'verdict' | 'rules' | 'quote'>): Grounds {
  return {
    verdict,
    rules,
    arithmetic: quote?.arithmetic ?? [],
    amountMinor: quote?.amountMinor ?? 0,
    currency: quote?.currency ?? null,
  };
}

export function RulesAndAmount({ of }: { of: Grounds }): ReactNode {
  const { rules, arithmetic, amountMinor, currency } = of;
  return (
    <>
      <Rules rules={rules} />
      {arithmetic.length > 0 && currency && (
        <div className="arithmetic">
          <ol aria-label="Arithmetic">
            {arithmetic.map((step, index) => (
              <li key={index}>{step}</li>
            ))}
          </ol>
          <p className="entry">
            <strong>Comes to</strong>
            <strong className="amount">{money(amountMinor, currency)}</strong>
          </p>
        </div>
      )}
    </>
  );
}

export function PolicyPanel(props: { view: CaseView; decision: CaseDecision | null }): ReactNode {
  const { view, decision } = props;
  if (!decision && view.publications.length === 0) return null;
  return (
    <Panel
      title="Policy"
      anchor="policy"
      aside={decision && <VerdictBadge verdict={decision.verdict} />}
    >
      {decision && <RulesAndAmount of={decision} />}
      <PolicyLinks view={view} policyVersion={decision?.policyVersion} />
    </Panel>
  );
}

/** Approval's record is preferred, since the case hears of a new decision a moment later. */
export function decisionOf({ proposal, pending, conversation }: CaseFile): CaseDecision | null {
  if (!proposal) return conversation.case.decision;
  const grounds = groundsOf(pending?.recommendation ?? proposal.decision);
  return { ...grounds, policyVersion: proposal.policyVersion };
}

export function Preview({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <figure className="preview">
      <figcaption>{label}</figcaption>
      <p className="prose" dir="auto">
        {text}
      </p>
    </figure>
  );
}

export function ReplyPanel({ file }: { file: CaseFile }): ReactNode {
  const { previews, case: view } = file.conversation;
  if (!previews || !file.pending) return null;
  return (
    <Panel title="The reply that will go out">
      {view.takenOver ? (
        <p className="muted">An agent has this ticket, so Makegood will send nothing.</p>
      ) : (
        <>
          <Preview label="If approved, once paid" text={previews.approved} />
          <Preview label="If rejected" text={previews.rejected} />
        </>
      )}
    </Panel>
  );
}

export function ReviewsPanel({ file }: { file: CaseFile }): ReactNode {
  const approvals = file.proposal?.approvals ?? [];
  const reviews = approvals.flatMap(({ reviews: given, currency, status }) =>
    given.map((review) => ({ ...review, currency, isVoid: status === 'void' })),
  );
  if (reviews.length === 0) return null;
  return (
    <Panel title="Reviews">
      <ul className="rows">
        {reviews.map((review) => (
          <li key={review.id}>
            <strong>{review.reviewerName}</strong> {pastTense[review.decision]}{' '}
            {review.amountMinor !== undefined && money(review.amountMinor, review.currency)}{' '}
            {review.isVoid && <Badge>Void</Badge>}
            {review.question && <p className="prose">“{review.question}”</p>}
            <p className="prose muted">
              {review.reason} · <Time at={review.at} />
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function RefundsPanel({ refunds }: Pick<CaseView, 'refunds'>): ReactNode {
  if (refunds.length === 0) return null;
  return (
    <Panel title="Refunds" look="verified">
      <ul className="rows">
        {refunds.map(({ id, providerRefundId, status, amountMinor, paidMinor, currency }) => (
          <Entry key={id} amount={money(amountMinor, currency)} note={providerRefundId ?? id}>
            <RefundBadge status={status} />{' '}
            {status === 'partly_paid' && `${money(paidMinor, currency)} paid`}
          </Entry>
        ))}
      </ul>
    </Panel>
  );
}
