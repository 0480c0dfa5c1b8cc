import { randomInt } from 'node:crypto';
import { expect, it, jest } from '@jest/globals';
import type { ApprovalView } from '@makegood/contracts';
import type { Page } from 'playwright-core';
import {
  browserTabs,
  browserTimeoutMs,
  button,
  caseInQueue,
  expectAccessible,
  expectText,
  heading,
} from './support/browser.js';
import { anOrder, aTicket, bodyOf, daysAgo, eventually, sharedStack } from './support/index.js';

jest.setTimeout(browserTimeoutMs);

const stack = sharedStack();
const { api, sandbox } = stack;
const tabs = browserTabs(stack);

/** Other tests share the queue. A price of their own keeps these cases apart from theirs. */
async function ownQueue(length: number) {
  const priceMinor = randomInt(10 ** 6, 10 ** 8);
  const add = () => caseInQueue(stack, anOrder({ currency: 'NZD', priceMinor }));
  const cases = [];
  for (let count = 0; count < length; count++) cases.push(await add());
  const filter = `?currency=NZD&minAmountMinor=${priceMinor}&maxAmountMinor=${priceMinor}`;
  return { cases, filter, priceMinor, add };
}

function standingOf({ approval }: { approval: ApprovalView }) {
  return bodyOf(api.request<ApprovalView>('GET', `/v1/approvals/${approval.id}`));
}

async function readyToDecide(page: Page, orderId: string) {
  await heading(page, orderId).waitFor();
  await page.getByRole('button', { name: 'Reject', disabled: false }).waitFor();
}

it('approves with one click, goes to the next case, and rejects that', async () => {
  const { cases, filter, priceMinor, add } = await ownQueue(1);
  const page = await tabs.signedIn({ name: 'First Reviewer' }, `/queue${filter}`);
  const [first, second] = [cases[0]!, await add()];
  await expectText(page, second.order.id);
  await expectAccessible(page);

  await page.getByRole('link', { name: first.order.id }).click();
  const panel = (name: string) => page.getByRole('region', { name, exact: true }).innerText();
  expect(await panel('Order')).toMatch(/Verified[^]*Stoneware mug/);
  expect(await panel('The customer’s claims')).toMatch(/Not verified[^]*Damaged/);
  await expectText(page, 'Rule-made');
  expect(await panel('Recommendation')).toMatch(/Awaiting approval[^]*Approve NZ/);
  await page.getByRole('link', { name: first.order.payments[0]!.id }).click();
  expect(await page.locator(':focus').innerText()).toMatch(
    /At the provider[^]*Settled[^]*refundable/,
  );
  await expectAccessible(page);
  await button(page, /^Approve NZ/).click();

  await heading(page, second.order.id).waitFor();
  await page.getByLabel('Reason for your decision').fill('The photo shows another mug.');
  await button(page, 'Reject').click();
  await expectText(page, 'Nothing matches this view');

  await api.waitForState(first.caseId, 'refunded');
  expect(await sandbox.refunds(first.order.id)).toMatchObject([{ amountMinor: priceMinor }]);
  expect(await standingOf(second)).toMatchObject({
    status: 'rejected',
    reviews: [{ reviewerName: 'First Reviewer', reason: 'The photo shows another mug.' }],
  });
  expect(await sandbox.refunds(second.order.id)).toEqual([]);
});

it('pays a large refund only after two different people approve it', async () => {
  const { order, caseId } = await caseInQueue(stack, anOrder({ priceMinor: 150_000 }));
  const first = await tabs.signedIn({ name: 'First Reviewer' }, `/cases/${caseId}`);
  await button(first, 'Approve $1,500.00').click();
  await expectText(first, 'It needs a second person');
  expect(await button(first, 'Approve $1,500.00').isDisabled()).toBe(true);
  expect(await sandbox.refunds(order.id)).toEqual([]);

  const second = await tabs.signedIn({ name: 'Second Reviewer' }, `/cases/${caseId}`);
  await expectText(second, '1 of 2 approvals');
  await button(second, 'Approve $1,500.00').click();
  await first.getByText('Refunded', { exact: true }).waitFor();
  expect(await sandbox.refunds(order.id)).toMatchObject([{ amountMinor: 150_000 }]);
});

it('tells the slower of two reviewers who decided first', async () => {
  const { order, caseId } = await caseInQueue(stack, anOrder({ priceMinor: 30_000 }));
  const slower = await tabs.signedIn({ name: 'Slower Reviewer' }, `/cases/${caseId}`);
  const faster = await tabs.signedIn({ name: 'Faster Reviewer' }, `/cases/${caseId}`);
  await slower.route('**/decision', async (approving) => {
    await button(faster, 'Reject').click();
    await expectText(faster, 'Rejected the refund');
    await approving.continue();
  });

  await button(slower, 'Approve $300.00').click();
  expect(await slower.getByRole('alert').innerText()).toContain('Faster Reviewer has already');
  await button(slower, 'Approve $300.00').waitFor({ state: 'detached' });
  await api.waitForState(caseId, 'denied');
  expect(await sandbox.refunds(order.id)).toEqual([]);
});

