import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatEntry, ChatGrant, ChatStatus, Customer } from '@makegood/contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { StackClient } from '../stack-client.js';

const renewalMarginMs = 30_000;
const streamLifetimeMs = 24 * 3_600_000;
const maxReconnects = 30;

/** Plays both the shop's backend, which gets the tokens, and its chat widget. */
export class ChatSession {
  private grant: ChatGrant | undefined;
  private lastEventId: string | undefined;
  private readonly unechoed = new Set<string>();
  private readonly turns = new EventEmitter();

  constructor(
    private readonly shop: StackClient,
    private readonly customer: Customer,
  ) {}

  async start(): Promise<ChatGrant> {
    const body = { customer: this.customer, chatId: this.grant?.chatId };
    this.grant = await this.shop.json<ChatGrant>('POST', '/v1/chats', { body });
    return this.grant;
  }

  /** Resolves once the message has been answered. `listen` has to be running. */
  async say(text: string): Promise<void> {
    const messageId = randomUUID();
    this.unechoed.add(messageId);
    const answered = once(this.turns, 'answered');
    try {
      await (await this.widget()).fetch('POST', '/v1/chat/messages', { body: { messageId, text } });
      await answered;
    } finally {
      this.unechoed.delete(messageId);
    }
  }

  /** Passes on what the shop writes, through restarts and expired tokens, until it is aborted. */
  async listen(onReply: (entry: ChatEntry) => void, signal: AbortSignal): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      try {
        for await (const { event, id, data } of await this.events(signal)) {
          failures = 0;
          this.lastEventId = id ?? this.lastEventId;
          if (event === 'status') this.onStatus(JSON.parse(data) as ChatStatus);
          if (event === 'message') this.onEntry(JSON.parse(data) as ChatEntry, onReply);
        }
      } catch (error) {
        failures += 1;
        if (failures > maxReconnects) throw error;
        await sleep(1000, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  private onEntry(entry: ChatEntry, onReply: (entry: ChatEntry) => void): void {
    if (entry.author === 'customer') this.unechoed.delete(entry.id);
    else onReply(entry);
  }

  /** A status from before the message's echo says nothing about its answer. */
  private onStatus({ working }: ChatStatus): void {
    if (!working && this.unechoed.size === 0) this.turns.emit('answered');
  }

  private async events(
    signal: AbortSignal,
  ): Promise<AsyncIterable<{ event?: string; id?: string; data: string }>> {
    const headers = this.lastEventId ? { 'last-event-id': this.lastEventId } : undefined;
    const options = { headers, signal, timeoutMs: streamLifetimeMs };
    const { body } = await (await this.widget()).fetch('GET', '/v1/chat/events', options);
    if (!body) throw new Error('The chat stream has no body');
    return body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  }

  private async widget(): Promise<StackClient> {
    const { grant } = this;
    const isFresh = grant && Date.parse(grant.expiresAt) - Date.now() > renewalMarginMs;
    return new StackClient(this.shop.url, (isFresh ? grant : await this.start()).token);
  }
}
