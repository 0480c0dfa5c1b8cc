import { readFileSync } from 'node:fs';
import { expect, it, jest } from '@jest/globals';
import type { Page } from 'playwright-core';
import {
  browserTabs,
  browserTimeoutMs,
  button,
  expectAccessible,
  expectText,
} from './support/browser.js';
import { anOrder, aTicket, eventually, runCli, sharedStack } from './support/index.js';

jest.setTimeout(browserTimeoutMs);

const stack = sharedStack();
const { api, sandbox } = stack;
const tabs = browserTabs(stack);

async function downloadBy(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return download.path();
}

it("lets an auditor find an order's payment, and take the case's evidence away", async () => {
  const order = await sandbox.addOrder(anOrder());
  const caseId = await api.sendTicket(aTicket(order));
  await eventually(async () =>
    JSON.stringify(await api.trace(caseId)).includes('refund.succeeded'),
  );

  const page = await tabs.signedIn('auditor', '/audit');
  await page.getByLabel('Order').fill(order.id);
  await page.getByLabel('Event', { exact: true }).fill('refund.succeeded');
  await button(page, 'Search').click();
  await eventually(async () => expect(await page.locator('tbody tr').count()).toBe(1));
  await page.locator('summary').click();
  await expectText(page, '"paidMinor"');

  const { publicKey } = JSON.parse(readFileSync(await downloadBy(page, 'Sign and save'), 'utf8'));
  await expectText(page, publicKey);
  await expectAccessible(page);

  await page.getByRole('link', { name: `Case …${caseId.slice(-8)}` }).click();
  await expectText(page, 'Every record of this case');
  const bundle = await downloadBy(page, 'Download');
  expect(await runCli(['audit', 'verify', bundle, '--public-key', publicKey])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`case ${caseId} in demo is whole`),
  });

  await page.getByLabel('Case id').fill(order.id);
  await button(page, 'Search').click();
  await expectText(page, 'Give the whole id of the case');
});
