import { expect, it } from '@jest/globals';
import { owner, PlayedConversation } from '../../test/played-conversation.js';
import type { StoredMessage } from './stored-message.js';
import { readPlainly } from './read-turn.js';

function read(...texts: string[]) {
  const messages = texts.map((text) => ({ ticket: { text, customer: { email: owner.email } } }));
  const format = { prefix: 'ORD', pattern: '\\d{3,12}' };
  return readPlainly(new PlayedConversation().state, messages as [StoredMessage], format);
}

it.each([
  ['ORD456', true],
  ["Oops, it's order #456", true],
  ['Sorry, I meant ORD456', true],
  ['I gave you the wrong number. ORD456 is the one with the lamp.', true],
  ['Not ORD123, but ORD456', true],
  ['Where is ORD456?', false],
  ['ORD456 was lovely', false],
  ['Sorry to bother you, has ORD456 shipped?', false],
])('takes "%s" for a correction: %s', (text, correctsOrder) => {
  expect(read(text)).toMatchObject({ correctsOrder });
});

it('keeps a withdrawal that thanks follow', () => {
  expect(read('Please cancel my refund request.', 'Thanks!').withdraws).toBe(true);
});
