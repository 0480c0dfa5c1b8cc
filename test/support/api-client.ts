import { createHmac, randomUUID } from 'node:crypto';
import type {
  ApprovalView,
  CaseState,
  CaseView,
  Page,
  Review,
  Role,
  Signal,
  Ticket,
  Trace,
} from '@makegood/contracts';
import type { ShopAccess } from '../../apps/cli/src/connection.js';
import { eventually, type WaitOptions } from './eventually.js';
import { bodyOf, request, type Answer, type Request } from './http.js';

export interface ApiRequest extends Request {
  /** By default, the admin. `nobody` sends no token. */
  as?: Role | 'nobody';
}

/** Standard Webhooks, written out here so that it shares no code with what checks it. */
export function webhookHeaders(
  secret: string,
  body: string,
  { id = `msg_${randomUUID()}`, sentAt = new Date() } = {},
): Record<string, string> {
  const timestamp = String(Math.floor(sentAt.getTime() / 1000));
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}

/** One shop's use of the public API. A method that gives an `Answer` does not throw on a 4xx. */
export class ApiClient {
  constructor(private readonly shop: () => ShopAccess & { url: string }) {}

  request<T = unknown>(method: string, path: string, options: ApiRequest = {}): Promise<Answer<T>> {
    const { url, tokens } = this.shop();
    const { as = 'admin' } = options;
    const token = as === 'nobody' ? undefined : { authorization: `Bearer ${tokens[as]}` };
    return request(method, url + path, { ...options, headers: { ...token, ...options.headers } });
  }

  /** Gives the id of the case. */
  async sendTicket(ticket: Ticket): Promise<string> {
    const options = { as: 'integration', body: ticket } as const;
    return (await bodyOf(this.request<{ caseId: string }>('POST', '/v1/tickets', options))).caseId;
  }

  sendWebhook(ticket: Ticket, deliveryId?: string): Promise<Answer<{ caseId: string }>> {
    const { shopId, webhookSecrets } = this.shop();
    const rawBody = JSON.stringify(ticket);
    const headers = webhookHeaders(webhookSecrets.generic, rawBody, { id: deliveryId });
    const path = `/v1/webhooks/${shopId}/generic`;
    return this.request('POST', path, { as: 'nobody', rawBody, headers });
  }

  getCase(caseId: string): Promise<CaseView> {
    return bodyOf(this.request('GET', `/v1/cases/${caseId}`));
  }

  waitForState(caseId: string, state: CaseState, options?: WaitOptions): Promise<CaseView> {
    return eventually(async () => {
      const view = await this.getCase(caseId);
      if (view.state === state) return view;
      throw new Error(`The case is ${view.state}, not ${state}: ${JSON.stringify(view)}`);
    }, options);
  }

  /** Waits until the case is in the reviewers' queue. */
  pendingApproval(caseId: string, options?: WaitOptions): Promise<ApprovalView> {
    const path = `/v1/approvals?status=pending&caseId=${caseId}`;
    return eventually(async () => {
      const page = await bodyOf(this.request<Page<ApprovalView>>('GET', path, { as: 'reviewer' }));
      const approval = page.items.find((item) => item.caseId === caseId);
      if (!approval) throw new Error(`No approval is pending for the case ${caseId}.`);
      return approval;
    }, options);
  }

  decide(approvalId: string, decision: Review['decision'], as: Role = 'reviewer'): Promise<Answer> {
    const body = { decision, reason: 'Checked against the order.' };
    return this.request('POST', `/v1/approvals/${approvalId}/decision`, { as, body });
  }

  signal(caseId: string, body: Signal): Promise<Answer> {
    return this.request('POST', `/v1/cases/${caseId}/signal`, { as: 'integration', body });
  }

  async trace(caseId: string): Promise<Trace['events']> {
    const path = `/v1/cases/${caseId}/trace`;
    return (await bodyOf(this.request<Trace>('GET', path, { as: 'auditor' }))).events;
  }

  /** Waits until the trail has that many such events, and gives the data of all of them. */
  waitForEvents<Data = unknown>(caseId: string, name: string, count = 1): Promise<Data[]> {
    return eventually(async () => {
      const found = (await this.trace(caseId)).filter(({ type }) => type.includes(name));
      return found.length >= count && found.map(({ data }) => data as Data);
    });
  }

  /** Holds for the whole shop, so use it on a private stack only. */
  setControls(body: Record<string, unknown>): Promise<Answer> {
    return this.request('PUT', '/v1/controls', { body });
  }
}
