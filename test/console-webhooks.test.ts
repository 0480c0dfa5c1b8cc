import { afterAll, expect, it, jest } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import {
  browserTabs,
  browserTimeoutMs,
  button,
  expectAccessible,
  expectText,
  heading,
} from './support/browser.js';
import { eventually, sharedStack } from './support/index.js';
import { WebhookReceiver } from './support/webhook-receiver.js';

jest.setTimeout(browserTimeoutMs);

const stack = sharedStack();
const tabs = browserTabs(stack);
const receiver = await new WebhookReceiver().start();
afterAll(() => receiver.stop(stack.api));

it('adds an endpoint, pings it, rotates its secret, redelivers and deletes it', async () => {
  const pings = () => receiver.received.filter(({ payload }) => payload.type === 'ping');
  const page = await tabs.signedIn('admin', '/webhooks');
  const takeSecret = async () => {
    const secret = await page.getByLabel('Secret', { exact: true }).inputValue();
    await button(page, 'Done').click();
    return secret;
  };

  await button(page, 'Add an endpoint').click();
  await page.getByLabel('Address').fill(receiver.url);
  await page.getByRole('switch', { name: 'Every event' }).click();
  await button(page, 'Add').click();
  await expectText(page, 'Choose at least one event.');
  await page.getByLabel('refund.failed').check();
  await expectAccessible(page);
  await button(page, 'Add').click();
  const first = await takeSecret();
  await page.getByRole('link', { name: receiver.url }).click();

  await button(page, 'Send a ping').click();
  await expectText(page, 'The ping was delivered.');
  await button(page, 'Rotate the secret').click();
  await button(page, 'Rotate').click();
  const second = await takeSecret();
  await expectText(page, 'Old secret ends');
  await button(page, 'Redeliver: ping').click();
  const { body, headers } = await eventually(() => pings()[1] ?? false);
  for (const secret of [first, second]) {
    expect(new Webhook(secret).verify(body, headers)).toEqual(pings()[0]!.payload);
  }
  await expectText(page, '2 attempts');
  await expectAccessible(page);

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await heading(page, 'Webhooks').waitFor();
  await page.getByRole('link', { name: receiver.url }).waitFor({ state: 'detached' });
});
