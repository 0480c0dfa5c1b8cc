// Every name here resolves to this file's own server, and nothing else is connected to.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeEach, expect, it } from '@jest/globals';
import { AddressGuard, type Resolve } from '../src/webhooks/address-guard.js';
import { postWebhook } from '../src/webhooks/post.js';

let answer: RequestListener;
let connections: number;
const server = createServer((request, response) => answer(request, response));
server.on('connection', () => (connections += 1));
await once(server.listen(0, '127.0.0.1'), 'listening');
const host = `shop.test:${(server.address() as AddressInfo).port}`;
afterAll(() => server.close().closeAllConnections());
beforeEach(() => {
  connections = 0;
  answer = (_, response) => response.end();
});

const toOwnServer: Resolve = () => Promise.resolve(['127.0.0.1']);
const allowing = (resolve = toOwnServer) => new AddressGuard(['127.0.0.1/32'], resolve);

function post(guard = allowing(), timeoutMs = 45_000) {
  return postWebhook(guard, { url: `http://${host}/`, headers: {}, body: '{}', timeoutMs });
}

it('connects to the address that was checked, and checks again for each delivery', async () => {
  const hosts: unknown[] = [];
  let lookUps = 0;
  answer = (request, response) => response.end(String(hosts.push(request.headers.host)));
  const guard = allowing((name) => toOwnServer(name).finally(() => (lookUps += 1)));
  expect([await post(guard), await post(guard)]).toMatchObject([{ status: 200 }, { status: 200 }]);
  expect({ hosts, lookUps, connections }).toEqual({
    hosts: [host, host],
    lookUps: 2,
    connections: 2,
  });
});

it('does not connect to a name that leads to a private address', async () => {
  expect(await post(new AddressGuard([], toOwnServer))).toMatchObject({
    outcome: 'address_refused',
  });
  expect(await post(allowing(() => Promise.resolve([])))).toMatchObject({
    outcome: 'unknown_host',
  });
  expect(await post()).toMatchObject({ outcome: 'delivered' });
  expect(connections).toBe(1);
});

it('follows no redirect', async () => {
  answer = (_, response) => response.writeHead(307, { location: '/moved' }).end();
  expect(await post()).toMatchObject({ outcome: 'status', status: 307 });
  expect(connections).toBe(1);
});

it('reads Retry-After, and hangs up on a body that never ends', async () => {
  const hungUp = new Promise((resolve) => {
    answer = (_, response) => {
      response.on('close', resolve).writeHead(429, { 'retry-after': '60' }).write('and so on');
    };
  });
  expect(await post()).toEqual({ outcome: 'status', status: 429, retryAfterMs: 60_000 });
  await hungUp;
});

it.each<[string, RequestListener]>([
  ['a reset', (request) => request.socket.destroy()],
  ['an answer that is not HTTP', (request) => request.socket.end('hello\r\n\r\n')],
  ['huge headers', (_, response) => response.writeHead(200, { pad: 'x'.repeat(50_000) }).end()],
  [
    'a change of protocol',
    (_, response) => response.writeHead(101, { connection: 'upgrade', upgrade: 'other' }).end(),
  ],
])('takes %s as a failure', async (_, listener) => {
  answer = listener;
  expect(await post()).toEqual({ outcome: 'unreachable', status: null });
});

it('gives up on a server, or a name server, that stays silent', async () => {
  answer = () => undefined;
  const silent = allowing(() => new Promise(() => undefined));
  expect(await post(silent, 50)).toMatchObject({ outcome: 'timeout' });
  expect(await post(allowing(), 50)).toMatchObject({ outcome: 'timeout' });
});
