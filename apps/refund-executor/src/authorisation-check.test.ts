import { generateKeyPairSync, sign } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { textToSign } from '@makegood/contracts';
import { anAuthorisation } from '../test/ledger-fixtures.js';
import { checkAuthorisation } from './authorisation-check.js';

const [retired, current, stranger] = [1, 2, 3].map(() => generateKeyPairSync('ed25519'));
const authorisation = anAuthorisation();

function signed(value, { key = current.privateKey, frame = textToSign } = {}) {
  const payload = JSON.stringify(value);
  return { payload, signature: sign(null, Buffer.from(frame(payload)), key).toString('base64') };
}

const check = (data, changes = {}) =>
  checkAuthorisation({ shopId: 'demo', subject: authorisation.caseId, data, ...changes }, [
    retired.publicKey,
    current.publicKey,
  ]);

it('accepts what any of its keys signed', () => {
  expect(check(signed(authorisation))).toEqual({ authorisation });
  expect(check(signed(authorisation, { key: retired.privateKey }))).toEqual({ authorisation });
});

const good = signed(authorisation);
it.each([
  ['unsigned', authorisation, {}],
  ['bad_signature', { ...good, payload: good.payload.replaceAll('3000', '9000') }, {}],
  ['bad_signature', { ...good, signature: '' }, {}],
  ['bad_signature', signed(authorisation, { key: stranger.privateKey }), {}],
  ['bad_signature', signed(authorisation, { frame: (payload) => payload }), {}],
  ['malformed', signed({ ...authorisation, amountMinor: 1 }), {}],
  ['wrong_case', good, { shopId: 'outlet' }],
  ['wrong_case', good, { subject: anAuthorisation().caseId }],
])('refuses a job as %s (%#)', (cause, data, changes) => {
  expect(check(data, changes)).toEqual({ cause });
});
