import type { Expander } from './expand.js';
import type { Effect } from './fault-effects.js';
import type { Provider } from './provider.js';
import {
  newReversal,
  type Answer,
  type Change,
  type Payment,
  type Refund,
  type StoredAnswer,
  type WebhookEvent,
} from './records.js';
import { leftMinor, refusalOf } from './refund-rules.js';
import { errorAnswer, keyInUse, noSuch } from './stripe-errors.js';
import { refundObject } from './stripe-objects.js';
import type { CreateRefundParams } from './stripe-params.js';
import { raise } from './webhooks.js';
import { fromWire, stepMinor } from './wire-amounts.js';

export interface RefundCall {
  params: CreateRefundParams;
  payment: Payment | undefined;
  key: string | undefined;
  fingerprint: string;
  expand: Expander;
  effect: Effect;
}

export interface Outcome {
  answer: Answer;
  /** Committed, and still to be delivered. */
  event?: WebhookEvent | null;
  refund?: Refund;
}

const changedParameters = errorAnswer(400, {
  type: 'idempotency_error',
  message: 'This idempotency key was first used with other parameters.',
});

/** Makes the refunds that arrive on the wire, each at most once for its idempotency key. */
export class RefundDesk {
  private readonly keysInUse = new Set<string>();

  constructor(private readonly provider: Provider) {}

  async serve(call: RefundCall): Promise<Outcome> {
    const { key } = call;
    if (key === undefined) return this.execute(call);
    if (this.keysInUse.has(key)) return { answer: keyInUse };

    const stored = this.provider.ledger.storedAnswer(key);
    if (stored) return { answer: this.replay(call, stored) };

    this.keysInUse.add(key);
    try {
      return await this.execute(call);
    } finally {
      this.keysInUse.delete(key);
    }
  }

  private replay({ fingerprint, effect }: RefundCall, stored: StoredAnswer): Answer {
    if (stored.fingerprint !== fingerprint) return changedParameters;
    if (effect.forgetKey) {
      this.provider.ledger.journal.commit([{ type: 'keys_forgotten', keys: [stored.key] }]);
    }
    const answer = effect.hideReceipt ?? stored.answer;
    return { ...answer, headers: { ...answer.headers, 'idempotent-replayed': 'true' } };
  }

  private async execute(call: RefundCall): Promise<Outcome> {
    const { ledger, pauses } = this.provider;
    const { key, fingerprint, effect, payment } = call;
    await pauses.pass('before_paying', payment);

    // Nothing is awaited from here to the commit, so two calls cannot spend the same balance.
    const { refund, event = null, answer: trueAnswer } = this.decide(call);
    const answer = effect.hideReceipt ?? trueAnswer;
    const changes: Change[] = refund ? [{ type: 'refund', refund }, ...raise(event)] : [];
    if (key !== undefined && !effect.forgetKey) {
      const orderId = payment?.orderId ?? null;
      const stored = { key, orderId, fingerprint, answer, storedAtMs: Date.now() };
      changes.push({ type: 'answer_stored', stored });
    }
    ledger.journal.commit(changes);
    return { answer, event, refund };
  }

  private decide({ params, payment: named, expand, effect }: RefundCall): Outcome {
    const { ledger, webhooks } = this.provider;
    if (effect.failWith) return { answer: effect.failWith };

    // The order may have been posted again while the call was paused.
    const payment = named && ledger.payments.get(named.id);
    if (!payment) {
      const param = params.charge === undefined ? 'payment_intent' : 'charge';
      return { answer: errorAnswer(400, noSuch(param, params[param] ?? '', param)) };
    }

    const state = ledger.stateOf(payment);
    const { currency } = payment;
    const askedMinor = params.amount === undefined ? undefined : fromWire(params.amount, currency);
    const dueMinor = askedMinor ?? leftMinor(state);
    const otherMinor = effect.payMinor?.(dueMinor, stepMinor(currency));
    const refusal = refusalOf(state, askedMinor) ?? refusalOf(state, otherMinor);
    if (refusal) return { answer: errorAnswer(400, refusal) };

    const refund: Refund = {
      ...newReversal('re', payment, otherMinor ?? dueMinor),
      status: effect.status ?? 'succeeded',
      metadata: params.metadata,
      reason: params.reason,
      failureReason: effect.status === 'failed' ? 'declined' : undefined,
    };
    const type = refund.status === 'failed' ? 'refund.failed' : 'refund.created';
    const event =
      effect.webhook === 'lost' ? null : webhooks.eventAbout(type, refundObject(refund, payment));
    const receipt = expand(refundObject(refund, payment), {
      ...state,
      refunds: [...state.refunds, refund],
    });
    return { refund, event, answer: { status: 200, body: JSON.stringify(receipt) } };
  }
}
