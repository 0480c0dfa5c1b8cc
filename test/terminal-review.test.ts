import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { anOrder, aTicket, sharedStack } from './support/index.js';
import { payingOn } from './support/paying.js';
import { linkOf, signedInPerson, signIn, trySignIn } from './support/people.js';

const stack = sharedStack();
const { api, sandbox } = stack;
const { expectTold, makegood, paidOut } = payingOn(stack);
const timeoutMs = 120_000;

async function waiting(priceMinor = 20_000) {
  const order = await sandbox.addOrder(anOrder({ priceMinor }));
  const ticket = aTicket(order);
  const caseId = await api.sendTicket(ticket);
  return { order, ticket, caseId, id: (await api.pendingApproval(caseId)).id };
}

function linkIn({ stdout }: { stdout: string }) {
  const path = /^http\S+$/m.exec(stdout)![0].replace(stack.connection.url, '');
  expect(path).toMatch(/^\/sign-in#link=/);
  return linkOf({ signInLink: { path, expiresAt: '' } });
}

describe('makegood approvals', () => {
  it.concurrent(
    'lists one by its filters, and approves less of it',
    async () => {
      const { id, order, caseId } = await waiting();
      const list = ['approvals', '--order', order.id, '--currency=usd'];
      expect((await makegood(...list, '--min=200')).stdout).toMatch(
        new RegExp(`${id} +${order.id} +USD 200.00 +damaged +\\S+ +0 of 1`),
      );
      expect((await makegood(...list, '--min=200.01', '--json')).stdout).toBe('[]\n');

      const approve = ['approvals', 'approve', id, '--reason=Only the handle broke.'];
      expect(await makegood(...approve, '--amount=12,50')).toMatchObject({
        code: 1,
        stderr: '--amount must be an amount in USD, such as 12.50.\n',
      });
      expect(await makegood(...approve, '--amount=12.5')).toMatchObject({
        code: 0,
        stdout: `Approved USD 12.50 on ${order.id}.\n`,
      });
      await api.waitForState(caseId, 'refunded');
      expect(await paidOut(order)).toEqual([1250]);
    },
    timeoutMs,
  );

  it.concurrent(
    'asks, passes on and rejects, and shows what others wrote as text',
    async () => {
      const { id, order, ticket, caseId } = await waiting();
      const reason = '--reason=Unclear \u001b[2J\u009b2J\u202e';
      await makegood('approvals', 'ask', id, 'Which part broke?', reason);
      await expectTold(ticket, 'Which part broke?');
      const passed = await makegood('approvals', 'pass-on', id, reason, '--json');
      expect(JSON.parse(passed.stdout)).toMatchObject({ status: 'pending', needsSenior: true });

      const shown = await makegood('approvals', 'show', id);
      expect(shown.stdout).toMatch(/ask_customer +- +Unclear .* Asked: Which part broke\?/);
      expect(shown.stdout + passed.stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);

      expect(await makegood('approvals', 'reject', id, reason)).toMatchObject({ code: 0 });
      await api.waitForState(caseId, 'denied');
      expect(await paidOut(order)).toEqual([]);
    },
    timeoutMs,
  );

  it.concurrent(
    'says when a second person is needed, and who was first',
    async () => {
      const { id } = await waiting(150_000);
      const first = await makegood('approvals', 'approve', id, '--reason=Checked.');
      expect(first.stdout).toContain('It needs a second person.');

      const other = await signedInPerson(stack, { name: 'Right\u202eto left' });
      const rejection = { decision: 'rejected', reason: 'No.' };
      await other.request('POST', `/v1/approvals/${id}/decision`, rejection);
      expect(await makegood('approvals', 'reject', id, '--reason=Late.')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Right\ufffdto left has already rejected this.'),
      });
    },
    timeoutMs,
  );
});

it.concurrent(
  'makegood people adds, lists, links and disables someone',
  async () => {
    const email = `staff-${randomUUID()}@example.com`;
    const settings = ['--name=New Reviewer', '--role=reviewer', '--limit=usd=500', '--limit=JPY=9'];
    const session = await signIn(
      stack,
      linkIn(await makegood('people', 'add', email, ...settings)),
    );
    expect(session.view).toMatchObject({ email, limits: { USD: 50_000, JPY: 9 } });

    const link = linkIn(await makegood('people', 'link', email.toUpperCase()));
    expect(await makegood('people', 'disable', email)).toMatchObject({ code: 0 });
    expect((await session.request('GET', '/v1/session')).status).toBe(401);
    expect((await trySignIn(stack, link)).status).toBe(401);
    expect((await makegood('people')).stdout).toMatch(
      new RegExp(`${email} +New Reviewer +reviewer .*USD 500.00.* disabled`),
    );
  },
  timeoutMs,
);

it.concurrent('makegood console prints a link that signs in once', async () => {
  const link = linkIn(await makegood('console'));
  expect((await signIn(stack, link)).view).toMatchObject({ role: 'admin', via: 'session' });
  expect((await trySignIn(stack, link)).status).toBe(401);
});
