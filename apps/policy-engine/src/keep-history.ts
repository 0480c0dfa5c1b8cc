import { Committer, Messaging, type Message } from '@makegood/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { customerLock, recordEnding, recordOutsideActivity } from './history.js';

interface Ending {
  cause: Message;
  revision: number;
  removed: boolean;
  rejected?: boolean;
  version: number;
}

const endingsWithoutPayment = [
  'refund.denied',
  'refund.rejected',
  'refund.withdrawn',
  'refund.expired',
  'refund.shadowed',
  'refund.escalated',
] as const;

const newsOfAPayment = [
  'refund.in_doubt',
  'refund.pending',
  'refund.unresolved',
  'refund.succeeded',
  'refund.failed',
] as const;

/** Keeps in a customer's history only what was paid or still may be. */
@Injectable()
export class KeepHistory implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
  ) {}

  onModuleInit(): void {
    const record = this.committer.batched<Ending>({
      locksOf: () => [],
      run: async (tx, endings) => {
        for (const { cause, revision, ...ending } of endings) {
          await recordEnding(tx, { shopId: cause.shopId, caseId: cause.subject, revision }, ending);
        }
      },
    });

    this.messaging.on(endingsWithoutPayment, (cause) =>
      record({
        cause,
        revision: cause.data.revision,
        removed: true,
        rejected: cause.name === 'refund.rejected',
        version: 0,
      }),
    );
    this.messaging.on(newsOfAPayment, (cause) => {
      const { revision, status, version } = cause.data;
      return record({ cause, revision, removed: status === 'failed', version });
    });
    this.messaging.on('customer.outside_activity_seen', (seen) =>
      this.committer.commit(seen, [customerLock(seen.shopId, seen.data.customerKey)], (tx) =>
        recordOutsideActivity(tx, seen.shopId, seen.data),
      ),
    );
  }
}
