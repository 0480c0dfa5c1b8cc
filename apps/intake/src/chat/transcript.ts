// What a customer may see of their case: what was said, and whether an answer is on its way.
import type { ChatEntry, ChatStatus } from '@makegood/contracts';
import type { Case, StoredMessage } from '@makegood/conversation';
import { maskCardNumbers } from '@makegood/understanding';

/** How many of the case's messages, and of its sent replies, a reader has had. */
export interface Cursor {
  messages: number;
  replies: number;
}

export const start: Cursor = { messages: 0, replies: 0 };

export function formatCursor({ messages, replies }: Cursor): string {
  return `${messages}-${replies}`;
}

export function parseCursor(text: string): Cursor | undefined {
  const match = /^(\d{1,6})-(\d{1,6})$/.exec(text);
  return match ? { messages: Number(match[1]), replies: Number(match[2]) } : undefined;
}

export function statusOf(state: Case | undefined): ChatStatus {
  if (!state) return { state: null, working: false };
  const working =
    state.unread.length > 0 ||
    state.owesAnswer ||
    state.isSending ||
    state.handovers.some(({ status }) => status === 'opening');
  return { state: state.state, working };
}

function entryOf({ ticket, receivedAt }: StoredMessage): ChatEntry {
  const { messageId: id, author, text } = ticket;
  return { id, author: author ?? 'customer', text: maskCardNumbers(text), at: receivedAt };
}

/** What follows the cursor, oldest first. `messages` are those that follow it. */
export function entriesAfter(
  from: Cursor,
  state: Case,
  messages: StoredMessage[],
): { entry: ChatEntry; cursor: Cursor }[] {
  const written = messages.map(entryOf);
  const replies = state.replies
    .flatMap(({ id, text, sentAt: at }): ChatEntry[] =>
      text !== null && at !== null ? [{ id, author: 'assistant', text, at }] : [],
    )
    .slice(from.replies);

  // Merged rather than sorted: the cursor counts, so each list must keep its own order.
  const merged = [];
  const cursor = { ...from };
  for (;;) {
    const [[message], [reply]] = [written, replies];
    const isReplyNext = reply !== undefined && (!message || reply.at < message.at);
    const entry = (isReplyNext ? replies : written).shift();
    if (!entry) return merged;
    cursor[isReplyNext ? 'replies' : 'messages'] += 1;
    merged.push({ entry, cursor: { ...cursor } });
  }
}
