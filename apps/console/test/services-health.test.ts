import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, it } from '@jest/globals';
import { healthCheckOf } from '../src/services-health.js';

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

async function serviceThat(answer: RequestListener): Promise<string> {
  const server = createServer(answer);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

it('tells each service apart, and asks once for callers who come together', async () => {
  const asked: unknown[] = [];
  const ready = await serviceThat((request, response) =>
    response.end(String(asked.push(request.url))),
  );
  const check = healthCheckOf({
    intake: ready,
    'order-reader': ready,
    'policy-engine': ready,
    approval: ready,
    'refund-executor': await serviceThat((_, response) => response.writeHead(503).end()),
    audit: await serviceThat((request) => request.socket.destroy()),
  });

  const [health] = await Promise.all([check(), check()]);
  expect(health).toMatchObject({
    intake: 'ready',
    'refund-executor': 'not_ready',
    audit: 'unreachable',
  });
  expect(asked).toEqual(Array(4).fill('/health/ready'));
});
