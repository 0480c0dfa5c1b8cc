// Takes a turn that was read outside any lock, unless the case has moved on meanwhile.
import type { Outgoing } from '@makegood/messaging';
import { notePublication, type Case } from './case.js';
import { takeTurn } from './customer-turn.js';
import type { Draft } from './draft.js';
import { comeToRest } from './refund-standing.js';
import { readingContextOf, type Turn } from './turn.js';

const maxStepsPerTurn = 8;

export interface Understood {
  turn: Turn;
  /** The event that records how it was classified. */
  record: Outgoing;
  publication: number | null;
}

/** False when the messages have to be read again. */
function take(draft: Draft, before: Case, { turn, record, publication }: Understood): boolean {
  const { state } = draft;
  if (state.rereadings + 1 >= maxStepsPerTurn) {
    draft.handOver('too_many_steps');
    return true;
  }
  if (readingContextOf(state) !== readingContextOf(before)) {
    draft.readMessages();
    return false;
  }
  state.readingDeferred = false;
  if (!takeTurn(draft, turn)) {
    state.readingDeferred = true;
    return false;
  }
  draft.send.unshift(record);
  notePublication(state, publication);
  return true;
}

/** `understood` is left out when no person wrote any of the messages. */
export function concludeReading(
  draft: Draft,
  before: Case,
  messageIds: string[],
  understood?: Understood,
): void {
  const { state } = draft;
  if (state.erasedAt) return;
  if (!understood || state.takenOver) {
    if (state.state === 'received' && state.intent === null) comeToRest(draft);
  } else if (!take(draft, before, understood)) {
    state.rereadings += 1;
    return;
  }

  state.rereadings = 0;
  state.unread = state.unread.filter((id) => !messageIds.includes(id));
  if (state.unread.length > 0) draft.readMessages();
}
