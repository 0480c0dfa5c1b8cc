import type { FastifyReply } from 'fastify';
import { HttpError } from '../problem.js';
import type { Answer } from './records.js';
import type { Refusal } from './refund-rules.js';

export interface ErrorBody extends Refusal {
  type?: 'api_error' | 'idempotency_error' | 'invalid_request_error';
}

export function errorAnswer(status: number, error: ErrorBody, headers?: Answer['headers']): Answer {
  const type = error.type ?? (status >= 500 ? 'api_error' : 'invalid_request_error');
  return { status, body: JSON.stringify({ error: { ...error, type } }), headers };
}

/** Thrown for a request that is refused before any work, so its answer is never stored. */
export class StripeError extends HttpError {
  readonly answer: Answer;

  constructor(status: number, error: ErrorBody) {
    super(status, error.message);
    this.answer = errorAnswer(status, error);
  }
}

export function noSuch(noun: string, id: string, param: string): ErrorBody {
  return { code: 'resource_missing', message: `No such ${noun}: '${id}'`, param };
}

export const unavailable = errorAnswer(
  503,
  { message: 'The provider is unavailable for a moment.' },
  { 'stripe-should-retry': 'true' },
);

export const keyInUse = errorAnswer(
  409,
  { code: 'idempotency_key_in_use', message: 'Another request with this key is still running.' },
  { 'stripe-should-retry': 'true' },
);

export function sendAnswer(reply: FastifyReply, { status, body, headers }: Answer): FastifyReply {
  return reply
    .code(status)
    .headers({ 'content-type': 'application/json', ...headers })
    .send(body);
}

export function sendStripeError(
  reply: FastifyReply,
  status: number,
  message: string,
): FastifyReply {
  return sendAnswer(reply, errorAnswer(status, { message }));
}
