import { createPrivateKey, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  databaseSchemaOf,
  serviceNames,
  textToSign,
  type Authorisation,
} from '@makegood/contracts';
import { jobQueueOf, newOrigin, Queues, type Message } from '@makegood/messaging';
import pg from 'pg';
import { pino } from 'pino';
import { anOrder, aTicket, eventually, sharedStack } from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const { servers, shopId } = stack.connection;

async function signedInAs<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client(url);
  await client.connect();
  return work(client).finally(() => client.end());
}

async function refundAMug() {
  const order = await sandbox.addOrder(anOrder());
  const caseId = await api.sendTicket(aTicket(order));
  await api.waitForState(caseId, 'refunded');
  return caseId;
}

it.each([...serviceNames, 'queue'] as const)(
  "the database role of %s can read no other service's schema",
  async (role) => {
    const readable = await signedInAs(servers.roleUrls[role], async (client) => {
      const names = [];
      for (const name of serviceNames) {
        const outcome = await client.query(`SELECT FROM ${databaseSchemaOf(name)}.outbox`).then(
          () => 'read',
          (error: Error) => error.message,
        );
        if (!outcome.startsWith('permission denied')) names.push([name, outcome]);
      }
      return names;
    });

    expect(readable).toEqual(role === 'queue' ? [] : [[role, 'read']]);
  },
);

it('a refunded case leaves no job for another service to be sent again', async () => {
  const caseId = await refundAMug();

  for (const name of serviceNames) {
    await signedInAs(servers.roleUrls[name], (client) =>
      eventually(async () => {
        const { rows } = await client.query(
          "SELECT message->>'name' FROM outbox WHERE message->>'subject' = $1 AND worker <> $2",
          [caseId, name],
        );
        expect(rows).toEqual([]);
      }),
    );
  }
});

describe('an execute-refund job put straight on the queue', () => {
  const { signing } = JSON.parse(readFileSync(path.join(stack.dataDir, 'secrets.json'), 'utf8'));
  const der = Buffer.from(signing.privateKey, 'base64');
  const approvalsKey = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
  const anotherKey = generateKeyPairSync('ed25519').privateKey;
  let queues: Queues;

  beforeAll(async () => {
    queues = await Queues.open(servers.queueUrl, servers.namespace, pino({ enabled: false }));
  });
  afterAll(() => queues.close());

  function signed(authorisation: Authorisation, key = approvalsKey) {
    const payload = JSON.stringify(authorisation);
    const signature = sign(null, Buffer.from(textToSign(payload)), key).toString('base64');
    return { payload, signature };
  }

  /** Asks for the whole amount of a case that is still waiting for its reviewer. */
  async function enqueue(dataOf: (authorisation: Authorisation) => unknown) {
    const amountMinor = 45_000;
    const order = await sandbox.addOrder(anOrder({ priceMinor: amountMinor }));
    const ticket = aTicket(order);
    const caseId = await api.sendTicket(ticket);
    await api.waitForState(caseId, 'awaiting_review');

    const time = new Date().toISOString();
    const data = dataOf({
      refundId: randomUUID(),
      shopId,
      caseId,
      ticketId: ticket.ticketId,
      revision: 1,
      round: 1,
      orderId: order.id,
      currency: 'USD',
      amountMinor,
      lines: [{ lineId: 'l1', quantity: 1, orderedQuantity: 1 }],
      shippingMinor: 0,
      duplicateCharge: false,
      payments: [{ id: order.payments[0]!.id, amountMinor, capturedMinor: amountMinor }],
      knownRefunds: [],
      knownDisputes: [],
      approvers: [],
      policyVersion: 'any',
      issuedAt: time,
      expiresAt: new Date(Date.now() + 300_000).toISOString(),
    });
    const job: Message = {
      ...newOrigin(shopId, caseId),
      id: randomUUID(),
      kind: 'job',
      name: 'execute-refund',
      source: 'approval',
      actor: { kind: 'service', id: 'approval' },
      time,
      sequence: 0,
      data,
    };
    await queues.add(jobQueueOf('refund-executor'), [{ name: job.name, data: job }]);
    return { orderId: order.id, caseId };
  }

  it.each<[string, string, (authorisation: Authorisation) => unknown]>([
    ['is unsigned', 'unsigned', (given) => ({ payload: JSON.stringify(given) })],
    ["has another key's signature", 'bad_signature', (given) => signed(given, anotherKey)],
    [
      'was raised after signing',
      'bad_signature',
      (given) => {
        const payments = [{ ...given.payments[0]!, amountMinor: 100 }];
        const small = signed({ ...given, amountMinor: 100, payments });
        return { ...small, payload: JSON.stringify(given) };
      },
    ],
    ['is for another case', 'wrong_case', (given) => signed({ ...given, caseId: randomUUID() })],
  ])('pays nothing when it %s', async (_, cause, dataOf) => {
    const { orderId, caseId } = await enqueue(dataOf);

    await eventually(async () => {
      const refusal = (await api.trace(caseId)).find(({ type }) => type.includes('.refused'));
      expect(refusal?.data).toEqual({ cause });
    });
    expect(await sandbox.refunds(orderId)).toEqual([]);
  });

  it("pays with approval's signature, so nothing else stopped the others", async () => {
    const { orderId } = await enqueue(signed);

    await eventually(async () =>
      expect(await sandbox.refunds(orderId)).toMatchObject([{ amountMinor: 45_000 }]),
    );
  });
});
