import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { maxBodyBytes, problemSchema } from '@makegood/contracts';
import { pino } from 'pino';
import { createConsole } from '../src/server.js';

const servers: Server[] = [];
let port: number;
let url: string;
let received: string[];
let approval: RequestListener;

async function listen(server: Server) {
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

function echo(service: string) {
  return createServer((request, response) => {
    buffer(request).then(
      (body) => {
        received.push(request.url!);
        const { url: path, headers } = request;
        response.writeHead(202).end(JSON.stringify({ service, path, headers, hash: sha256(body) }));
      },
      () => undefined,
    );
  });
}

/** As the simplest clients do: all of the request is written before anything is read. */
async function raw(head: string, body: Buffer | string = '') {
  const socket = connect(port, '127.0.0.1').pause();
  socket.write(`${head}\r\nHost: console\r\nConnection: close\r\n\r\n`);
  await new Promise((resolve, reject) => socket.on('error', reject).write(body, resolve));
  return text(socket);
}

beforeAll(async () => {
  const gone = createServer((request) => request.socket.destroy());
  const serviceUrls = {
    intake: await listen(echo('intake')),
    'order-reader': await listen(echo('order-reader')),
    'policy-engine': await listen(gone),
    approval: await listen(createServer((request, response) => approval(request, response))),
    'refund-executor': await listen(echo('refund-executor')),
    audit: await listen(echo('audit')),
  };
  const log = pino({ level: 'silent' });
  url = await listen(createConsole({ serviceUrls, webApp: new Map(), log, answerTimeoutMs: 3000 }));
  port = Number(new URL(url).port);
});

beforeEach(() => {
  received = [];
});

afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

describe('forwarding', () => {
  it.each([
    ['/v1/cases/1?limit=5', 'intake'],
    ['/v1/cases/1/trace', 'audit'],
    ['/v1/webhooks/demo/stripe', 'refund-executor'],
  ])('sends %s to %s', async (path, service) => {
    const response = await fetch(url + path, { headers: { authorization: 'Bearer t' } });
    expect(response.status).toBe(202);
    expect(await response.json()).toMatchObject({
      service,
      path,
      headers: { authorization: 'Bearer t', 'x-request-id': response.headers.get('x-request-id') },
    });
  });

  it('leaves a body of the largest size as it is, so that signatures hold', async () => {
    const body = randomBytes(maxBodyBytes);
    const response = await fetch(`${url}/v1/tickets`, { method: 'POST', body });
    expect(await response.json()).toMatchObject({ hash: sha256(body) });
  });

  it('passes each event on as it comes, and hangs up when the client does', async () => {
    let stream!: ServerResponse;
    approval = (_request, response) => {
      stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
      stream.flushHeaders();
    };
    const reader = (await fetch(`${url}/v1/approvals/events`)).body!.getReader();

    for (const event of ['data: 1\n\n', 'data: 2\n\n']) {
      stream.write(event);
      expect(Buffer.from((await reader.read()).value).toString()).toBe(event);
    }
    await Promise.all([once(stream, 'close'), reader.cancel()]);
  });

  it('does not make an answer that broke off look whole', async () => {
    approval = (_request, response) => response.write('{"items":[', () => response.destroy());
    await expect(fetch(`${url}/v1/approvals`).then((answer) => answer.text())).rejects.toThrow(
      /terminated|fetch failed/,
    );
  });

  it('relays a refusal that comes before the body has been read', async () => {
    approval = (_request, response) => response.writeHead(401).end('no');
    const size = 1_500_000;
    const head = `PUT /v1/controls HTTP/1.1\r\nContent-Length: ${size}`;
    expect(await raw(head, Buffer.alloc(size))).toMatch(/^HTTP\/1.1 401/);
  });
});

describe('what is never forwarded', () => {
  it.each([
    '/internal/orders',
    '/v1/cases/../../internal/orders',
    '/v1/cases/%2e%2e/%2E%2E/internal/orders',
    '/v1/services/order-reader/..\\..\\..\\internal/orders',
    '//v1/tickets',
    '/v1/services/nobody/dead-letters',
  ])('%s', async (path) => {
    expect(await raw(`GET ${path} HTTP/1.1`)).toMatch(/^HTTP\/1.1 404[^]*application\/problem/);
    expect(received).toEqual([]);
  });

  it("a request inside a GET's body", async () => {
    const inner = 'GET /internal/orders HTTP/1.1\r\nHost: x\r\n\r\n';
    const head = `GET /v1/cases/1 HTTP/1.1\r\nConnection: content-length\r\nContent-Length: ${inner.length}`;
    expect(await raw(head, inner)).toContain(sha256(Buffer.from(inner)));
    expect(received).toEqual(['/v1/cases/1']);
  });
});

describe('a body over 2 MB', () => {
  const big = Buffer.alloc(12 * maxBodyBytes, 'a');

  it('gets a 413 that a client sees even if it reads only after writing', async () => {
    const head = `POST /v1/tickets HTTP/1.1\r\nContent-Length: ${big.length}`;
    expect(await raw(head, big)).toMatch(/^HTTP\/1.1 413[^]*2 MB at most/);
  });

  it('gets a 413 without a stated length, and the service never has it whole', async () => {
    const chunked = `${big.length.toString(16)}\r\n${big.toString()}\r\n0\r\n\r\n`;
    const head = 'POST /v1/tickets HTTP/1.1\r\nTransfer-Encoding: chunked';
    expect(await raw(head, chunked)).toMatch(/^HTTP\/1.1 413/);
    expect(received).toEqual([]);
  });

  it('gets a 413 at one byte over', async () => {
    const body = big.subarray(0, maxBodyBytes + 1);
    expect((await fetch(`${url}/v1/tickets`, { method: 'POST', body })).status).toBe(413);
  });
});

describe('a service in trouble', () => {
  it('gives 503 with Retry-After when it is down', async () => {
    const response = await fetch(`${url}/v1/services/policy-engine/dead-letters`);
    expect(response.headers.get('retry-after')).toBe('2');
    expect(problemSchema.parse(await response.json())).toMatchObject({ status: 503 });
  });

  it('gives 504 when it never answers', async () => {
    approval = () => undefined;
    expect((await fetch(`${url}/v1/approvals`)).status).toBe(504);
  });
});

it('is healthy without its web app, and says that it is not built', async () => {
  expect(await (await fetch(url)).json()).toMatchObject({
    status: 503,
    detail: expect.stringContaining('npm run build'),
  });
  expect((await fetch(`${url}/health/ready`)).status).toBe(200);
  expect((await fetch(`${url}/health/live`, { method: 'HEAD' })).status).toBe(200);
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
});
