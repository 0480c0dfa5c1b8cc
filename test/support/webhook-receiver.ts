import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type {
  NewWebhookEndpoint,
  Page,
  WebhookDelivery,
  WebhookEndpoint,
  WebhookEndpointWithSecret,
  WebhookPayload,
} from '@makegood/contracts';
import type { ApiClient } from './api-client.js';
import { bodyOf } from './http.js';

export const endpointsPath = '/v1/webhook-endpoints';

export interface Received {
  headers: Record<string, string>;
  body: string;
  payload: WebhookPayload;
}

export async function deliveriesTo(api: ApiClient, id: string, query: Record<string, string> = {}) {
  const path = `${endpointsPath}/${id}/deliveries?${new URLSearchParams(query).toString()}`;
  return (await bodyOf(api.request<Page<WebhookDelivery>>('GET', path))).items;
}

/** A shop's server on loopback. On the shared stack it also hears of other tests' cases. */
export class WebhookReceiver {
  readonly received: Received[] = [];
  answer: (response: ServerResponse, received: Received) => void = (response) => response.end();
  url = '';
  readonly #server = createServer((request, response) => {
    const take = (body: string): void => {
      const headers = request.headers as Record<string, string>;
      const received = { headers, body, payload: JSON.parse(body) as WebhookPayload };
      this.received.push(received);
      this.answer(response, received);
    };
    text(request).then(take, () => response.destroy());
  });

  async start(): Promise<this> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/hooks`;
    return this;
  }

  register(api: ApiClient, settings: Partial<NewWebhookEndpoint> = {}) {
    const body = { url: this.url, ...settings };
    return bodyOf(api.request<WebhookEndpointWithSecret>('POST', endpointsPath, { body }));
  }

  about(caseId: string): Received[] {
    return this.received.filter(({ body }) => body.includes(caseId));
  }

  /** Deletes those shops' endpoints here first, so that nothing is sent to a port that is free. */
  async stop(...shops: ApiClient[]): Promise<void> {
    for (const api of shops) {
      const { items } = await bodyOf(api.request<Page<WebhookEndpoint>>('GET', endpointsPath));
      for (const { id } of items.filter(({ url }) => url.startsWith(this.url))) {
        await bodyOf(api.request('DELETE', `${endpointsPath}/${id}`));
      }
    }
    this.#server.close().closeAllConnections();
  }
}
