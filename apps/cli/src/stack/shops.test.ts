import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { readVariables, type Variables } from './operator-files.js';
import { listeners, type Places } from './places.js';
import { newSecrets } from './secrets.js';
import { loadShops, type ShopsSource } from './shops.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-shops-'));
afterAll(() => rmSync(folder, { recursive: true }));

const secrets = newSecrets();
const places = Object.fromEntries(
  listeners.map((host) => [host, { host, listenHost: host, port: 1 }]),
) as Places;

function load(source: ShopsSource, variables: Variables = {}) {
  return loadShops(source, { secrets, places, variables });
}

function file(name: string, content: string | Buffer) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

describe('sandbox settings', () => {
  const demoWith = (yaml: string) =>
    load({ sandboxSettings: file('s.yaml', yaml) }).definitions[0]!;

  it('merge maps, add to lists and remove with null', () => {
    const shop = demoWith(`
      payments: { dailyCaps: { USD: 5 } }
      helpdesk: { replyUrl: null }
      tokens: [{ name: second, role: reviewer, sha256: ${'a'.repeat(64)} }]`);
    expect(shop.payments).toMatchObject({ dailyCaps: { USD: 5 }, timeoutMs: 3000 });
    expect(shop.helpdesk).not.toHaveProperty('replyUrl');
    expect(shop.tokens).toHaveLength(5);
  });

  it('change nothing when the file is empty', () => {
    expect(demoWith('# nothing yet')).toEqual(load({}).definitions[0]);
  });

  it('find a policy beside themselves', () => {
    const policy = file('strict.yaml', '');
    expect(demoWith('policy: strict.yaml').policy).toBe(policy);
    expect(() => demoWith('policy: absent.yaml')).toThrow('absent.yaml does not exist.');
  });

  it('have a mistake reported at its line', () => {
    expect(() => demoWith('name: Mine\npayments:\n  timeoutMs: soon')).toThrow(
      /s\.yaml:3: payments\.timeoutMs/,
    );
  });
});

it("gives a model's key to intake alone, and refuses half a model", () => {
  const url = 'http://127.0.0.1:1/v1';
  const model = { MAKEGOOD_MODEL_URL: url, MAKEGOOD_MODEL: 'm', MAKEGOOD_MODEL_API_KEY: 'k-9' };
  const { definitions, secretsOf } = load({}, model);

  expect(definitions[0]!.model).toMatchObject({ url, name: 'm' });
  const holders = Object.entries(secretsOf).filter(([, held]) => held.MAKEGOOD_MODEL_API_KEY);
  expect(holders.map(([service]) => service)).toEqual(['intake']);
  expect(() => load({}, { MAKEGOOD_MODEL_URL: url })).toThrow('MAKEGOOD_MODEL: is not set');
});

describe('the example shops file', () => {
  const config = path.resolve(import.meta.dirname, '../../../../examples/shops.yaml');
  const variables = {
    POTTERY_HELPDESK_SECRET: 'whsec_AAAA',
    POTTERY_SHOP_KEY: 'read',
    POTTERY_STRIPE_KEY: 'pay',
    POTTERY_STRIPE_WEBHOOK_SECRET: 'hook',
  };

  it('loads with its secrets', () => {
    expect(load({ config }, variables).secretsOf['refund-executor']).toEqual({
      POTTERY_STRIPE_KEY: 'pay',
      POTTERY_STRIPE_WEBHOOK_SECRET: 'hook',
    });
  });

  it('names every secret that is missing', () => {
    expect(() => load({ config }, { POTTERY_SHOP_KEY: 'read', POTTERY_STRIPE_KEY: '' })).toThrow(
      'POTTERY_HELPDESK_SECRET, POTTERY_STRIPE_KEY, POTTERY_STRIPE_WEBHOOK_SECRET;',
    );
  });

  it('is refused when another service would hold the payment key', () => {
    expect(() => load({ config }, { ...variables, POTTERY_SHOP_KEY: 'pay' })).toThrow(
      'POTTERY_SHOP_KEY holds a payment key and would be given to order-reader',
    );
  });
});

it.each([
  ['plain', Buffer.from('ONE=a=b\nTWO=c\n')],
  ['quoted, with comments', Buffer.from('# keys\n\nexport ONE="a=b" # live\n  TWO = \'c\'')],
  ['as Notepad saves it', Buffer.from('\uFEFFONE=a=b\r\n \r\nTWO=c \r\n')],
  ['as PowerShell saves it', Buffer.from('\uFEFFONE=a=b\r\nTWO=c\r\n', 'utf16le')],
])('reads a secrets file: %s', (_form, bytes) => {
  expect(readVariables(file('keys.env', bytes))).toMatchObject({ ONE: 'a=b', TWO: 'c' });
});
