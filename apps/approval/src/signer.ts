import { createPrivateKey, sign, type KeyObject } from 'node:crypto';
import {
  authorisationSchema,
  ConfigError,
  textToSign,
  type Authorisation,
  type SignedAuthorisation,
} from '@makegood/contracts';

function readPrivateKey(base64: string): KeyObject {
  try {
    const der = Buffer.from(base64, 'base64');
    const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // Reported below, without the key.
  }
  throw new ConfigError('MAKEGOOD_SIGNING_KEY: must be an Ed25519 key (PKCS #8, DER, base64)');
}

export function signerWith(base64: string): (authorisation: Authorisation) => SignedAuthorisation {
  const key = readPrivateKey(base64);
  return (authorisation) => {
    const payload = JSON.stringify(authorisationSchema.parse(authorisation));
    const signature = sign(null, Buffer.from(textToSign(payload)), key).toString('base64');
    return { payload, signature };
  };
}
