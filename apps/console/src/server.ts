import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { isOpenToAnyOrigin, ownerOfPath, type ServiceName } from '@makegood/contracts';
import type { Logger } from 'pino';
import { forward } from './forward.js';
import { landingPage, landingPageHeaders } from './landing-page.js';
import { send, sendProblem, type Exchange } from './problem.js';

export interface ConsoleOptions {
  serviceUrls: Record<ServiceName, string>;
  log: Logger;
  answerTimeoutMs?: number;
}

// Ready whatever the services do: a dead audit service must not stop tickets from coming in.
const healthy = { headers: { 'content-type': 'application/json' }, body: '{"status":"ok"}' };

const pages = new Map([
  ['/', { headers: landingPageHeaders, body: landingPage }],
  ['/health/live', healthy],
  ['/health/ready', healthy],
]);

const anyOriginHeaders = new Map([
  ['access-control-allow-origin', '*'],
  ['access-control-allow-headers', 'authorization, content-type, last-event-id'],
  ['access-control-expose-headers', 'retry-after'],
  ['access-control-max-age', '7200'],
]);

function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}

function route(exchange: Exchange, options: ConsoleOptions): void {
  const { url = '', method } = exchange.request;
  if (!url.startsWith('/')) return sendProblem(exchange, 400, 'The path must start with "/".');

  // Dot segments are resolved here, so that the path which is judged is the one which is sent on.
  const { pathname, search } = new URL(`http://console${url}`);
  const service = ownerOfPath(pathname);
  if (isOpenToAnyOrigin(pathname)) {
    exchange.response.setHeaders(anyOriginHeaders);
    if (method === 'OPTIONS') return send(exchange, 200, {}, '');
  }
  if (service) {
    const { serviceUrls, log, answerTimeoutMs = 120_000 } = options;
    const target = new URL(pathname + search, serviceUrls[service]);
    return forward(exchange, { service, url: target, answerTimeoutMs }, log);
  }

  const page = pages.get(pathname);
  if (!page) return sendProblem(exchange, 404, 'There is nothing at this path.');
  if (method !== 'GET' && method !== 'HEAD') {
    return sendProblem(exchange, 405, 'This path can only be read.', { allow: 'GET, HEAD' });
  }
  return send(exchange, 200, page.headers, page.body);
}

export function createConsole(options: ConsoleOptions): Server {
  // Longer than the 60 s for which load balancers commonly keep an idle connection.
  const timeouts = { keepAliveTimeout: 72_000, requestTimeout: 60_000 };
  return createServer(timeouts, (request, response) => {
    const exchange = { request, response, requestId: requestIdOf(request) };
    response.setHeader('x-request-id', exchange.requestId);
    response.setHeader('x-content-type-options', 'nosniff');
    try {
      route(exchange, options);
    } catch (error) {
      options.log.warn({ err: error, requestId: exchange.requestId }, 'a request was unusable');
      if (response.headersSent) response.destroy();
      else sendProblem(exchange, 400, 'The path or a header of this request cannot be used.');
    }
  });
}
