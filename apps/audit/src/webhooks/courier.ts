import type { EnvironmentOf, WebhookAttempt } from '@makegood/contracts';
import { ENVIRONMENT } from '@makegood/service';
import { Inject, Injectable } from '@nestjs/common';
import { AddressGuard } from './address-guard.js';
import type { Target } from './endpoint-table.js';
import { postWebhook, unanswered, type Result } from './post.js';
import { Keyring, signedHeaders } from './secrets.js';

export const attemptTimeoutMs = 15_000;

/** Signs a webhook and makes one attempt at it, under the operator's settings. */
@Injectable()
export class Courier {
  readonly guard: AddressGuard;
  readonly keyring: Keyring;

  constructor(@Inject(ENVIRONMENT) environment: EnvironmentOf<'audit'>) {
    this.guard = new AddressGuard(environment.MAKEGOOD_WEBHOOK_ALLOWED_RANGES);
    this.keyring = new Keyring(environment.MAKEGOOD_WEBHOOK_KEYS);
  }

  async attempt(
    { endpointId, url, encryptedSecrets }: Target,
    webhook: { id: string; body: string },
  ): Promise<{ result: Result; attempt: WebhookAttempt }> {
    const at = new Date();
    const secrets = encryptedSecrets.flatMap((one) => this.keyring.decrypt(one, endpointId) ?? []);
    const headers = signedHeaders(webhook, secrets, at);
    const post = { url, headers, body: webhook.body, timeoutMs: attemptTimeoutMs };
    const result =
      secrets.length > 0 ? await postWebhook(this.guard, post) : unanswered('secret_unreadable');
    const { outcome, status } = result;
    const latencyMs = Date.now() - at.getTime();
    return { result, attempt: { at: at.toISOString(), outcome, status, latencyMs } };
  }
}
