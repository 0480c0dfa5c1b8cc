import { setTimeout as sleep } from 'node:timers/promises';
import {
  Committer,
  Database,
  event,
  newOrigin,
  shopSubject,
  type Message,
  type Sql,
} from '@makegood/messaging';
import { LOG, type Logger } from '@makegood/service';
import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { attemptTimeoutMs, Courier } from './courier.js';
import {
  leaseDue,
  pruneDeliveries,
  queueDeliveries,
  recordAttempt,
  type Leased,
} from './delivery-table.js';
import { markGone } from './endpoint-table.js';
import { payloadOf } from './payloads.js';
import { afterAttempt, isGone } from './retries.js';

const perEndpoint = 8;
const leaseMs = 4 * attemptTimeoutMs;
const pollMs = 5000;
const pruneEveryMs = 3_600_000;
const stopGraceMs = 5000;

/**
 * Sends the deliveries that are due. They are not jobs, since jobs share their workers: here a
 * receiver that hangs holds only its own few sockets.
 */
@Injectable()
export class SendWebhooks implements OnModuleInit, OnModuleDestroy {
  private readonly underWay = new Map<Leased, Promise<void>>();
  private readonly queued = new WeakSet<Message>();
  private timers: NodeJS.Timeout[] = [];
  private leasing: Promise<void> | undefined;
  private woken = false;
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly committer: Committer,
    private readonly courier: Courier,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onModuleInit(): void {
    const prune = (): void => void pruneDeliveries(this.database).catch(this.warn('not pruned'));
    this.timers = [setInterval(() => this.wake(), pollMs), setInterval(prune, pruneEveryMs)];
    prune();
  }

  /** An attempt that is cut off is made again when its lease ends. */
  async onModuleDestroy(): Promise<void> {
    this.stopped = true;
    this.timers.forEach(clearInterval);
    await this.leasing;
    const grace = sleep(stopGraceMs, undefined, { ref: false });
    await Promise.race([Promise.all(this.underWay.values()), grace]);
  }

  /** Call it in the transaction that appends the events to the trail, so that none is lost. */
  async queue(sql: Sql, shopId: string, events: Message[]): Promise<void> {
    const payloads = events.flatMap((message) => payloadOf(message) ?? []);
    const wanted = new Set(await queueDeliveries(sql, shopId, payloads));
    for (const message of events) if (wanted.has(message.id)) this.queued.add(message);
  }

  /** Call it once that transaction has committed. */
  wakeFor(message: Message): void {
    if (this.queued.delete(message)) this.wake();
  }

  wake(): void {
    if (this.stopped) return;
    this.woken = true;
    this.leasing ??= this.startDue()
      .catch(this.warn('not read'))
      .finally(() => {
        this.leasing = undefined;
        if (this.woken) this.wake();
      });
  }

  private async startDue(): Promise<void> {
    this.woken = false;
    const busy = new Map<string, number>();
    for (const { endpointId } of this.underWay.keys()) {
      busy.set(endpointId, (busy.get(endpointId) ?? 0) + 1);
    }
    for (const delivery of await leaseDue(this.database, { perEndpoint, busy, leaseMs })) {
      const sending = this.send(delivery)
        .catch(this.warn('not updated'))
        .finally(() => {
          this.underWay.delete(delivery);
          this.wake();
        });
      this.underWay.set(delivery, sending);
    }
  }

  private async send(delivery: Leased): Promise<void> {
    const { shopId, endpointId, eventId: id, body, failures } = delivery;
    const { result, attempt } = await this.courier.attempt(delivery, { id, body });
    const next = afterAttempt(result, failures, Math.random());
    if (isGone(result)) await this.switchOff(delivery);
    await recordAttempt(this.database, delivery, attempt, next);

    if (next.waitMs !== null && next.waitMs < 2 * pollMs) {
      setTimeout(() => this.wake(), next.waitMs + 5).unref();
    }
    if (next.status === 'failed') {
      const { outcome, status } = attempt;
      this.log.warn({ shopId, endpointId, id, outcome, status }, 'gave up on a webhook');
    }
  }

  private switchOff(delivery: Leased): Promise<void> {
    const { shopId, endpointId } = delivery;
    return this.committer.transaction(async (tx) => {
      if (!(await markGone(tx, delivery))) return;
      const gone = event('webhook_endpoint.changed', { change: 'gone', endpointId });
      tx.send(newOrigin(shopId, shopSubject), gone);
    });
  }

  private warn(failure: string): (error: unknown) => void {
    return (error) => this.log.warn({ err: error }, `webhook deliveries ${failure}; will retry`);
  }
}
