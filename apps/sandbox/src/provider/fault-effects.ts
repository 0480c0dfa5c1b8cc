import type { RefundFault } from '../faults.js';
import type { Answer, Refund } from './records.js';
import { errorAnswer, keyInUse, unavailable } from './stripe-errors.js';

/** How one refund call departs from the usual. The fields are in the order of a call's steps. */
export interface Effect {
  /** The call ends at the door: nothing is paid, and its key stays unused. */
  turnAway?: Answer | 'hang';
  /** Nothing is paid, and this is stored under the key. */
  failWith?: Answer;
  /** What is paid in place of the amount asked for. */
  payMinor?: (askedMinor: number, stepMinor: number) => number;
  status?: Refund['status'];
  webhook?: 'first' | 'lost';
  /** Answered and stored in place of the receipt. */
  hideReceipt?: Answer;
  forgetKey?: boolean;
  /** The caller gets no answer. */
  connection?: 'reset' | 'hang';
}

const serverError = errorAnswer(
  500,
  { message: 'Something went wrong at the provider.' },
  { 'stripe-should-retry': 'false' },
);

const badGateway: Answer = {
  status: 502,
  body: '<html><body><h1>502 Bad Gateway</h1></body></html>',
  headers: { 'content-type': 'text/html' },
};

function oneStepOff(askedMinor: number, stepMinor: number): number {
  return askedMinor > stepMinor ? askedMinor - stepMinor : askedMinor + stepMinor;
}

function ownEffect({ fault, retryAfterSeconds, amountMinor, code }: RefundFault): Effect {
  switch (fault) {
    case 'fail_before_paying':
      return { turnAway: unavailable };
    case 'rate_limit': {
      const error = { code: 'rate_limit', message: 'Too many requests.' };
      return { turnAway: errorAnswer(429, error, { 'retry-after': String(retryAfterSeconds) }) };
    }
    case 'key_in_use':
      return { turnAway: keyInUse };
    case 'error_without_body':
      return { turnAway: { status: 503, body: '{"message":"Service Unavailable"}' } };
    case 'bad_gateway_html':
      return { turnAway: badGateway };
    case 'hang_before_paying':
      return { turnAway: 'hang' };
    case 'fail_with_stored_500':
      return { failWith: serverError };
    case 'refuse':
      return { failWith: errorAnswer(400, { code, message: 'This charge cannot be refunded.' }) };
    case 'pay_other_amount':
      return { payMinor: amountMinor === undefined ? oneStepOff : () => amountMinor };
    case 'pending':
      return { status: 'pending' };
    case 'fail_at_once':
      return { status: 'failed' };
    case 'webhook_first':
      return { webhook: 'first' };
    case 'pay_without_webhook':
      return { webhook: 'lost' };
    case 'pay_then_500':
      return { hideReceipt: serverError };
    case 'pay_then_500_and_forget_key':
      return { hideReceipt: serverError, forgetKey: true };
    case 'pay_then_reset':
      return { connection: 'reset' };
    case 'pay_then_hang':
      return { connection: 'hang' };
  }
}

export function effectOf(fault: RefundFault | undefined): Effect {
  if (!fault) return {};
  return fault.webhook ? ownEffect(fault) : { ...ownEffect(fault), webhook: 'lost' };
}
