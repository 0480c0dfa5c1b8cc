// Why a case ended, or what it waits for.
import { ledgerReports, type CaseState, type Intent } from '@makegood/contracts';
import { handoverCauses } from '@makegood/conversation/handover-causes';
import { describeMoney } from '@makegood/money/currency';
import { named, type CaseEvent } from './case-events.js';
import { awaited, describeApprovers, describeDecision, inWords, spaced } from './summaries.js';

const notYetKnown = 'The event that says why has not reached the trail.';

function whyRefunded(events: CaseEvent[]): string {
  const paid = named(events, 'refund.succeeded').at(-1)?.data;
  if (!paid) return notYetKnown;
  const { authorisation } =
    named(events, 'refund.authorised').find(
      ({ data }) => data.authorisation.refundId === paid.refundId,
    )?.data ?? {};
  const approved = authorisation
    ? `, approved by ${describeApprovers(authorisation.approvers)}`
    : '';
  return `The provider confirmed the refund of ${describeMoney(paid.paidMinor, paid.currency)}${approved}.`;
}

function whyDenied(events: CaseEvent[]): string {
  const refusal = named(events, 'refund.denied', 'refund.rejected').at(-1);
  if (!refusal) return notYetKnown;
  if (refusal.name === 'refund.rejected') {
    const review = named(events, 'review.recorded').findLast(
      ({ data }) => data.decision === 'rejected',
    );
    return `A reviewer${review ? `, ${review.actor.id},` : ''} rejected it.`;
  }
  const denials = refusal.data.decision?.rules.filter(({ verdict }) => verdict === 'deny') ?? [];
  return ['The policy denied it.', ...denials.map(({ explanation }) => explanation)].join(' ');
}

const questions: Partial<Record<Intent, string>> = {
  refund_status: 'where a refund stands',
  refund_policy: 'the refund policy',
  invoice_question: 'an invoice',
};

function whyAnswered(events: CaseEvent[]): string {
  const moves = named(events, 'case.moved');
  const cause = moves.at(-1)?.data.cause;
  if (cause === 'lapsed') return 'The customer did not answer a question in time.';
  if (cause === 'withdrawn') {
    return named(events, 'refund.expired', 'refund.withdrawn').at(-1)?.name === 'refund.expired'
      ? 'The customer did not confirm the refund in time.'
      : 'The customer withdrew the request.';
  }
  const readings = named(events, 'message.classified');
  if (readings.length === 0) return 'No person wrote the message, so nothing was wanted.';
  const about = readings.map(({ data }) => questions[data.intent]).findLast(Boolean);
  return about
    ? `The customer's question about ${about} was answered.`
    : 'The customer wanted nothing more.';
}

function whyEscalated(events: CaseEvent[]): string {
  const move = named(events, 'case.moved').at(-1);
  const handovers = named(events, 'handover.recorded');
  const since = handovers.filter(({ sequence }) => sequence > (move?.sequence ?? 0));
  // A cause that was handed over before opens no second ticket.
  const causes = (since.length > 0 ? since : handovers.slice(-1)).map(({ data }) => data.cause);
  if (named(events, 'agent.took_over', 'agent.handed_back').at(-1)?.name === 'agent.took_over') {
    causes.push('agent_took_over');
  }

  const known: Record<string, { summary: string } | undefined> = handoverCauses;
  const sentences = [...new Set(causes)].map(
    (cause) => known[cause]?.summary ?? `${inWords(cause)}.`,
  );
  const unpaid = named(events, 'refund.escalated').at(-1)?.data.cause;
  if (unpaid && causes.includes('cannot_pay')) sentences.push(`Cause: ${spaced(unpaid)}.`);
  return ['A person has to act.', ...sentences].join(' ');
}

function whyShadowed(events: CaseEvent[]): string {
  const decision = named(events, 'refund.shadowed').at(-1)?.data.decision;
  const verdict = decision ? ` The decision was: ${describeDecision(decision)}.` : '';
  return `It was decided in shadow mode, and is never paid.${verdict}`;
}

function whyRefunding(events: CaseEvent[]): string {
  const latest = named(events, 'refund.authorised', 'refund.held', ...ledgerReports).at(-1);
  if (latest?.name === 'refund.held') return `The refund is held: ${spaced(latest.data.brake)}.`;
  if (latest?.name === 'refund.pending') return 'The provider has the refund as pending.';
  if (latest?.name === 'refund.in_doubt') {
    return 'It is not known whether the provider paid, so Makegood keeps asking.';
  }
  return 'The refund is authorised, and is being paid.';
}

const explanations: Record<CaseState, (events: CaseEvent[]) => string> = {
  received: () => 'Makegood is at work on it.',
  needs_information: () => "It waits for the customer's answer to a question.",
  awaiting_confirmation: () => `It waits for ${awaited.confirmation}.`,
  awaiting_return: () => `It waits for ${awaited.return}.`,
  awaiting_review: () => `It waits for ${awaited.review}.`,
  refunding: whyRefunding,
  refunded: whyRefunded,
  denied: whyDenied,
  answered: whyAnswered,
  escalated: whyEscalated,
  shadowed: whyShadowed,
};

export function why(state: CaseState, events: CaseEvent[]): string {
  return explanations[state](events);
}
