import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { pino } from 'pino';
import { createConsole, type ConsoleOptions } from '../src/server.js';
import { loadWebApp } from '../src/web-app.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-web-'));
const page = '<title>The app</title>';
let server: Server;
let url: string;

beforeAll(async () => {
  mkdirSync(path.join(folder, 'dist/assets'), { recursive: true });
  writeFileSync(path.join(folder, 'dist/index.html'), page);
  writeFileSync(path.join(folder, 'dist/assets/index-abc.js'), 'start();');
  writeFileSync(path.join(folder, 'outside.txt'), 'not for the web');
  server = createConsole({
    serviceUrls: {} as ConsoleOptions['serviceUrls'],
    webApp: loadWebApp(path.join(folder, 'dist')),
    log: pino({ level: 'silent' }),
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});

afterAll(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

it.each(['/', '/sign-in', '/queue/0b0e7a52-1c1d-4b6e-9d59-5a3f0c6e2b11?claimed=me'])(
  'answers %s with the app, which is never taken from a cache unasked',
  async (route) => {
    const response = await fetch(url + route);
    expect(await response.text()).toBe(page);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
    });
  },
);

it('allows no inline script, no other origin and no framing', async () => {
  const policy = (await fetch(url)).headers.get('content-security-policy');
  expect(policy?.split('; ')).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
  );
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
});

it.each([
  ['gzip, br', 'gzip'],
  ['identity', null],
  ['gzip;q=0', null],
])('gives a client that accepts %s an asset to keep for good', async (accepted, encoding) => {
  const headers = { 'accept-encoding': accepted };
  const response = await fetch(`${url}/assets/index-abc.js`, { headers });
  expect(await response.text()).toBe('start();');
  expect(response.headers.get('content-encoding')).toBe(encoding);
  expect(response.headers.get('cache-control')).toContain('immutable');
});

it.each(['/assets/index-old.js', '/assets/..%2f..%2foutside.txt', '/v1/nothing', '/metrics'])(
  'answers %s with 404, and not with the app',
  async (route) => {
    expect((await fetch(url + route)).status).toBe(404);
  },
);

it('has no sandbox route unless it is given a sandbox', async () => {
  expect((await fetch(`${url}/v1/sandbox/orders`, { method: 'POST', body: '{}' })).status).toBe(
    404,
  );
});
