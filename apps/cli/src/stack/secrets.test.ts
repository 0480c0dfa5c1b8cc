import { expect, it } from '@jest/globals';
import { isSandboxSecret } from '@makegood/contracts';
import { sandboxVariables } from './sandbox-shops.js';
import { newSecrets, newToken } from './secrets.js';

it('marks every secret of the sandbox, and no real token', () => {
  const secrets = newSecrets();
  const made = Object.values({ ...sandboxVariables(secrets), ...secrets.sandbox.demo.tokens });

  expect(made.filter((secret) => !isSandboxSecret(secret ?? ''))).toEqual([]);
  expect(isSandboxSecret(newToken())).toBe(false);
});
