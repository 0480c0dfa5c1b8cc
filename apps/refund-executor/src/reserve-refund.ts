import type { KeyObject } from 'node:crypto';
import type { Authorisation, EnvironmentOf } from '@makegood/contracts';
import { callLogOf, Committer, event, Messaging, type MessageOf } from '@makegood/messaging';
import { ENVIRONMENT } from '@makegood/service';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { checkAuthorisation, readPublicKey } from './authorisation-check.js';
import { referenceOf, statusEvent } from './ledger/announcements.js';
import { LedgerStore, type LedgerChange } from './ledger/ledger-store.js';
import { observe } from './ledger/observation.js';
import { findRefund, withRefund, type OrderLedger } from './ledger/order-ledger.js';
import { retired } from './ledger/refund.js';
import { cancelledInAdvance, contradicts, reserve } from './ledger/reservation.js';
import { Gateways } from './provider/gateway.js';

function enter(
  ledger: OrderLedger,
  authorisation: Authorisation,
  now: string,
): LedgerChange<never> {
  const known = findRefund(ledger, authorisation.refundId);
  if (known) return { ledger, send: [statusEvent(known)] };
  return { ledger: withRefund(ledger, reserve(ledger, authorisation, now)) };
}

/** Approval's two jobs. Each is always answered with an event, also when it comes again. */
@Injectable()
export class ReserveRefund implements OnModuleInit {
  private readonly publicKeys: KeyObject[];

  constructor(
    @Inject(ENVIRONMENT) environment: EnvironmentOf<'refund-executor'>,
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly store: LedgerStore,
    private readonly gateways: Gateways,
  ) {
    this.publicKeys = environment.MAKEGOOD_SIGNING_PUBLIC_KEYS.map(readPublicKey);
  }

  onModuleInit(): void {
    this.messaging.on('execute-refund', (job) => this.reserve(job));
    this.messaging.on('cancel-refund', (job) => this.cancel(job));
  }

  private async reserve(job: MessageOf<'execute-refund'>): Promise<void> {
    const checked = checkAuthorisation(job, this.publicKeys);
    if ('cause' in checked) {
      await this.committer.send(job, event('authorisation.refused', checked));
      return;
    }

    const { authorisation } = checked;
    const { orderId, refundId, payments } = authorisation;
    const paymentIds = payments.map(({ id }) => id);
    const scope = { orderId, paymentIds };
    const isOpposed = await this.store.change<boolean>(job, scope, (ledger, { now }) =>
      !findRefund(ledger, refundId) && contradicts(ledger, authorisation)
        ? { ledger, result: true }
        : enter(ledger, authorisation, now),
    );
    if (!isOpposed) return;

    // It may be the ledger that is behind. Unread, it would return every new round as well.
    const gateway = this.gateways.of(job.shopId);
    const readings = await gateway.readPaymentsIfPossible(paymentIds, callLogOf(job));
    await this.store.change(job, scope, (stored, clock) =>
      enter(observe(stored, readings ?? [], clock), authorisation, clock.now),
    );
  }

  private async cancel(job: MessageOf<'cancel-refund'>): Promise<void> {
    await this.store.change(job, job.data, (ledger, { now }) => {
      const refund = findRefund(ledger, job.data.refundId);
      if (!refund) {
        const standIn = cancelledInAdvance(ledger, job.subject, job.data, now);
        return { ledger: withRefund(ledger, standIn) };
      }
      if (refund.retirement) {
        return { ledger, send: [event('refund.cancelled', referenceOf(refund))] };
      }
      if (refund.committedAt !== null) {
        return { ledger, send: [event('refund.already_sent', referenceOf(refund))] };
      }
      return { ledger: withRefund(ledger, retired(refund, { as: 'cancelled' })) };
    });
  }
}
