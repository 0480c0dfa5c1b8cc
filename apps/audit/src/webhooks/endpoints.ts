import { randomUUID } from 'node:crypto';
import type {
  EventData,
  NewWebhookEndpoint,
  Redelivery,
  WebhookDelivery,
  WebhookEndpoint,
  WebhookEndpointChange,
  WebhookEndpointWithSecret,
} from '@makegood/contracts';
import { Committer, Database, event, shopSubject, type Sql } from '@makegood/messaging';
import { Refusal, type Visit } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { Courier } from './courier.js';
import { logPing, queueAgain } from './delivery-table.js';
import {
  deleteEndpoint,
  endpointsOf,
  insertEndpoint,
  replaceSecret,
  targetOf,
  updateEndpoint,
} from './endpoint-table.js';
import { newSecret } from './secrets.js';
import { SendWebhooks } from './send-webhooks.js';

const maxEndpoints = 20;

function noSuchEndpoint(): Refusal {
  return new Refusal(404, 'There is no such endpoint.');
}

export async function findEndpoint(sql: Sql, shopId: string, id: string): Promise<WebhookEndpoint> {
  const [endpoint] = await endpointsOf(sql, shopId, id);
  if (!endpoint) throw noSuchEndpoint();
  return endpoint;
}

/** What an admin can do with a shop's endpoints. Each change goes on the trail. */
@Injectable()
export class Endpoints {
  private readonly pinging = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly committer: Committer,
    private readonly courier: Courier,
    private readonly sender: SendWebhooks,
  ) {}

  async create(visit: Visit, given: NewWebhookEndpoint): Promise<WebhookEndpointWithSecret> {
    const { shopId } = visit;
    const { types = [], enabled = true } = given;
    const url = await this.checked(given.url);
    const id = randomUUID();
    const { secret, encryptedSecret } = this.secretFor(id);
    return this.commit(visit, { change: 'created', endpointId: id }, async (sql) => {
      if ((await endpointsOf(sql, shopId)).length >= maxEndpoints) {
        throw new Refusal(409, `A shop may have ${maxEndpoints} endpoints. Delete one first.`);
      }
      await insertEndpoint(sql, { id, shopId, url, types, enabled, encryptedSecret });
      return { ...(await findEndpoint(sql, shopId, id)), secret };
    });
  }

  async change(visit: Visit, id: string, given: WebhookEndpointChange): Promise<WebhookEndpoint> {
    const url = given.url && (await this.checked(given.url));
    return this.commit(visit, { change: 'changed', endpointId: id }, async (sql) => {
      await findEndpoint(sql, visit.shopId, id);
      await updateEndpoint(sql, id, { ...given, url });
      return findEndpoint(sql, visit.shopId, id);
    });
  }

  rotate(visit: Visit, id: string, overlapHours: number): Promise<WebhookEndpointWithSecret> {
    return this.commit(visit, { change: 'secret_rotated', endpointId: id }, async (sql) => {
      await findEndpoint(sql, visit.shopId, id);
      const { secret, encryptedSecret } = this.secretFor(id);
      await replaceSecret(sql, id, encryptedSecret, overlapHours);
      return { ...(await findEndpoint(sql, visit.shopId, id)), secret };
    });
  }

  remove(visit: Visit, id: string): Promise<WebhookEndpoint> {
    return this.commit(visit, { change: 'deleted', endpointId: id }, async (sql) => {
      const endpoint = await findEndpoint(sql, visit.shopId, id);
      await deleteEndpoint(sql, id);
      return endpoint;
    });
  }

  redeliver(visit: Visit, id: string, which: Redelivery): Promise<number> {
    return this.commit(visit, { change: 'redelivered', endpointId: id }, async (sql) => {
      const { enabled } = await findEndpoint(sql, visit.shopId, id);
      if (!enabled) throw new Refusal(409, 'The endpoint is switched off. Switch it on first.');
      const queued = await queueAgain(sql, id, which);
      if (which.eventId && queued === 0) {
        throw new Refusal(404, "The endpoint's log has no such event.");
      }
      return queued;
    });
  }

  /** One attempt, made now, also when the endpoint is off or has a backlog. */
  async ping({ shopId }: Visit, id: string): Promise<WebhookDelivery> {
    const target = await targetOf(this.database, shopId, id);
    if (!target) throw noSuchEndpoint();
    if (this.pinging.has(id)) throw new Refusal(429, 'The last ping is still under way.', 5);

    const payload = {
      id: randomUUID(),
      timestamp: new Date().toISOString(),
      shopId,
      type: 'ping' as const,
      data: { endpointId: id },
    };
    this.pinging.add(id);
    const { attempt } = await this.courier
      .attempt(target, { id: payload.id, body: JSON.stringify(payload) })
      .finally(() => this.pinging.delete(id));
    const status = attempt.outcome === 'delivered' ? 'delivered' : 'failed';
    const delivery: WebhookDelivery = { payload, status, nextAttemptAt: null, attempts: [attempt] };
    await logPing(this.database, target, delivery);
    return delivery;
  }

  private async commit<T>(
    visit: Visit,
    change: EventData<'webhook_endpoint.changed'>,
    work: (sql: Sql) => Promise<T>,
  ): Promise<T> {
    const result = await this.committer.transaction(async (tx) => {
      await tx.lock([`webhook-endpoints/${visit.shopId}`]);
      tx.send(visit.about(shopSubject), event('webhook_endpoint.changed', change));
      return work(tx);
    });
    this.sender.wake();
    return result;
  }

  /** This check tells the admin at once. The one that protects is made at each delivery. */
  private async checked(given: string): Promise<string> {
    const url = new URL(given);
    const verdict = await this.courier.guard.check(url);
    if ('refusal' in verdict) throw new Refusal(400, `url: ${verdict.refusal}`);
    if (verdict.addresses.length === 0)
      throw new Refusal(400, 'url: its host was not found in DNS');
    return url.href;
  }

  private secretFor(id: string): { secret: string; encryptedSecret: string } {
    const secret = newSecret();
    const encryptedSecret = this.courier.keyring.encrypt(secret, id);
    if (encryptedSecret) return { secret, encryptedSecret };
    throw new Refusal(409, 'Webhooks are not set up: the operator must set MAKEGOOD_WEBHOOK_KEYS.');
  }
}
