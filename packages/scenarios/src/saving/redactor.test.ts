import { expect, it } from '@jest/globals';
import { Redactor, type Known } from './redactor.js';

// Every name, address and number here is made up.
function redacted(text: string, known: Partial<Known> = {}): string {
  return new Redactor({
    texts: [text],
    email: 'quill.marsh77@example.com',
    orderIds: ['EP-48213'],
    format: { prefix: 'EP-', pattern: '\\d{4,8}' },
    productNames: ['Blue Harbour mug', 'Router AX55000'],
    phrases: [],
    ...known,
  }).text(text);
}

it.each([
  ['Order EP-48213, or ep 48213, or #48213.', 'Order ORD1001, or ORD1001, or ORD1001.'],
  ['Not EP-7777 but EP-48213', 'Not ORD1002 but ORD1001'],
  ['Write to q.m+48213@mail.example.org.', 'Write to [email].'],
  ['See https://example.com/u/quill now', 'See [link] now'],
  ['Call +44 (0)20 7946 0958 or 555-010-4477.', 'Call [number] or [number].'],
  ['Card 4242 4242 4242 4242, the one ending in 4242', 'Card [card], the one ending in [card]'],
  ['Pay to DE89 3704 0044 0532 0130 00 please', 'Pay to [account] please'],
  ['It was pi_3NxAbCdEf, parcel 1Z999AA10123456784', 'It was [id], parcel [id]'],
  ['I live at 12 Larch Tree Road, Exeter, EX4 4QJ. It broke.', 'I live at [address]. It broke.'],
  ['Sent to 480 n elm st, Apt 4, Dayton, OH 45402 last week', 'Sent to [address] last week'],
  ['An die Lindenstraße 14a, 10969 Berlin bitte', 'An die [address] bitte'],
  ['Au 8 rue des Lilas, 75011 Paris', 'Au [address]'],
  ['my name is tobin vale and it broke', 'my name is [name] and it broke'],
  [
    'Hi, this is Zoë Åkesson. My sister Odile got it.',
    'Hi, this is [name]. My sister [name] got it.',
  ],
  ['It was signed for by Renn de Witt at noon', 'It was signed for by [name] at noon'],
  ['quill here, it broke', '[name] here, it broke'],
  ['It broke. Thanks, Ysolde', 'It broke. Thanks, [name]'],
  ['It broke.\n\nYsolde Brandt', 'It broke.\n\n[name]'],
  [
    'Ysolde here.\n\nKind regards,\nYsolde Brandt\nHead of Kilns, Example Ltd',
    '[name] here.\n\nKind regards,',
  ],
])('takes the details out of %j', (text, expected) => {
  expect(redacted(text)).toBe(expected);
});

it.each([
  'Hello, 2 of the Blue Harbour mugs arrived broken 10 days ago. I paid 1,250.00.',
  'The Router AX55000 is faulty. Please refund it.',
  'Dear Customer Service, 3 mugs broke on the way here.',
  'Thanks!\nThe lamp is broken too, so please refund that one as well.',
])('leaves %j as it is', (text) => {
  expect(redacted(text)).toBe(text);
});

it('removes a name that another message gave, and what it is told to', () => {
  const known = { texts: ['My name is Tobin Vale'], phrases: ['kiln (north)'] };
  expect(redacted('For TOBIN, at Kiln (North)', known)).toBe('For [name], at [removed]');
});

it('tells a short order number from a quantity', () => {
  const known = { orderIds: ['12'], format: { prefix: '', pattern: '\\d+' } };
  expect(redacted('Order 12 came, and all of the 12 cups broke', known)).toBe(
    'Order ORD1001 came, and all of the 12 cups broke',
  );
});
