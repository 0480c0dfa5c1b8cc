import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isDocumentUpload, maxBodyBytes, maxDocumentBytes } from '@makegood/contracts';
import type { Logger } from 'pino';
import { endOnceDrained, sendProblem, type Exchange } from './problem.js';

export interface Target {
  service: string;
  url: URL;
  /** How long the service may take to begin its answer. A stream may then go on for ever. */
  answerTimeoutMs: number;
}

const retrySoon = { 'retry-after': '2' };

const hopByHop = [
  'connection',
  'expect',
  'host',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
];

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const named = (headers.connection ?? '').split(',').map((name) => name.trim().toLowerCase());
  const dropped = new Set([...hopByHop, ...named]);
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !dropped.has(name)));
}

/** Stated afresh: a body sent on without its framing would be read as a second request. */
function framingOf({ headers }: IncomingMessage): IncomingHttpHeaders {
  if (headers['transfer-encoding']) return { 'transfer-encoding': 'chunked' };
  return headers['content-length'] ? { 'content-length': headers['content-length'] } : {};
}

function relay(answer: IncomingMessage, exchange: Exchange): void {
  const { response } = exchange;
  response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers));
  if (answer.headers['content-length'] === undefined) response.flushHeaders();
  answer.pipe(response, { end: false });
  // An answer that was cut short must not look whole.
  answer.on('error', () => response.destroy());
}

/** Streams the request to its service and the answer back, byte for byte. */
export function forward(exchange: Exchange, target: Target, log: Logger): void {
  const { request, response, requestId } = exchange;
  const { service, url, answerTimeoutMs } = target;
  const maxBytes = isDocumentUpload(request.method, url.pathname) ? maxDocumentBytes : maxBodyBytes;
  const tooLarge = `A request body may be ${maxBytes / 1024 / 1024} MB at most.`;
  if (Number(request.headers['content-length']) > maxBytes) {
    sendProblem(exchange, 413, tooLarge);
    return;
  }

  const upstream = (url.protocol === 'https:' ? https : http).request(url, {
    method: request.method,
    headers: {
      ...endToEnd(request.headers),
      ...framingOf(request),
      'x-request-id': requestId,
      'x-forwarded-for': request.socket.remoteAddress ?? 'unknown',
    },
  });

  let receivedBytes = 0;
  const passOn = (chunk: Buffer): void => {
    receivedBytes += chunk.length;
    if (receivedBytes > maxBytes) refuse(413, tooLarge);
    else if (!upstream.write(chunk)) request.pause();
  };
  const finish = (): void => void upstream.end();

  const letGo = (): void => {
    clearTimeout(deadline);
    request.off('data', passOn).off('end', finish).resume();
  };

  let refused = false;
  const refuse = (status: number, detail: string, headers?: Record<string, string>): void => {
    letGo();
    if (response.headersSent || response.destroyed) return;
    refused = true;
    upstream.destroy();
    sendProblem(exchange, status, detail, headers);
  };

  const deadline = setTimeout(() => {
    log.warn({ service, requestId }, 'a service did not answer in time');
    refuse(504, `The ${service} service did not answer in time.`, retrySoon);
  }, answerTimeoutMs);

  request.on('data', passOn).on('end', finish);
  upstream.on('drain', () => request.resume());
  upstream.on('response', (answer) => {
    clearTimeout(deadline);
    relay(answer, exchange);
    answer.on('end', () => {
      letGo();
      if (!upstream.writableEnded) upstream.destroy();
      endOnceDrained(exchange);
    });
  });
  upstream.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (refused || response.destroyed) return;
    log.warn({ service, requestId, code }, 'a service cannot be reached');
    refuse(503, `The ${service} service is not available; try again shortly.`, retrySoon);
  });
  response.on('close', () => {
    letGo();
    if (!response.writableEnded) upstream.destroy();
  });
}
