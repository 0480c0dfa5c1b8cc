import { randomUUID } from 'node:crypto';
import { expect, it, jest } from '@jest/globals';
import type { Page } from 'playwright-core';
import { aPdf } from '../apps/intake/test/knowledge-pdf.js';
import {
  browserTabs,
  browserTimeoutMs,
  button,
  expectAccessible,
  expectText,
  heading,
} from './support/browser.js';
import { sharedStack } from './support/index.js';

jest.setTimeout(browserTimeoutMs);

const tabs = browserTabs(sharedStack());
const markup = '<img src=x onerror=alert(1)>';

async function choose(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.getByLabel('File').setInputFiles({ name, mimeType: '', buffer });
}

it('uploads a document, finds its passage, pins it in a draft, and says why a scan failed', async () => {
  const word = `w${randomUUID().slice(0, 8)}`;
  const name = `care-guide-${word}`;
  const filler = Array.from({ length: 60 }, (_, index) => `# Part ${index}\n\nNothing here.`);
  const text = [...filler, `# Teapots\n\nRinse a ${word} teapot: \`${markup}\``].join('\n\n');

  const page = await tabs.signedIn('admin', '/knowledge');
  await button(page, 'Upload a document').click();
  await choose(page, `Care Guide ${word}.md`, Buffer.from(text));
  await page.getByLabel('Audience').selectOption('customers');
  await button(page, 'Upload').click();
  await heading(page, name).waitFor();
  await heading(page, 'Part 0').waitFor();

  await button(page, 'Upload a new version').click();
  await choose(page, 'scan.pdf', aPdf([[]]));
  await button(page, 'Upload').click();
  await expectText(page, /probably a scan/);
  expect(await button(page, 'Pin in a draft').count()).toBe(0);

  await page.getByRole('link', { name: 'Knowledge' }).first().click();
  await page.getByLabel('Words or a question').fill(word);
  await page.keyboard.press('Enter');
  await expectText(page, 'Nothing was found in the pinned versions.');
  await page.getByLabel('Versions').selectOption('newest');
  await expectText(page, markup);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Teapots' }).click();
  await page.locator('li[aria-current=true]', { hasText: markup }).waitFor();
  expect(page.url()).toContain(`/knowledge/${name}?version=1&passage=${name}.1.61`);
  await expectAccessible(page);

  await button(page, 'Pin in a draft').click();
  await page.getByRole('combobox', { name }).waitFor();
  await page.getByLabel('Note').fill('The care guide');
  await button(page, 'Save as a draft').click();
  await page.locator('ins', { hasText: `+${name}, version 1` }).waitFor();

  const reviewer = await tabs.signedIn('reviewer', `/knowledge/${name}?version=1`);
  await heading(reviewer, 'Part 0').waitFor();
  expect(await reviewer.getByRole('button', { name: /Upload|Pin/ }).count()).toBe(0);
});
