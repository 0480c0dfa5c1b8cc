// What customers, the warehouse and the clock say to a gate.
import type { Actor, Item, Signal } from '@makegood/contracts';
import { event } from '@makegood/messaging';
import {
  deadlineTimer,
  goodsAreBack,
  missingGoods,
  returnKeyOf,
  settleGate,
  unitsIn,
} from './gates.js';
import { close, proceed } from './progress.js';
import { newsOf, type Draft, type Gate, type Proposal, type Receipt } from './proposal.js';

/** Why an answer was not taken. Nothing has changed. */
export interface Objection {
  kind: 'invalid' | 'forbidden' | 'unknown' | 'too_late';
  detail: string;
}

const maxReceipts = 500;

export function waitingAt(
  { state }: Draft,
  matches: (gate: Gate) => boolean,
): { proposal: Proposal; gate: Gate } | undefined {
  const gate = state.gates.find(
    (candidate) => candidate.status === 'pending' && matches(candidate),
  );
  return gate && state.proposal ? { proposal: state.proposal, gate } : undefined;
}

function noteSignal(
  draft: Draft,
  { revision, round }: Proposal,
  signal: { kind: Gate['kind']; opened: boolean },
  actor: Actor,
): void {
  draft.send.push(event('signal.received', { revision, round, ...signal }, { actor }));
}

export function onConfirmation(
  draft: Draft,
  { correlationKey, confirmed }: { correlationKey: string; confirmed: boolean },
  actor: Actor,
): Objection | undefined {
  const waiting = waitingAt(
    draft,
    (gate) => gate.kind === 'confirmation' && gate.correlationKey === correlationKey,
  );
  if (!waiting) return { kind: 'too_late', detail: 'That confirmation is no longer awaited.' };

  const { proposal, gate } = waiting;
  noteSignal(draft, proposal, { kind: 'confirmation', opened: confirmed }, actor);
  settleGate(draft, gate, confirmed ? 'approved' : 'rejected');
  if (confirmed) proceed(draft, proposal);
  else
    close(draft, proposal, event('refund.withdrawn', { ...newsOf(proposal), cause: 'declined' }));
  return undefined;
}

function isSame(one: Item[], other: Item[]): boolean {
  const described = (items: Item[]): string =>
    JSON.stringify(items.map(({ lineId, quantity }) => `${quantity} ${lineId}`).sort());
  return described(one) === described(other);
}

function onReceipt(
  draft: Draft,
  proposal: Proposal,
  { lines: named, receiptId }: Signal['payload'],
  actor: Actor,
): Objection | undefined {
  const { state } = draft;
  const { order } = proposal.judgement.facts;
  // Without an id, a repeated signal cannot be told from a second parcel, so it counts once.
  const isRepeat = (known: Receipt): boolean =>
    receiptId === undefined
      ? named !== undefined &&
        known.id === null &&
        known.orderId === order.id &&
        isSame(known.lines, named)
      : known.id === receiptId;
  if (state.receipts.some(isRepeat)) return undefined;
  const lines = named ?? missingGoods(state, proposal);

  // A closed proposal takes it too: the parcel may come between two revisions of the request.
  const isPaying = proposal.phase === 'signed' || proposal.phase === 'sent';
  if (isPaying || goodsAreBack(state, proposal) || state.receipts.length >= maxReceipts) {
    return { kind: 'too_late', detail: 'No goods are awaited on this case.' };
  }
  const receipts = [...state.receipts, { id: receiptId ?? null, orderId: order.id, lines }];
  for (const { lineId } of lines) {
    const ordered = order.lines.find(({ id }) => id === lineId)?.quantity ?? 0;
    const received = unitsIn(receipts, order.id, lineId);
    if (received <= ordered) continue;
    const detail = `Line ${lineId}: ${received} would have come back, of ${ordered} ordered.`;
    return { kind: 'invalid', detail };
  }

  state.receipts = receipts;
  const opened = goodsAreBack(state, proposal);
  noteSignal(draft, proposal, { kind: 'return', opened }, actor);
  const waiting = waitingAt(draft, ({ kind }) => kind === 'return');
  if (opened && waiting) {
    settleGate(draft, waiting.gate, 'approved');
    proceed(draft, proposal);
  }
  return undefined;
}

export function onSignal(
  draft: Draft,
  { correlationKey, payload }: Signal,
  actor: Actor,
): Objection | undefined {
  const { proposal, gates } = draft.state;
  if (proposal && correlationKey === returnKeyOf(proposal.judgement.facts.order.id)) {
    return onReceipt(draft, proposal, payload, actor);
  }
  switch (gates.find((gate) => gate.correlationKey === correlationKey)?.kind) {
    case undefined:
      return { kind: 'unknown', detail: 'This case has no gate with that correlation key.' };
    case 'review':
      return { kind: 'forbidden', detail: "Only a reviewer's decision opens a review gate." };
    case 'return':
      return { kind: 'too_late', detail: 'Those goods are no longer awaited.' };
    case 'confirmation':
      if (payload.confirmed === undefined) {
        return { kind: 'invalid', detail: 'payload.confirmed: must be true or false' };
      }
      return onConfirmation(draft, { correlationKey, confirmed: payload.confirmed }, actor);
  }
}

/** A deadline never approves. A late receipt or review still counts after it. */
export function onDeadline(draft: Draft, correlationKey: string): void {
  const waiting = waitingAt(draft, (gate) => gate.correlationKey === correlationKey);
  if (!waiting) return;
  const { proposal, gate } = waiting;
  // Return gates of one order share their key, so this may be the timer of an earlier one.
  if (Date.parse(draft.now) < Date.parse(gate.deadline)) {
    draft.send.push(deadlineTimer(gate));
    return;
  }
  if (gate.kind === 'confirmation') {
    close(draft, proposal, event('refund.expired', newsOf(proposal)));
    return;
  }
  gate.escalated = true;
  draft.send.push(event('gate.overdue', { ...newsOf(proposal), kind: gate.kind }));
}