it('is worked through with the keyboard alone', async () => {
  const { cases, filter } = await ownQueue(4);
  const [less, asked, passed, rejected] = cases.map(({ order }) => order.id);
  const page = await tabs.signedIn({}, `/queue${filter}`);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const typeInto = async (label: string, text: string) => {
    await page.getByLabel(label).and(page.locator(':focus')).waitFor();
    await page.keyboard.type(text);
  };

  await expectText(page, rejected!);
  await press('j', 'j', 'k', 'Enter');
  await readyToDecide(page, less!);
  await press('l');
  await typeInto('Amount in NZD', '12.5');
  await press('Tab');
  await page.keyboard.type('A small scratch');
  await press('Enter');

  await readyToDecide(page, asked!);
  await press('q');
  await typeInto('Question', 'Could you send a photo?');
  await press('Tab', 'Tab', 'Enter');

  await readyToDecide(page, passed!);
  await press('s');

  await readyToDecide(page, rejected!);
  await press('n');
  await typeInto('Reason for your decision', 'a repeat, as last year');
  await press('Escape', 'r');
  await heading(page, 'Queue').waitFor();

  expect(await Promise.all(cases.map(standingOf))).toMatchObject([
    { status: 'approved', amountMinor: 1250 },
    { status: 'pending', question: 'asked' },
    { status: 'pending', needsSenior: true },
    { status: 'rejected', reviews: [{ reason: 'a repeat, as last year' }] },
  ]);
});

it('decides one case, however long a key is held or however often it is hit', async () => {
  const { cases, filter } = await ownQueue(3);
  const page = await tabs.signedIn({}, `/queue/${cases[0]!.caseId}${filter}`);

  await readyToDecide(page, cases[0]!.order.id);
  await page.keyboard.down('r');
  await readyToDecide(page, cases[1]!.order.id);
  for (let repeats = 0; repeats < 5; repeats++) await page.keyboard.down('r');
  await page.keyboard.up('r');

  // Inside the page, where a busy machine cannot put a pause between two presses.
  await page.evaluate(`window.presses = 0; window.hitting = setInterval(() => {
    presses++;
    document.querySelector('main').dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true }));
  }, 100)`);
  await heading(page, cases[2]!.order.id).waitFor();
  await page.evaluate('presses = 0');
  await eventually(() => page.evaluate<boolean>('presses > 15'));
  await page.evaluate('clearInterval(hitting)');

  const statuses = (await Promise.all(cases.map(standingOf))).map(({ status }) => status);
  expect(statuses).toEqual(['rejected', 'approved', 'pending']);
});

it('decides in bulk, and names the one that another reviewer has claimed', async () => {
  const { cases, filter } = await ownQueue(2);
  const other = await tabs.signedIn({ name: 'Other Reviewer' }, `/cases/${cases[1]!.caseId}`);
  await button(other, 'Claim').click();
  const page = await tabs.signedIn({}, `/queue${filter}`);
  await expectText(page, 'Claimed by Other Reviewer');

  await page.getByLabel('Select all').check();
  await button(page, 'Approve').click();
  await page.getByLabel('Reason').fill('One damaged pallet.');
  await page.keyboard.press('Enter');

  const outcome = page.getByRole('dialog', { name: '1 of 2 not decided' });
  expect(await outcome.innerText()).toContain('Other Reviewer has claimed');
  const statuses = (await Promise.all(cases.map(standingOf))).map(({ status }) => status);
  expect(statuses).toEqual(['approved', 'pending']);
});

it.each([
  { currency: 'JPY', shown: '¥45,000', mistake: '120.5', typed: '12000', paidMinor: 12_000 },
  { currency: 'KWD', shown: /KWD\s45\.000/, mistake: '12,500', typed: '12.5', paidMinor: 12_500 },
])('grants an exception for a part, in $currency', async (amounts) => {
  const { currency, shown, mistake, typed, paidMinor } = amounts;
  const late = { placedAt: daysAgo(95), deliveredAt: daysAgo(90) };
  const order = await sandbox.addOrder(anOrder({ currency, priceMinor: 45_000, ...late }));
  const caseId = await api.sendTicket(aTicket(order));
  await api.waitForState(caseId, 'denied');
  const page = await tabs.signedIn('reviewer', `/cases/${caseId}`);
  await expectText(page, shown);

  await button(page, 'Make an exception').click();
  await page.getByLabel('Reason').fill('The parcel lay at a depot.');
  await page.getByLabel('Amount').fill(mistake);
  await page.keyboard.press('Enter');
  await expectText(page, `Write an amount in ${currency}`);
  await expectAccessible(page);
  await page.getByLabel('Amount').fill(typed);
  await page.keyboard.press('Enter');

  await api.waitForState(caseId, 'refunded');
  expect(await sandbox.refunds(order.id)).toMatchObject([{ amountMinor: paidMinor }]);
});

it('shows markup in a ticket as text', async () => {
  const markup = '<img src="/marked" id="planted"><b id="planted">bold</b>';
  const escaped = markup.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const order = anOrder({ priceMinor: 30_000 });
  order.lines[0]!.name = `Mug ${markup}`;
  const { caseId } = await caseInQueue(stack, order, {
    ticketId: `${order.id} ${markup}`,
    subject: `Broken ${markup}`,
    // Intake reduces HTML to its text, which here is markup again.
    text: `<p>My mug from order ${order.id} arrived broken, please refund it. ${escaped}</p>`,
    attachments: [{ name: `Photo ${markup}`, url: `${stack.connection.url}/photo.jpg` }],
  });
  const page = await tabs.signedIn('reviewer', `/cases/${caseId}`);

  await expectText(page, `please refund it. ${markup}`);
  await expectText(page, `Mug ${markup}`);
  const attachment = page.getByRole('link', { name: `Photo ${markup}` });
  expect(await attachment.getAttribute('rel')).toBe('noopener noreferrer');
  expect(await page.locator('#planted').count()).toBe(0);
});
