import { describe, expect, it } from '@jest/globals';
import { QueryError } from '@makegood/messaging';
import { OutboundError } from '@makegood/outbound';
import { z } from 'zod';
import { createLog, secretsIn } from './log.js';

function logged(write: (service: ReturnType<typeof createLog>) => void): string {
  let output = '';
  write(createLog('intake', { write: (line) => (output += line) }));
  return output;
}

function lineAbout(fail: () => unknown): string {
  try {
    fail();
  } catch (err) {
    return logged(({ log }) => log.error({ err }, 'failed'));
  }
  throw new Error('It did not fail');
}

function raise(thrown: unknown): never {
  throw thrown;
}

describe.each(['Zebra', 'it\'s "my" Zebra', 'a\nZebra\n    at Zebra (home.js:1:2)'])(
  '%j',
  (text) => {
    it.each<[string, () => unknown]>([
      ['JSON', () => JSON.parse(text)],
      ['a big integer', () => BigInt(text)],
      ['a regular expression', () => new RegExp(`(${text}`)],
      ['a currency', () => new Intl.NumberFormat('en', { style: 'currency', currency: text })],
      ['a key of nothing', () => (undefined as unknown as Record<string, string>)[text]],
      ['a schema', () => z.strictObject({}).parse({ [text]: 1 })],
      ['an address', () => new URL(text)],
      ['a header', () => new Headers({ authorization: `${text}\0` })],
      ['a column', () => raise(new QueryError(`invalid input syntax: "${text}"`, '22P02'))],
      ['a search', () => raise(new QueryError(`syntax error in tsquery: "${text}"`, '42601'))],
      ['a vendor', () => raise(Object.assign(new Error(`400 ${text}`), { headers: {} }))],
      ['what is thrown', () => raise(text)],
      ['a thrown object', () => raise({ body: text })],
    ])('is not logged when it fails as %s', (_, fail) => {
      expect(lineAbout(fail)).not.toMatch(/zebra/i);
    });
  },
);

it.each([
  new OutboundError("the shop's order API answered 503", 'status'),
  new QueryError('duplicate key value violates unique constraint "legs_pkey"', '23505'),
  new Error('The shop pottery is not configured'),
])('keeps what helps: %s', (error) => {
  const { err } = JSON.parse(lineAbout(() => raise(error)));
  expect(err).toMatchObject({ name: error.name, message: error.message });
  expect(err.stack).toContain('log.test.ts');
});

it("blanks out a service's secrets and any email address, and leaves the line JSON", () => {
  const secrets = secretsIn({
    MAKEGOOD_DATABASE_URL: 'postgres://intake:role-password@db/makegood',
    MAKEGOOD_QUERY_TOKEN: 'token "of" intake',
    MAKEGOOD_WEBHOOK_KEYS: 'the-newer-key, the-older-key',
    MAKEGOOD_NAMESPACE: 'makegood',
  });
  const line = logged(({ log, conceal }) => {
    conceal(secrets);
    log.warn(
      { cause: 'role-password,\npat@example.com\0kim@example.com' },
      'makegood: token "of" intake, the-older-key',
    );
  });
  expect(JSON.parse(line)).toMatchObject({
    cause: '[secret],\n[address]\0[address]',
    msg: 'makegood: [secret], [secret]',
  });
});
