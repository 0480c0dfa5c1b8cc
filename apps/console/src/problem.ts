import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Problem } from '@makegood/contracts';

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  requestId: string;
}

const drainMs = 10_000;

/**
 * Closing a socket that has unread bytes resets it, and the client then loses the answer. So the
 * rest of the request is read and dropped first, for a limited time.
 */
export function endOnceDrained({ request, response }: Exchange): void {
  if (request.complete) {
    response.end();
    return;
  }
  const giveUp = setTimeout(() => request.destroy(), drainMs);
  response.once('close', () => clearTimeout(giveUp));
  request.once('end', () => response.end()).resume();
}

export function send(
  exchange: Exchange,
  status: number,
  headers: Record<string, string>,
  body: string | Buffer,
): void {
  exchange.response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) });
  exchange.response.write(body);
  endOnceDrained(exchange);
}

export function sendProblem(
  exchange: Exchange,
  status: number,
  detail: string,
  headers: Record<string, string> = {},
): void {
  const title = STATUS_CODES[status] ?? 'Error';
  const { requestId } = exchange;
  const problem: Problem = { type: 'about:blank', title, status, detail, requestId };
  const type = { 'content-type': 'application/problem+json' };
  send(exchange, status, { ...headers, ...type }, JSON.stringify(problem));
}
