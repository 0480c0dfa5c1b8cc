// A real case's trail as steps: what the customer, the reviewers, the warehouse and the clock did.
import type { EventData, MessageView } from '@makegood/contracts';
import { toMajorUnits } from '@makegood/money';
import type { PaymentOutcome, WrittenScenario } from '../format/scenario-file.js';
import { allOf, dataOf, type RealCase, type Traced } from './real-case.js';
import type { Redactor } from './redactor.js';

type WrittenStep = WrittenScenario['steps'][number];

/** These stand for answers to a challenge, which are secrets. */
export const rightAnswer = 'QX7';
const wrongAnswer = 'QZ2';

/** Shorter waits change nothing but whether an order is read again. */
const leastHoursKept = 0.1;

const reviewerActs = {
  approved: 'approves',
  rejected: 'rejects',
  ask_customer: 'asks',
  needs_review: 'passes_on',
} as const;

const outcomes = [
  ['refund.succeeded', 'succeeds'],
  ['refund.pending', 'pending'],
  ['refund.in_doubt', 'pending'],
  ['refund.failed', 'fails'],
  ['refund.unresolved', 'unknown'],
] as const;

function outcomeIn(traced: Traced): { refundId: string; outcome: PaymentOutcome } | undefined {
  for (const [name, outcome] of outcomes) {
    const refund = dataOf(name, traced);
    if (refund) return { refundId: refund.refundId, outcome };
  }
  return undefined;
}

export function firstOutcome({ trace }: RealCase): PaymentOutcome | undefined {
  return trace.map(outcomeIn).find(Boolean)?.outcome;
}

class StepWriter {
  readonly steps: WrittenStep[] = [];
  /** The last step, for as long as its messages have not been read. */
  private unread: WrittenStep | undefined;
  private clockMs: number | undefined;
  private isChallenged = false;
  private readonly payments = new Map<string, PaymentOutcome>();
  private readonly exceptions: Set<string>;

  constructor(
    private readonly real: RealCase,
    private readonly redactor: Redactor,
  ) {
    this.exceptions = new Set(allOf('exception.granted', real).map(({ reviewId }) => reviewId));
  }

  follow(traced: Traced): void {
    const received = dataOf('message.received', traced);
    const message = this.real.conversation.messages.find(({ id }) => id === received?.messageRef);
    if (message?.author === 'customer') return this.addMessage(message, traced);
    if (dataOf('message.classified', traced)) this.unread = undefined;
    const reply = dataOf('reply.sent', traced);
    if (reply && reply.template !== 'still_checking')
      this.isChallenged = reply.template.includes('proof');

    const proof = dataOf('identity.checked', traced);
    const answer = this.steps.findLast((step) => 'customer' in step);
    if (proof && answer) answer.customer = proof.outcome === 'passed' ? rightAnswer : wrongAnswer;

    const step = this.stepFor(traced);
    if (step) this.add(step, traced);
  }

  waitUntil({ time }: Traced): void {
    this.clockMs ??= Date.parse(time);
    const hours = (Date.parse(time) - this.clockMs) / 3_600_000;
    if (hours < leastHoursKept) return;
    // Rounded up, so that a deadline which passed then also passes now.
    this.steps.push({ waitHours: Math.ceil(hours * 10) / 10 });
    this.clockMs = Date.parse(time);
    this.unread = undefined;
  }

  private add(step: WrittenStep, traced: Traced): void {
    this.waitUntil(traced);
    this.steps.push(step);
    this.unread = undefined;
  }

  private addMessage({ text, subject }: MessageView, traced: Traced): void {
    this.waitUntil(traced);
    const customer = this.redactor.text(this.isChallenged ? this.withoutCodes(text) : text);
    const earlier = [this.unread?.customer ?? []].flat();
    if (this.unread && earlier.length < 8) {
      this.unread.customer = [...earlier, customer];
      return;
    }
    // Only the subject that opens a ticket is ever read.
    const isFirst = !this.steps.some((step) => 'customer' in step);
    const step = {
      customer,
      subject: isFirst && subject ? this.redactor.text(subject) : undefined,
    };
    this.add(step, traced);
    this.unread = step;
  }

  /** A message that corrects the order is never judged, and may hold an answer all the same. */
  private withoutCodes(text: string): string {
    return text.replace(/[\p{L}\p{N}#-]*\p{N}[\p{L}\p{N}-]*/gu, (code) =>
      this.redactor.text(code) === code ? wrongAnswer : code,
    );
  }

  private stepFor(traced: Traced): WrittenStep | undefined {
    const review = dataOf('review.recorded', traced);
    if (review) return this.exceptions.has(review.reviewId) ? undefined : this.reviewStep(review);
    const exception = dataOf('exception.granted', traced);
    if (exception) {
      const applied = allOf('review.recorded', this.real).find(
        (it) => it.reviewId === exception.reviewId,
      );
      return { reviewer: 'overrules', amount: applied && this.amountOf(applied) };
    }
    const signal = dataOf('signal.received', traced);
    if (signal?.kind === 'return' && signal.opened) return { warehouse: 'received' };
    if (dataOf('agent.took_over', traced)) return { agent: 'takes_over' };
    if (dataOf('agent.handed_back', traced)) return { agent: 'hands_back' };

    const payment = outcomeIn(traced);
    if (!payment) return undefined;
    const before = this.payments.get(payment.refundId) ?? firstOutcome(this.real);
    this.payments.set(payment.refundId, payment.outcome);
    return before === payment.outcome ? undefined : { provider: payment.outcome };
  }

  private reviewStep(review: EventData<'review.recorded'>): WrittenStep {
    const { question } =
      this.real.approvals
        .flatMap(({ reviews }) => reviews)
        .find(({ id }) => id === review.reviewId) ?? {};
    return {
      reviewer: reviewerActs[review.decision],
      amount: this.amountOf(review),
      question: question && this.redactor.text(question),
    };
  }

  private amountOf({
    approvalId,
    amountMinor,
    reduced,
  }: EventData<'review.recorded'>): string | undefined {
    const approval = this.real.approvals.find(({ id }) => id === approvalId);
    return reduced && approval && amountMinor
      ? toMajorUnits(amountMinor, approval.currency)
      : undefined;
  }
}

export function savedSteps(real: RealCase, redactor: Redactor): WrittenStep[] {
  const writer = new StepWriter(real, redactor);
  for (const traced of real.trace) writer.follow(traced);
  const lastMove = real.trace.findLast((traced) => dataOf('case.moved', traced));
  if (lastMove) writer.waitUntil(lastMove);
  return writer.steps;
}
