import { expect, it } from '@jest/globals';
import { isSenderSuspect } from './sender-checks.js';

it.each([
  ['mx.example; spf=pass; dkim=pass; dmarc=fail header.from=example.com', true],
  ['mx.example;\r\n DMARC = FAIL (p=none)', true],
  ['mx.example; spf=softfail (dmarc=pass) smtp.mailfrom=example.com', true],
  ['mx.example; dkim=fail; spf=none', true],
  ['mx.example; spf=fail; dkim=pass; dmarc=pass', false],
  ['mx.example; spf=fail; dkim=pass', false],
  ['mx.example; arc=pass (i=1 dmarc=fail); dmarc=pass', false],
  ['mx.example; none', false],
])('judges %j', (results, suspect) => {
  expect(isSenderSuspect({ 'authentication-RESULTS': results })).toBe(suspect);
});

it('is not reassured by a second header that passes', () => {
  expect(isSenderSuspect({ 'Authentication-Results': ['a; dmarc=pass', 'b; dmarc=fail'] })).toBe(
    true,
  );
});

it('reads Received-SPF, and suspects nothing without headers', () => {
  expect(isSenderSuspect({ 'Received-SPF': 'Fail (not permitted)' })).toBe(true);
  expect(isSenderSuspect(undefined)).toBe(false);
});
