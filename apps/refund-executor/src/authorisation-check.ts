import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import {
  authorisationSchema,
  ConfigError,
  signedAuthorisationSchema,
  textToSign,
  type Authorisation,
  type EventData,
} from '@makegood/contracts';
import type { Message } from '@makegood/messaging';

type Checked = { authorisation: Authorisation } | EventData<'authorisation.refused'>;

export function readPublicKey(base64: string): KeyObject {
  try {
    const key = createPublicKey({
      key: Buffer.from(base64, 'base64'),
      format: 'der',
      type: 'spki',
    });
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // Reported below, without the key.
  }
  throw new ConfigError('MAKEGOOD_SIGNING_PUBLIC_KEYS: must be Ed25519 keys (SPKI, DER, base64)');
}

function parseAuthorisation(payload: string): Authorisation | undefined {
  try {
    return authorisationSchema.parse(JSON.parse(payload));
  } catch {
    return undefined;
  }
}

/** Nothing in a job is believed except what approval signed. */
export function checkAuthorisation(
  job: Pick<Message, 'shopId' | 'subject' | 'data'>,
  keys: KeyObject[],
): Checked {
  const { data: signed } = signedAuthorisationSchema.safeParse(job.data);
  if (!signed) return { cause: 'unsigned' };

  const text = Buffer.from(textToSign(signed.payload));
  const signature = Buffer.from(signed.signature, 'base64');
  if (!keys.some((key) => verify(null, text, key, signature))) return { cause: 'bad_signature' };

  const authorisation = parseAuthorisation(signed.payload);
  if (!authorisation) return { cause: 'malformed' };
  const isForThisJob = authorisation.shopId === job.shopId && authorisation.caseId === job.subject;
  return isForThisJob ? { authorisation } : { cause: 'wrong_case' };
}
