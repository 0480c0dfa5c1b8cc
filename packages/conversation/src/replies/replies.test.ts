import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { parseRepliesFile, placeholdersIn, templates } from '@makegood/publication';
import { frameReply } from './model-frame.js';
import { render, type RenderContext } from './render.js';
import { money } from './wording.js';

const parse = (text: string) => parseRepliesFile('replies.yaml', Buffer.from(text));

function contextOf(changes: Partial<RenderContext> = {}): RenderContext {
  return { shopName: 'Demo', locales: ['en-US'], translations: new Map(), lines: [], ...changes };
}

describe('a reply', () => {
  it.each([
    ['en-US', money(123_456, 'USD'), '$1,234.56'],
    ['de-DE', money(123_456, 'EUR'), '1.234,56 €'],
    ['en-US', money(1500, 'JPY'), '¥1,500'],
    ['en-US', money(1250, 'KWD'), 'KWD 1.250'],
  ])('writes an amount for %s', (locale, amount, expected) => {
    const text = render(
      { template: 'refunded', values: { amount } },
      contextOf({ locales: [locale] }),
    );
    expect(text.replaceAll('\u00a0', ' ')).toContain(`refunded ${expected} for`);
  });

  it("writes a date in the customer's way", () => {
    const values = { date: { date: '2026-03-04T12:00:00Z' } };
    const wording = { template: 'denied_outside_window', values } as const;
    expect(render(wording, contextOf())).toContain('March 4, 2026');
    expect(render(wording, contextOf({ locales: ['en-GB'] }))).toContain('4 March 2026');
  });

  it("keeps a product's name as text", () => {
    const lines = [{ id: 'l1', name: '{order} $& mug', quantity: 2 }] as RenderContext['lines'];
    const values = { order: 'ORD1', items: { revision: 1, items: 'all' } } as const;
    expect(render({ template: 'ask_items', values }, contextOf({ lines }))).toContain(
      '2 × {order} $& mug',
    );
  });

  it("falls back from a region to its language, the shop's, and then English", () => {
    const translations = parse(
      'de: {ask_order: Nummer?}\nfr: {ask_order: Numéro?, withdrawn: Annulé}',
    );
    const context = contextOf({ translations, locales: ['de-AT', 'fr-FR'] });

    expect(render({ template: 'ask_order' }, context)).toBe('Nummer?');
    expect(render({ template: 'withdrawn' }, context)).toBe('Annulé');
    expect(render({ template: 'ask_need' }, context)).toBe(templates.ask_need);
  });
});

describe('a replies file', () => {
  it.each([
    ['de:\n  refunded: Erstattet {amount}', /replies\.yaml.*2.*must contain \{refundId\}/],
    ['de:\n  denied: Nein {amount}', /\{amount\} is not known here/],
    ['de:\n  refundet: Ja', /refundet/],
    ['not a language:\n  denied: Nein', /not a language/],
  ])('names the mistake in %j', (text, cause) => {
    expect(() => parse(text)).toThrow(cause);
  });

  it('has every template and placeholder documented', () => {
    const page = readFileSync(new URL('../../../../docs/replies.md', import.meta.url), 'utf8');
    const rows = [...page.matchAll(/^\| `(\w+)` +\|[^|]*\|([^|]*)\|$/gm)];
    const documented = rows.map(([, name, list]) => [name, placeholdersIn(list!).sort()]);
    const real = Object.entries(templates).map(([name, text]) => [
      name,
      placeholdersIn(text).sort(),
    ]);

    expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(real));
  });
});

describe("a model's frame", () => {
  it('is put around the whole template', () => {
    const frame = { opening: 'Hi, we’re sorry to hear that your item is faulty.', closing: '' };
    expect(frameReply('Text.', frame, 'defective')).toBe(`${frame.opening}\n\nText.`);
  });

  it.each([
    'Your refund is on its way.',
    'Thanks! We will also send a voucher.',
    'Thank you, 50',
    'Thank you ✅',
    'Thanks, rеfunded',
    'Sorry that your item arrived.',
    'We are sorry to hear that you received the wrong item.',
    'hello.hi',
    '<b>Thanks</b>',
    'Thanks! '.repeat(40),
  ])('is refused for %j', (opening) => {
    expect(frameReply('Text.', { opening, closing: '' }, 'damaged')).toBeNull();
    expect(frameReply('Text.', { opening: '', closing: opening }, 'damaged')).toBeNull();
  });
});
