import {
  authorisationSchema,
  type Authorisation,
  type EarlierRefund,
  type Order,
  type QueryResponse,
  type RefundSummary,
} from '@makegood/contracts';
import { event } from '@makegood/messaging';
import { minorUnitDigits } from '@makegood/money';
import { v5 as nameBasedId } from 'uuid';
import type { PaymentOutcome } from '../format/scenario-file.js';
import { ImpossibleStep, type Stage } from './stage.js';

const statuses = {
  succeeds: 'succeeded',
  pending: 'pending',
  fails: 'failed',
  unknown: 'unresolved',
} as const;

interface Sent {
  authorisation: Authorisation;
  status: (typeof statuses)[PaymentOutcome];
  sentAt: string;
  number: number;
}

function legsOf({ authorisation, status, number }: Sent): RefundSummary['legs'] {
  return authorisation.payments
    .filter(({ amountMinor }) => amountMinor > 0)
    .map(({ id, amountMinor }, index) => ({
      id: nameBasedId(id, authorisation.refundId),
      paymentId: id,
      amountMinor,
      status,
      providerRefundId: status === 'unresolved' ? null : `re_mocked${number}_${index + 1}`,
    }));
}

function asEarlierRefunds(sent: Sent): EarlierRefund[] {
  const { refundId, lines, shippingMinor } = sent.authorisation;
  return legsOf(sent).map(({ id, paymentId, amountMinor, providerRefundId }) => ({
    id: providerRefundId ?? id,
    paymentId,
    amountMinor,
    status: sent.status === 'unresolved' ? 'pending' : sent.status,
    createdAt: sent.sentAt,
    lines,
    shippingMinor,
    refundId,
    legId: id,
  }));
}

/** Stands for the executor and the provider behind it. It notes a refund, and pays nothing. */
export class MockedPayments {
  private readonly sent: Sent[] = [];
  private version = 0;

  constructor(private readonly stage: Stage) {
    const { board } = stage;
    board.on('execute-refund', ({ data }) =>
      this.send(authorisationSchema.parse(JSON.parse(String(data.payload)))),
    );
    // Jobs come in order here, so a cancellation never overtakes its refund.
    board.on('cancel-refund', ({ data }) => board.send(event('refund.already_sent', data)));
  }

  /** The provider agrees with the shop, and also knows this run's refunds. */
  factsOf({ id, currency, refunds, disputes }: Order): QueryResponse<'paymentFacts'> {
    const own = this.sent.filter(({ authorisation }) => authorisation.orderId === id);
    const { stepMinor } = this.stage.scenario.orders.find((order) => order.id === id) ?? {};
    return {
      providerChecked: true,
      // Like Stripe, it moves nothing finer than hundredths.
      stepMinor: stepMinor ?? 10 ** Math.max(0, minorUnitDigits(currency) - 2),
      payments: [],
      refunds: [...own.flatMap(asEarlierRefunds), ...refunds],
      disputes,
    };
  }

  changeLast(outcome: PaymentOutcome): void {
    const last = this.sent.at(-1);
    if (!last) throw new ImpossibleStep('no refund has been sent');
    last.status = statuses[outcome];
    this.announce(last);
  }

  private send(authorisation: Authorisation): void {
    const { board, happenings, scenario } = this.stage;
    const { orderId, amountMinor, currency } = authorisation;
    happenings.push({ kind: 'refund', orderId, amountMinor, currency });
    const status = statuses[scenario.endpoints.provider];
    const sent = { authorisation, status, sentAt: board.now, number: this.sent.length + 1 };
    this.sent.push(sent);
    this.announce(sent);
  }

  private announce(sent: Sent): void {
    const { refundId, revision, round, orderId, amountMinor, currency } = sent.authorisation;
    const { status } = sent;
    this.version += 1;
    this.stage.board.send(
      event(`refund.${status}`, {
        refundId,
        version: this.version,
        revision,
        round,
        orderId,
        status,
        amountMinor,
        paidMinor: status === 'succeeded' ? amountMinor : 0,
        currency,
        legs: legsOf(sent),
      }),
    );
  }
}
