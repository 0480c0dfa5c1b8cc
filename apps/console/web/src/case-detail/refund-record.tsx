import type { RefundRecord } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { money } from '../ui/amounts.js';
import { percent } from '../ui/figures.js';
import { Badge } from '../ui/notices.js';
import { Details, Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { inWords } from '../ui/words.js';

/** The reviewers' reasons by review id, for those who may read them. */
export type Reasons = Map<string, string>;

function lines(items: ReactNode[]): ReactNode {
  return items.length > 0 && items.map((item, index) => <p key={index}>{item}</p>);
}

function requestOf({ requested: { items, reason } }: RefundRecord): string {
  const what =
    items === 'all'
      ? 'the whole order'
      : items.map(({ lineId, quantity }) => `${quantity} of line ${lineId}`).join(', ');
  return `A refund${what && ` of ${what}`}: ${inWords(reason ?? 'no reason given').toLowerCase()}`;
}

function modelOutputOf({ modelOutput }: RefundRecord): string[] {
  return [
    ...modelOutput.readings.map(({ intent, confidence, classifier, modelCall }) => {
      const reader = classifier === 'model' ? modelCall?.model : 'the built-in classifier';
      return `${inWords(intent)}, ${percent(100 * confidence)} sure, by ${reader}`;
    }),
    ...modelOutput.recommendations.map(
      ({ action, madeBy }) => `${inWords(action)}, recommended by ${madeBy}`,
    ),
  ];
}

interface RecordProps {
  record: RefundRecord;
  reasons: Reasons;
}

function reviewsOf({ record, reasons }: RecordProps): ReactNode[] {
  return record.reviews.map(({ reviewId, reviewer, decision }) => (
    <>
      {inWords(decision)} by {reviewer}:{' '}
      {reasons.get(reviewId) || (
        <>
          reason <code>{reviewId}</code>
        </>
      )}
    </>
  ));
}

export function RefundRecordPanel({ record, reasons }: RecordProps): ReactNode {
  const { authorisation, authorisedAt, payments, revision, round } = record;
  return (
    <Panel
      title={`Refund record: revision ${revision}, round ${round}`}
      aside={<Badge>{inWords(record.state)}</Badge>}
    >
      <Details
        of={{
          Customer: <code>{record.customerKey}</code>,
          Order: record.orderId,
          Requested: requestOf(record),
          'Model output': lines(modelOutputOf(record)),
          Decision: `${inWords(record.decision.verdict)}, under publication ${record.publication}`,
          'Policy version': <code>{record.policyVersion}</code>,
          Reviews: lines(reviewsOf({ record, reasons })),
          Authorisation: authorisation && authorisedAt && (
            <>
              <p>
                {money(authorisation.amountMinor, authorisation.currency)},{' '}
                <Time at={authorisedAt} as="exact" />
              </p>
              <code>{authorisation.refundId}</code>
            </>
          ),
          Approvers:
            authorisation && (authorisation.approvers.join(', ') || 'None: it was automatic'),
          'Idempotency key': lines(
            payments.flatMap(({ idempotencyKey: key }) =>
              key ? <code key={key}>{key}</code> : [],
            ),
          ),
          'Provider result': lines(
            payments.map(({ status, providerRefundId, lastAnswer }) => (
              <>
                {inWords(status)} <code>{providerRefundId ?? lastAnswer?.detail}</code>
              </>
            )),
          ),
        }}
      />
    </Panel>
  );
}
