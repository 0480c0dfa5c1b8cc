import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import {
  environments,
  parseEnvironment,
  parseYamlFile,
  secretVariablesOf,
  serviceNames,
  shopsConfigSchema,
} from '@makegood/contracts';
import { parse } from 'yaml';
import { writeComposeFiles } from '../src/compose/write-compose-files.js';
import { loadSecrets } from '../src/stack/secrets.js';

interface Container {
  env_file?: { path: string }[];
  environment?: Record<string, string>;
  networks: string[] | Record<string, { aliases: string[] }>;
  ports?: string[];
}

const root = path.resolve(import.meta.dirname, '../../..');
const project = mkdtempSync(path.join(tmpdir(), 'makegood-compose-'));
const out = path.join(project, '.makegood/compose');
const composeFile = readFileSync(path.join(root, 'docker-compose.yml'), 'utf8');
const containers: Record<string, Container> = parse(composeFile, { merge: true }).services;
const names = Object.keys(containers);

function environmentOf(name: string): Record<string, string> {
  const { env_file: files = [], environment } = containers[name]!;
  const texts = files.map((file) => readFileSync(path.join(project, file.path), 'utf8'));
  return { ...(parseEnv(texts.join('\n')) as object), ...environment };
}

function networksOf(name: string) {
  const { networks } = containers[name]!;
  return Array.isArray(networks) ? networks : Object.keys(networks);
}

function hostsSeenBy(name: string) {
  return names.flatMap((other) =>
    networksOf(other)
      .filter((network) => networksOf(name).includes(network))
      .flatMap((network) => {
        const { networks } = containers[other]!;
        return [other, ...(Array.isArray(networks) ? [] : networks[network]!.aliases)];
      }),
  );
}

function readShops() {
  const file = path.join(out, 'config/shops.yaml');
  return parseYamlFile(file, readFileSync(file), shopsConfigSchema);
}

beforeAll(() => writeComposeFiles({ out }));
afterAll(() => rmSync(project, { recursive: true }));

it.each([...serviceNames, 'console'] as const)('gives %s settings that it accepts', (name) => {
  const schema = environments[name] as typeof environments.audit;
  expect(parseEnvironment(schema, environmentOf(name)).MAKEGOOD_PORT).toBe(4000);
});

it.each(serviceNames)('gives %s the shop secrets that it needs', (name) => {
  const needed = secretVariablesOf(name, readShops());
  expect(Object.keys(environmentOf(name))).toEqual(expect.arrayContaining(needed));
});

it('gives each secret to its holder alone', () => {
  const { sandbox, signing, checkpoints, databasePasswords, webhookKeys } = loadSecrets(out);
  const holdersOf = (secret: string) =>
    names.filter((name) => JSON.stringify(environmentOf(name)).includes(secret));

  expect(holdersOf(sandbox.paymentKey)).toEqual(['refund-executor']);
  expect(holdersOf(sandbox.shopKey)).toEqual(['order-reader']);
  expect(holdersOf(signing.privateKey)).toEqual(['approval']);
  expect(holdersOf(webhookKeys)).toEqual(['audit']);
  expect(holdersOf(checkpoints.privateKey)).toEqual(['audit']);
  expect(holdersOf(databasePasswords.audit)).toEqual(['audit', 'provision']);
  expect(holdersOf(environmentOf('postgres').POSTGRES_PASSWORD!)).toEqual([
    'provision',
    'postgres',
  ]);
  expect(statSync(path.join(out, 'refund-executor.env')).mode & 0o777).toBe(0o600);
});

it("lets only the executor reach the provider's wire", () => {
  const wire = new URL(readShops().shops[0]!.payments.url!).hostname;
  expect(environmentOf('provider').SANDBOX_PROVIDER_HOST).toBe(wire);
  expect(names.filter((name) => hostsSeenBy(name).includes(wire))).toEqual([
    'refund-executor',
    'provider',
  ]);
});

it('tells no container to dial a host that it cannot see', () => {
  const { helpdesk, orders } = readShops().shops[0]!;
  const fromShops: Record<string, string[]> = {
    intake: [helpdesk!.replyUrl!],
    'order-reader': [orders.url],
  };
  for (const name of names) {
    const urls = Object.entries(environmentOf(name)).filter(([key]) => key.endsWith('_URL'));
    const hosts = [...urls.map(([, url]) => url), ...(fromShops[name] ?? [])].map(
      (url) => new URL(url).hostname,
    );
    expect(hostsSeenBy(name)).toEqual(expect.arrayContaining(hosts));
  }
});

it('publishes only the console and the sandbox, on loopback', () => {
  expect(Object.values(containers).flatMap(({ ports }) => ports ?? [])).toEqual([
    '127.0.0.1:4000:4000',
    '127.0.0.1:4010:4010',
  ]);
});

it('keeps its secrets when it is run again', () => {
  const before = names.map(environmentOf);
  writeComposeFiles({ out });
  expect(names.map(environmentOf)).toEqual(before);
});

it("copies a shop's replies to where the containers find them", () => {
  const replies = 'en:\n  rejected: Sorry.\n';
  writeFileSync(path.join(project, 'words.yaml'), replies);
  const sandboxSettings = path.join(project, 'settings.yaml');
  writeFileSync(sandboxSettings, 'conversation: { replies: words.yaml }');

  writeComposeFiles({ out, sandboxSettings });
  const copy = readShops().shops[0]!.conversation.replies!;
  expect(readFileSync(path.resolve(out, 'config', copy), 'utf8')).toBe(replies);
});
