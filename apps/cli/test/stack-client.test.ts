import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { connectToStack } from '../src/stack-client.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-client-'));
let refusalsLeft = 2;
const server = createServer((request, response) => {
  const [, wait] = /^\/limited\/(.*)/.exec(request.url ?? '') ?? [];
  if (wait !== undefined && refusalsLeft-- > 0) {
    return void response.writeHead(429, wait ? { 'retry-after': wait } : {}).end();
  }
  if (request.url === '/silent') return;
  if (request.url === '/refused') response.writeHead(403).end('{"detail":"Admins only."}');
  else response.end(JSON.stringify({ authorization: request.headers.authorization }));
});
let url: string;

beforeAll(async () => {
  delete process.env.MAKEGOOD_TOKEN;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const connection = { url, tokens: { admin: 'local' } };
  writeFileSync(path.join(dataDir, 'connection.json'), JSON.stringify(connection));
});

afterAll(() => {
  server.close().closeAllConnections();
  rmSync(dataDir, { recursive: true });
});

it("uses a local sandbox's admin token, unless another is given", async () => {
  expect(await connectToStack({ dataDir }).json('GET', '/')).toEqual({
    authorization: 'Bearer local',
  });
  expect(await connectToStack({ dataDir, token: 'mine\n' }).json('GET', '/')).toEqual({
    authorization: 'Bearer mine',
  });
});

it('says what is missing', () => {
  expect(() => connectToStack({ url })).toThrow('A token is needed');
  expect(() => connectToStack({ url: 'localhost:4000', token: 't' })).toThrow('--url must look');
  expect(() => connectToStack({ dataDir: path.join(dataDir, 'none') })).toThrow('No stack is');
});

it("passes on the stack's own reason, and does not wait for ever", async () => {
  const client = connectToStack({ url: `${url}/`, token: 't' });
  await expect(client.json('GET', '/refused')).rejects.toMatchObject({
    status: 403,
    message: 'GET /refused was answered with 403: Admins only.',
  });
  await expect(client.json('GET', '/silent', { timeoutMs: 50 })).rejects.toThrow('did not answer');
});

it('waits out a rate limit, but not a limit that waiting would hardly lift', async () => {
  const client = connectToStack({ url, token: 't' });
  expect(await client.json('POST', '/limited/1', { body: {} })).toEqual({
    authorization: 'Bearer t',
  });
  expect(refusalsLeft).toBe(-1);

  for (const route of ['/limited/', '/limited/900']) {
    refusalsLeft = 1;
    await expect(client.json('GET', route)).rejects.toMatchObject({ status: 429 });
  }
});
