import { randomUUID } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { caseStateSchema } from '@makegood/contracts';
import type { Message } from '@makegood/messaging';
import { payloadOf } from './payloads.js';

function typeOf(name: string, data: unknown): string | undefined {
  const envelope = { id: randomUUID(), subject: randomUUID(), shopId: 'demo', sequence: 4 };
  return payloadOf({ ...envelope, time: new Date().toISOString(), name, data } as Message)?.type;
}

const move = { from: 'received', cause: 'any', ticketId: 't1', shadow: false };
const message = { ticketId: 't1', opens: true, shadow: false };

it.each(caseStateSchema.options)('tells of a move to %s only when it is live', (to) => {
  expect(typeOf('case.moved', { ...move, to })).toBe(to === 'shadowed' ? undefined : `case.${to}`);
  expect(typeOf('case.moved', { ...move, to, shadow: true })).toBeUndefined();
});

it('tells of the message that opens a live case, and of no other', () => {
  expect(typeOf('message.received', message)).toBe('case.received');
  expect(typeOf('message.received', { ...message, opens: false })).toBeUndefined();
  expect(typeOf('message.received', { ...message, shadow: true })).toBeUndefined();
});

it.each([null, {}, { legs: 'none' }])('does not fail the trail over data like %j', (data) => {
  for (const name of ['case.moved', 'refund.succeeded', 'from.a_later_release']) {
    expect(typeOf(name, data)).toBeUndefined();
  }
});
