import { expect, it } from '@jest/globals';
import { shopSchema } from '@makegood/contracts';
import { readPlainly } from '../reading/read-turn.js';
import { newCase } from './case.js';
import { takeTurn } from './customer-turn.js';
import { Draft } from './draft.js';

const now = '2026-12-10T10:00:00.000Z';
const caseId = '0194f3a0-0000-7000-8000-000000000001';
const customer = {
  email: 'pat@example.com',
  customerId: null,
  authenticated: false,
  senderSuspect: false,
};
const opening = { shopId: 'demo', id: caseId, ticketId: 't1', channel: 'email', customer };

function afterReadingTogether(...texts: string[]) {
  const state = newCase(opening, now);
  const messages = texts.map((text) => ({ receivedAt: now, ticket: { text, customer } }));
  const reading = readPlainly(state, messages, { prefix: 'ORD', pattern: '\\d{3,12}' });
  const draft = new Draft(state, { conversation: shopSchema.shape.conversation.parse({}) }, now);
  takeTurn(draft, { ...reading, intent: 'refund_request', reason: 'damaged', confidence: 0.9 });
  return [draft.state.state, draft.send.some(({ name }) => name === 'read-order')];
}

it('starts no refund that was taken back before it was read', () => {
  const request = 'My mug from order ORD123 arrived broken, please refund it';

  expect(afterReadingTogether(request, 'It was blue.')).toEqual(['received', true]);
  expect(afterReadingTogether(request, 'Cancel my refund request')).toEqual(['answered', false]);
});
