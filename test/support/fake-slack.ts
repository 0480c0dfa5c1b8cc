import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { answerWith } from './scripted-vendor.js';

interface Block {
  text?: { type: string; text: string };
  elements?: { action_id: string; value?: string; url?: string; text: { text: string } }[];
}

export interface SlackPost {
  channel: string;
  text: string;
  blocks: Block[];
  ts?: string;
  user?: string;
}

export type Outage = 'hang' | 'error' | 'rate_limit' | 'refusal';

/** The three methods of Slack's Web API that Makegood calls, on loopback. */
export class FakeSlack {
  readonly botToken = 'xoxb-for-tests';
  /** What the channel shows now, by each message's `ts`. */
  readonly messages = new Map<string, SlackPost>();
  readonly ephemeral: SlackPost[] = [];
  readonly calls: { method: string; body: SlackPost }[] = [];
  outage: Outage | undefined;

  readonly #server = createServer((request, response) => {
    void json(request).then((parsed) => {
      const call = { method: request.url!.replace('/api/', ''), body: parsed as SlackPost };
      this.calls.push(call);
      if (this.outage) return this.#fail(this.outage, response);
      const isKnown = request.headers.authorization === `Bearer ${this.botToken}`;
      const answer = isKnown ? this.#answer(call) : { ok: false, error: 'invalid_auth' };
      return answerWith(answer)(parsed, response);
    });
  });

  /** Gives the address of its API. */
  async start(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/api`;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  messagesWith(words: string): SlackPost[] {
    return [...this.messages.values()].filter((post) => JSON.stringify(post).includes(words));
  }

  #answer({ method, body }: { method: string; body: SlackPost }): object {
    if (method === 'chat.postEphemeral') {
      this.ephemeral.push(body);
      return { ok: true };
    }
    if (method === 'chat.update') {
      if (!this.messages.has(body.ts ?? '')) return { ok: false, error: 'message_not_found' };
    } else if (method !== 'chat.postMessage') return { ok: false, error: 'unknown_method' };
    const ts = body.ts ?? `1798000000.${String(this.calls.length).padStart(6, '0')}`;
    this.messages.set(ts, { ...body, ts });
    return { ok: true, channel: body.channel, ts };
  }

  #fail(outage: Outage, response: ServerResponse): void {
    if (outage === 'error') response.writeHead(500).end();
    if (outage === 'rate_limit') response.writeHead(429, { 'retry-after': '1' }).end();
    if (outage === 'refusal') answerWith({ ok: false, error: 'not_in_channel' })({}, response);
  }
}
