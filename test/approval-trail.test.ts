import { createHash } from 'node:crypto';
import { afterAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { anOrder, aTicket, eventually, sharedStack } from './support/index.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const database = new pg.Pool({ connectionString: stack.connection.servers.roleUrls.audit });

afterAll(() => database.end());

async function trailOfAReviewedRefund() {
  const order = await sandbox.addOrder(anOrder({ priceMinor: 150_000 }));
  const caseId = await api.sendTicket(aTicket(order));
  const { id } = await api.pendingApproval(caseId);
  await api.decide(id, 'approved');
  await api.decide(id, 'approved', 'admin');
  return eventually(async () => {
    const trail = await api.trace(caseId);
    for (const step of ['refund.decided', 'refund.authorised', 'refund.succeeded']) {
      expect(trail.map(({ type }) => type)).toContainEqual(expect.stringContaining(step));
    }
    for (const source of new Set(trail.map((event) => event.source))) {
      const numbers = trail
        .filter((event) => event.source === source)
        .map(({ sequence }) => sequence);
      expect(numbers).toEqual(numbers.map((_, index) => index + 1));
    }
    return trail;
  });
}

describe('the audit trail', () => {
  it('says who approved and on which facts, without gaps or prose', async () => {
    const trail = await trailOfAReviewedRefund();

    const named = (name: string) => trail.filter(({ type }) => type.includes(name));
    expect(named('review.recorded').map(({ actor }) => actor)).toEqual([
      { kind: 'person', id: 'demo-reviewer' },
      { kind: 'person', id: 'demo-admin' },
    ]);
    expect(named('refund.decided')[0]?.data).toMatchObject({
      policyVersion: expect.stringMatching(/^[0-9a-f]{64}$/),
      facts: { identity: 'email_match', order: { payments: [{ capturedMinor: 150_000 }] } },
    });
    expect(JSON.stringify(trail)).not.toContain('Checked against the order');
  });

  it('is one hash chain for the shop', async () => {
    await trailOfAReviewedRefund();
    const { rows } = await database.query<{ event: string; hash: string }>(
      "SELECT event, hash FROM records WHERE shop_id = 'demo' ORDER BY position",
    );

    const recomputed = rows.map(({ event }, index) => {
      const previous = rows[index - 1]?.hash ?? '0'.repeat(64);
      return createHash('sha256')
        .update(`${previous}\n${index + 1}\n${event}`)
        .digest('hex');
    });

    expect(rows.length).toBeGreaterThan(10);
    expect(rows.map(({ hash }) => hash)).toEqual(recomputed);
  });

  it.each(["UPDATE records SET event = '' WHERE false", 'DELETE FROM records WHERE false'])(
    'refuses %s',
    (statement) => expect(database.query(statement)).rejects.toThrow('permission denied'),
  );

  it('is closed to a reviewer and an integration', async () => {
    const caseId = await api.sendTicket(aTicket(anOrder()));
    for (const as of ['reviewer', 'integration'] as const) {
      expect((await api.request('GET', `/v1/cases/${caseId}/trace`, { as })).status).toBe(403);
    }
  });
});
