import type { RefundRecord, TimelineEntry, Trace, TracedCall } from '@makegood/contracts';
import { describeMoney } from '@makegood/money';
import { asTable } from '../table.js';

export function describeGap({ source, from, to }: Trace['gaps'][number]): string {
  const which = from === to ? `event ${from} is` : `events ${from} to ${to} are`;
  return `${source}'s ${which} not on the trail`;
}

function headOf({ caseId, state, hasEnded, why, counts, requestIds, gaps }: Trace): string[][] {
  return [
    ['Case', caseId],
    [hasEnded ? 'Ended as' : 'State', state],
    ['Why', why],
    ['Model calls', String(counts.modelCalls)],
    ['Outside calls', String(counts.outsideCalls)],
    ['Retries', String(counts.retries)],
    ['Validation failures', String(counts.validationFailures)],
    ...requestIds.map((id, index) => [`Request ${index + 1}`, id]),
    ...gaps.map((gap) => ['MISSING', describeGap(gap)]),
  ];
}

function describeCall({ outcome, failed, latencyMs, attempts, isRetry }: TracedCall): string {
  return [
    failed ? `FAILED ${outcome}` : outcome,
    ...(latencyMs === null ? [] : [`${Math.round(latencyMs)} ms`]),
    attempts === 1 ? '1 attempt' : `${attempts} attempts`,
    ...(isRetry ? ['a retry'] : []),
  ].join(', ');
}

function whatHappened({ summary, call }: TimelineEntry): string {
  return call ? `${summary} [${describeCall(call)}]` : summary;
}

function timelineOf({ timeline, requestIds }: Trace): string[][] {
  return [
    ['time', 'request', 'by', 'what'],
    ...timeline.map((entry) => [
      entry.time,
      String(requestIds.indexOf(entry.requestId) + 1),
      entry.actor.kind === 'customer' ? 'customer' : entry.actor.id,
      whatHappened(entry),
    ]),
  ];
}

function modelOutputOf({ modelOutput }: RefundRecord): string[][] {
  return [
    ...modelOutput.readings.map(
      ({ intent, reason, confidence, classifier, modelCall, messageRef }) => {
        const reader =
          classifier === 'model' && modelCall
            ? `${modelCall.model} with prompt ${modelCall.promptVersion}`
            : 'the built-in classifier';
        const claims = `${intent}, reason ${reason ?? 'none'}, confidence ${confidence.toFixed(2)}`;
        return ['Reading', `${claims}, by ${reader} (message ${messageRef})`];
      },
    ),
    ...modelOutput.recommendations.map(({ action, madeBy, passedChecks }) => [
      'Recommendation',
      `${action}, by ${madeBy}${passedChecks ? '' : '; it failed its checks'}`,
    ]),
  ];
}

function approvalOf(record: RefundRecord, reasons: Map<string, string>): string[][] {
  const { reviews, authorisation, decision } = record;
  const rows = reviews.map(({ reviewId, reviewer, at, decision: said, amountMinor }) => {
    const currency = decision.quote?.currency;
    const amount =
      amountMinor !== null && currency ? ` ${describeMoney(amountMinor, currency)}` : '';
    const reason =
      reasons.get(reviewId)?.replace(/\s+/g, ' ') || `reason by reference, ${reviewId}`;
    return ['Review', `${reviewer}, ${said}${amount} at ${at}: ${reason}`];
  });
  if (!authorisation) return [...rows, ['Authorisation', 'none']];
  const { refundId, amountMinor, currency, approvers } = authorisation;
  return [
    ...rows,
    [
      'Authorisation',
      `${refundId}, ${describeMoney(amountMinor, currency)}, at ${record.authorisedAt}`,
    ],
    ['Approvers', approvers.join(', ') || 'none: it was automatic'],
  ];
}

function paymentsOf({ payments, decision }: RefundRecord): string[][] {
  const currency = decision.quote?.currency;
  if (!currency) return [];
  return payments.flatMap((payment) => {
    const { amountMinor, paymentId, idempotencyKey, status, providerRefundId, lastAnswer } =
      payment;
    const result = new Set([status, providerRefundId, lastAnswer?.detail].filter(Boolean));
    return [
      ['Payment', `${describeMoney(amountMinor, currency)} back to ${paymentId}`],
      ['Idempotency key', idempotencyKey ?? 'none: it was not sent from here'],
      ['Provider result', [...result].join(', ')],
    ];
  });
}

function recordOf(record: RefundRecord, reasons: Map<string, string>): string[][] {
  const { requested, decision } = record;
  const { quote } = decision;
  const items = Array.isArray(requested.items)
    ? requested.items.map(({ lineId, quantity }) => `${quantity} of line ${lineId}`).join(', ')
    : 'the whole order';
  const amount = quote ? `, ${describeMoney(quote.amountMinor, quote.currency)}` : '';
  return [
    ['Refund record', `revision ${record.revision}, round ${record.round}`],
    ['Ticket', record.ticketId],
    ['Customer', `${record.customerKey} (${record.identity})`],
    ['Order', record.orderId],
    [
      'Requested',
      `a refund of ${items}, reason ${requested.reason ?? 'none'}, at ${record.requestedAt}`,
    ],
    ...modelOutputOf(record),
    ['Policy', `publication ${record.publication}, version ${record.policyVersion}`],
    ['Decision', decision.verdict + amount],
    ...decision.rules.map(({ id, explanation }) => ['Rule', `${id}: ${explanation}`]),
    ...approvalOf(record, reasons),
    ...paymentsOf(record),
    ['Refund state', record.state],
  ];
}

export function describeTrace(trace: Trace, reasons: Map<string, string>): string {
  const records = trace.refunds.map((record) => recordOf(record, reasons));
  return [headOf(trace), timelineOf(trace), ...records].map(asTable).join('\n');
}
