import type { Investigation, Recommendation } from '@makegood/contracts';
import type { ApiClient } from './api-client.js';
import { eventually } from './eventually.js';
import { bodyOf } from './http.js';

/** Waits until the case has a recommendation. */
export function investigationOf(
  api: ApiClient,
  caseId: string,
): Promise<Investigation & { recommendation: Recommendation }> {
  return eventually(async () => {
    const found = await bodyOf(
      api.request<Investigation>('GET', `/v1/cases/${caseId}/investigation`, { as: 'reviewer' }),
    );
    return found.recommendation ? { ...found, recommendation: found.recommendation } : false;
  });
}
