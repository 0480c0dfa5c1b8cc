import { createHmac } from 'node:crypto';
import type { Logger } from 'pino';
import type { WebhookEndpoint } from '../config.js';
import { callOverHttp } from '../http-call.js';
import type { Ledger } from './ledger.js';
import { newId, type Change, type WebhookEvent } from './records.js';
import { apiVersion, type StripeObject } from './stripe-objects.js';

export type EventType =
  | 'refund.created'
  | 'refund.updated'
  | 'refund.failed'
  | 'charge.dispute.created'
  | 'charge.dispute.closed';

const timeoutMs = 5000;
const firstRetryMs = 500;
const longestRetryMs = 30_000;
const giveUpAfterMs = 3 * 24 * 3600 * 1000;
/** Keeps a backlog from flooding an endpoint that has just come back. */
const mostRetriesAtOnce = 4;

interface Retry {
  event: WebhookEvent;
  failures: number;
}

/** The changes that put an event on the list of those to deliver. */
export function raise(event: WebhookEvent | null): Change[] {
  return event ? [{ type: 'event_raised', event }] : [];
}

export class Webhooks {
  private readonly due: Retry[] = [];
  private retriesRunning = 0;
  private stopped = false;

  constructor(
    private readonly endpoint: WebhookEndpoint | null,
    private readonly ledger: Ledger,
    private readonly log: Logger,
  ) {}

  /** Null when there is no endpoint to tell. Commit it through `raise`, then `deliver` it. */
  eventAbout(type: EventType, object: StripeObject): WebhookEvent | null {
    if (!this.endpoint) return null;
    const id = newId('evt');
    const createdAtMs = Date.now();
    const body = JSON.stringify({
      id,
      object: 'event',
      api_version: apiVersion,
      created: Math.floor(createdAtMs / 1000),
      data: { object },
      livemode: false,
      pending_webhooks: 1,
      request: { id: null, idempotency_key: null },
      type,
    });
    return { id, type, body, createdAtMs };
  }

  /** Returns whether this attempt succeeded, and never throws. Retries follow by themselves. */
  async deliver(event: WebhookEvent | null, failures = 0): Promise<boolean> {
    if (!event || !this.endpoint || this.stopped) return false;
    const failure = await this.post(event, this.endpoint);
    if (this.stopped) return failure === null;

    if (failure === null || Date.now() - event.createdAtMs > giveUpAfterMs) {
      this.settle(event);
    } else {
      if (failures === 0) this.log.warn({ eventId: event.id, failure }, 'webhook will be retried');
      const delayMs = Math.min(firstRetryMs * 2 ** failures, longestRetryMs);
      setTimeout(() => this.retry({ event, failures: failures + 1 }), delayMs).unref();
    }
    return failure === null;
  }

  /** Takes up what an earlier process left undelivered. */
  resume(): void {
    for (const event of this.ledger.undelivered.values()) this.retry({ event, failures: 1 });
  }

  stop(): void {
    this.stopped = true;
  }

  private retry(retry: Retry): void {
    this.due.push(retry);
    if (this.retriesRunning < mostRetriesAtOnce) void this.workThroughRetries();
  }

  private async workThroughRetries(): Promise<void> {
    this.retriesRunning += 1;
    for (let next = this.due.shift(); next; next = this.due.shift()) {
      await this.deliver(next.event, next.failures);
    }
    this.retriesRunning -= 1;
  }

  private settle(event: WebhookEvent): void {
    try {
      this.ledger.journal.commit([{ type: 'event_settled', eventId: event.id }]);
    } catch (error) {
      this.log.error({ err: error, eventId: event.id }, 'webhook will repeat after a restart');
    }
  }

  /** Returns why it failed, or null. */
  private async post({ body }: WebhookEvent, endpoint: WebhookEndpoint): Promise<string | null> {
    const time = Math.floor(Date.now() / 1000);
    const signature = createHmac('sha256', endpoint.secret).update(`${time}.${body}`).digest('hex');
    try {
      const { status } = await callOverHttp({
        method: 'POST',
        url: endpoint.url,
        headers: {
          'content-type': 'application/json; charset=utf-8',
          'stripe-signature': `t=${time},v1=${signature}`,
        },
        body,
        timeoutMs,
      });
      return status >= 200 && status < 300 ? null : `answered ${status}`;
    } catch (error) {
      return (error as Error).message;
    }
  }
}
