import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatStatus } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Refusal } from '@makegood/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { CaseChanges } from '../case-changes.js';
import { Cases } from '../cases.js';
import { laterMessages } from '../message-table.js';
import type { Chat } from './chat-access.js';
import { entriesAfter, formatCursor, statusOf, type Cursor } from './transcript.js';

const maxStreams = 1000;
const maxStreamsPerChat = 5;
const pollMs = 2000;
/** Proxies commonly drop a connection that has been silent for a minute. */
const keepAliveMs = 20_000;

interface Stream {
  caseId: string;
  ending: AbortController;
}

export interface News {
  entries: ReturnType<typeof entriesAfter>;
  status: ChatStatus;
}

/** JSON has no raw line breaks, so no text can start an event of its own. */
function serverSentEvent(name: string, data: unknown, cursor?: Cursor): string {
  const id = cursor ? `id: ${formatCursor(cursor)}\n` : '';
  return `event: ${name}\n${id}data: ${JSON.stringify(data)}\n\n`;
}

@Injectable()
export class ChatStreams implements OnModuleDestroy {
  private readonly streams = new Set<Stream>();

  constructor(
    private readonly database: Database,
    private readonly cases: Cases,
    private readonly changes: CaseChanges,
  ) {}

  onModuleDestroy(): void {
    for (const { ending } of this.streams) ending.abort();
  }

  async newsOf({ shop, caseId }: Chat, cursor: Cursor): Promise<News> {
    const state = await this.cases.find(shop.id, caseId);
    if (!state) return { entries: [], status: statusOf(state) };
    // Only as many as this copy of the case knows of, or its status would be older than they are.
    const count = state.messageCount - cursor.messages;
    const messages = count > 0 ? await laterMessages(this.database, state, cursor.messages) : [];
    const entries = entriesAfter(cursor, state, messages.slice(0, count));
    return { entries, status: statusOf(state) };
  }

  /** Runs until `ending` is aborted, the token expires or the service stops. */
  open(chat: Chat, cursor: Cursor, ending: AbortController): AsyncGenerator<string> {
    if (this.streams.size >= maxStreams) throw new Refusal(503, 'Too many chats are open.');
    const ofThisChat = [...this.streams].filter(({ caseId }) => caseId === chat.caseId);
    if (ofThisChat.length >= maxStreamsPerChat) {
      throw new Refusal(429, `A chat may have ${maxStreamsPerChat} streams open at once.`, 5);
    }
    const stream = { caseId: chat.caseId, ending };
    this.streams.add(stream);
    ending.signal.addEventListener('abort', () => this.streams.delete(stream));
    return this.follow(chat, cursor, ending.signal);
  }

  private async *follow(chat: Chat, from: Cursor, ended: AbortSignal): AsyncGenerator<string> {
    let change = new AbortController();
    const wake = (): void => change.abort();
    const unwatch = this.changes.watch(chat.caseId, wake);
    ended.addEventListener('abort', wake);

    let cursor = from;
    let lastStatus = '';
    let lastWriteAt = Date.now();
    try {
      while (!ended.aborted && Date.now() < Date.parse(chat.expiresAt)) {
        // Renewed before the read, so that a change made during it is not slept through.
        change = new AbortController();
        const { entries, status } = await this.newsOf(chat, cursor);
        const events = entries.map((next) => serverSentEvent('message', next.entry, next.cursor));
        cursor = entries.at(-1)?.cursor ?? cursor;

        const statusEvent = serverSentEvent('status', status);
        if (statusEvent !== lastStatus || events.length > 0) events.push(statusEvent);
        lastStatus = statusEvent;
        if (events.length > 0 || Date.now() - lastWriteAt > keepAliveMs) {
          lastWriteAt = Date.now();
          yield events.join('') || ':\n\n';
        }
        await sleep(pollMs, undefined, { signal: change.signal }).catch(() => undefined);
      }
    } finally {
      unwatch();
    }
  }
}
