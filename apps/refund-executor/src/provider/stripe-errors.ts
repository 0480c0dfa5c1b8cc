import { OutboundError, parseRetryAfter } from '@makegood/outbound';
import type { SendAnswer } from './payment-provider.js';

interface StripeFailure {
  type?: string;
  rawType?: string;
  code?: string;
  param?: string;
  statusCode?: number;
  headers?: Record<string, string>;
}

const refusalCodes = new Set([
  'amount_too_large',
  'amount_too_small',
  'balance_insufficient',
  'charge_already_refunded',
  'charge_disputed',
  'charge_not_refundable',
  'refund_disputed_payment',
  'resource_missing',
]);

/** Stripe's messages can quote a part of the key, so only a code is kept. */
function codeOf(error: StripeFailure): string {
  if (error instanceof OutboundError) return error.failure;
  const code = error.code ?? error.rawType;
  if (code && /^[a-z_]{1,60}$/.test(code)) return code;
  if (error.statusCode) return `http_${error.statusCode}`;
  return error.type === 'StripeConnectionError' ? 'no_answer' : 'invalid_answer';
}

function isRefusal({ statusCode, rawType, code, param }: StripeFailure): boolean {
  if (statusCode === 401 || statusCode === 403) return true;
  if (statusCode === undefined || ![400, 402, 404].includes(statusCode)) return false;
  // Too large an amount may come without a code.
  return (
    refusalCodes.has(code ?? '') || (rawType === 'invalid_request_error' && param === 'amount')
  );
}

export function answerToFailedSend(thrown: unknown): SendAnswer {
  const error = thrown as StripeFailure;
  if (isRefusal(error)) return { kind: 'refused', code: codeOf(error) };
  const retryAfterMs = parseRetryAfter(error.headers?.['retry-after']);
  return { kind: 'unknown', code: codeOf(error), retryAfterMs };
}

export function isMissingPayment(thrown: unknown): boolean {
  return (thrown as StripeFailure).code === 'resource_missing';
}

export function failedRead(thrown: unknown): OutboundError {
  if (thrown instanceof OutboundError) return thrown;
  const error = thrown as StripeFailure;
  return new OutboundError(
    `Stripe could not be read (${codeOf(error)})`,
    error.statusCode ? 'status' : 'unreachable',
    { status: error.statusCode, retryAfterMs: parseRetryAfter(error.headers?.['retry-after']) },
  );
}
