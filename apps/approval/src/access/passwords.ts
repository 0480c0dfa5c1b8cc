import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { Refusal } from '@makegood/service';

/** One of the settings that OWASP recommends. A hash takes 32 MiB. */
const cost = { N: 2 ** 15, r: 8, p: 3 };
const maxWaiting = 8;

let waiting = 0;
let lastInLine: Promise<unknown> = Promise.resolve();

function scryptKey(password: string, salt: Buffer, settings: typeof cost): Promise<Buffer> {
  const options = { ...settings, maxmem: 256 * settings.N * settings.r };
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

/** One at a time: new database connections need Node's four pool threads too. */
function derive(password: string, salt: Buffer, settings: typeof cost): Promise<Buffer> {
  if (waiting >= maxWaiting) throw new Refusal(429, 'Too many sign-ins at once.', 1);
  waiting += 1;
  const key = lastInLine.then(() => scryptKey(password, salt, settings));
  lastInLine = key.catch(() => undefined).finally(() => (waiting -= 1));
  return key;
}

/** The hash names its own cost, so that the cost can be raised later. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, cost);
  return ['scrypt', cost.N, cost.r, cost.p, salt.toString('base64'), key.toString('base64')].join(
    '$',
  );
}

/** It takes as long without a hash, so that the time does not show who has an account. */
export async function isPassword(password: string, hash: string | null): Promise<boolean> {
  if (hash === null) {
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const settings = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await derive(password, Buffer.from(salt, 'base64'), settings);
  return timingSafeEqual(derived, Buffer.from(key, 'base64'));
}
