import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

const prefix = 'whsec_';
const cipher = 'aes-256-gcm';
const nonceBytes = 12;
const authTagLength = 16;

export function newSecret(): string {
  return prefix + randomBytes(32).toString('base64');
}

/** The headers of Standard Webhooks, with a signature for each secret. */
export function signedHeaders(
  { id, body }: { id: string; body: string },
  secrets: string[],
  now: Date,
): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const signatures = secrets.map((secret) => {
    const key = Buffer.from(secret.slice(prefix.length), 'base64');
    return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  });
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.join(' '),
  };
}

/** Encrypts endpoints' secrets with the first of the operator's keys, and decrypts with any. */
export class Keyring {
  readonly #keys: Buffer[];

  constructor(keys: string[]) {
    this.#keys = keys.map((key) => Buffer.from(hkdfSync('sha256', key, '', 'webhook secrets', 32)));
  }

  /** Undefined without a key. The result is of use to that endpoint alone. */
  encrypt(secret: string, endpointId: string): string | undefined {
    const [key] = this.#keys;
    if (!key) return undefined;
    const nonce = randomBytes(nonceBytes);
    const encrypting = createCipheriv(cipher, key, nonce).setAAD(Buffer.from(endpointId));
    const text = Buffer.concat([encrypting.update(secret), encrypting.final()]);
    return Buffer.concat([nonce, encrypting.getAuthTag(), text]).toString('base64');
  }

  decrypt(encrypted: string, endpointId: string): string | undefined {
    const bytes = Buffer.from(encrypted, 'base64');
    const nonce = bytes.subarray(0, nonceBytes);
    const tag = bytes.subarray(nonceBytes, nonceBytes + authTagLength);
    const text = bytes.subarray(nonceBytes + authTagLength);
    for (const key of this.#keys) {
      try {
        const decrypting = createDecipheriv(cipher, key, nonce, { authTagLength });
        decrypting.setAAD(Buffer.from(endpointId)).setAuthTag(tag);
        return Buffer.concat([decrypting.update(text), decrypting.final()]).toString();
      } catch {
        // It was encrypted with another key.
      }
    }
    return undefined;
  }
}
