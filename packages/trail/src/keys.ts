import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from 'node:crypto';
import type { Signed } from '@makegood/contracts';

function ed25519From(read: () => KeyObject): KeyObject | undefined {
  try {
    const key = read();
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}

function readPublicKey(base64: string): KeyObject | undefined {
  const key = Buffer.from(base64, 'base64');
  return ed25519From(() => createPublicKey({ key, format: 'der', type: 'spki' }));
}

function inBase64(publicKey: KeyObject): string {
  return publicKey.export({ type: 'spki', format: 'der' }).toString('base64');
}

/** In its one spelling, so that keys can be compared as text. Undefined for what is no such key. */
export function publicKeyFrom(base64: string): string | undefined {
  const key = readPublicKey(base64);
  return key && inBase64(key);
}

/** Says nothing of whose key it is. */
export function isSigned(text: string, { publicKey, signature }: Signed): boolean {
  const key = readPublicKey(publicKey);
  return !!key && verify(null, Buffer.from(text), key, Buffer.from(signature, 'base64'));
}

export class Signer {
  readonly publicKey: string;
  readonly #privateKey: KeyObject;

  private constructor(privateKey: KeyObject) {
    this.#privateKey = privateKey;
    this.publicKey = inBase64(createPublicKey(privateKey));
  }

  /** Takes PKCS #8 in DER. Undefined for what is no Ed25519 private key. */
  static from(base64: string): Signer | undefined {
    const key = Buffer.from(base64, 'base64');
    const privateKey = ed25519From(() => createPrivateKey({ key, format: 'der', type: 'pkcs8' }));
    return privateKey && new Signer(privateKey);
  }

  sign(text: string): Signed {
    const signature = sign(null, Buffer.from(text), this.#privateKey).toString('base64');
    return { publicKey: this.publicKey, signature };
  }
}
