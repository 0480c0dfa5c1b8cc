import { readFile } from 'node:fs/promises';
import { expect, it, jest } from '@jest/globals';
import type { Overview } from '@makegood/contracts';
import type { Page } from 'playwright-core';
import {
  browserTabs,
  browserTimeoutMs,
  button,
  expectAccessible,
  expectText,
  heading,
} from './support/browser.js';
import { anOrder, aTicket, bodyOf, eventually, sharedStack } from './support/index.js';

jest.setTimeout(browserTimeoutMs);

const stack = sharedStack();
const { api, sandbox } = stack;
const tabs = browserTabs(stack);

const health = (page: Page) => page.getByRole('region', { name: 'Health' });

it('shows an auditor the money in each currency, and gives them the month-end file', async () => {
  // No other test pays in kroner.
  const order = await sandbox.addOrder(anOrder({ currency: 'DKK', priceMinor: 12_550 }));
  const caseId = await api.sendTicket(aTicket(order));
  await api.decide((await api.pendingApproval(caseId)).id, 'approved');
  await api.waitForEvents(caseId, 'refund.succeeded');
  await api.waitForEvents(caseId, 'message.received');
  const { period } = await bodyOf(api.request<Overview>('GET', '/v1/reports/overview'));
  const { amountMinor } = period.refunded.find(({ currency }) => currency === 'DKK')!;
  const shown = (amountMinor / 100).toLocaleString('en-US', { style: 'currency', currency: 'DKK' });

  const page = await tabs.signedIn('auditor', '/overview?days=7');
  await page.getByRole('navigation', { name: 'Currency' }).getByText('DKK').first().click();
  await page.getByText('Show as a table: Money refunded in DKK').click();
  const table = page.getByRole('table', { name: 'Money refunded in DKK' });
  await table.getByRole('cell', { name: shown }).waitFor();
  expect(await table.getByRole('row').count()).toBe(8);
  await expectAccessible(page);
  expect(await health(page).innerText()).not.toMatch(/Dead letters|Reviews overdue/);

  await button(page, 'Month-end CSV').click();
  // No month ends in this zone while the test runs, even on the night that one ends in UTC.
  const zone = new Date().getUTCDate() > 15 ? 'Pacific/Pago_Pago' : 'Pacific/Kiritimati';
  await page.getByLabel('Time zone').selectOption(zone);
  await page.getByLabel('Month', { exact: true }).selectOption({ index: 0 });
  await page.getByLabel('Format').selectOption('semicolon');
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download' }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^refunds-demo-\d{4}-\d\d-so-far\.csv$/);
  expect(await readFile(await download.path(), 'utf8')).toContain(`;${order.id};DKK;125,50;`);
});

it('starts a reviewer on the queue, and leads from the overview back to it', async () => {
  const page = await tabs.signedIn('reviewer');
  await eventually(async () => expect(page.url()).toMatch(/\/queue$/));
  await page.goto('/overview?first=2020-01-01&last=2020-01-31');
  await expectText(page, 'No cases in this period');
  expect(await button(page, 'Month-end CSV').count()).toBe(0);
  await health(page).getByRole('link', { name: 'Reviews overdue' }).click();
  await eventually(async () => expect(page.url()).toContain('/queue?escalated=true'));
});

it('shows an admin the health of the services when the figures cannot be read', async () => {
  const page = await tabs.signedIn('admin');
  await page.route('**/v1/reports/overview*', (route) => route.abort());
  await page.getByRole('link', { name: 'Overview' }).click();
  await expectText(page, 'Makegood did not answer');
  const services = health(page).getByRole('list', { name: 'Services' });
  await eventually(async () => expect(await services.getByText('Up').count()).toBe(6));
  await health(page).getByRole('link', { name: 'Dead letters' }).click();
  await heading(page, 'Operations').waitFor();
});
