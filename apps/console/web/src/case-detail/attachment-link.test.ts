import { expect, it } from '@jest/globals';
import { attachmentLink } from './attachment-link.js';

it('links to an http(s) address', () => {
  expect(attachmentLink('https://files.example.com/a.jpg')?.host).toBe('files.example.com');
});

it.each(['javascript:void 0', ' JaVa\tScript:void 0', 'data:text/html,hi', '/v1/keys', '', null])(
  'gives no link for %j',
  (address) => {
    expect(attachmentLink(address)).toBeNull();
  },
);
