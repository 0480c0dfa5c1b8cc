// Turns one customer's imported orders into cases, each with only what was known at its time.
import type { Facts, HistoryEntry } from '@makegood/contracts';
import { daysToMs, maxHistoryEntries } from '@makegood/policy';
import {
  historyIn,
  timelineOf,
  type Episode,
  type ImportedOrder,
  type Timeline,
} from './imported-order.js';
import type { PastCase } from './past-case.js';
import { answerFrom } from './peoples-answer.js';

export interface Watch {
  /** From the first imported refund to the last. Null when there are none. */
  refundsSpan: { fromMs: number; toMs: number } | null;
  silenceDays: number;
}

function factsAt(timeline: Timeline, { ticket }: Episode): Facts {
  const { order, foreign } = timeline;
  const requestedMs = Date.parse(ticket.requestedAt);
  const isEarlier = ({ createdAt }: { createdAt: string }): boolean =>
    Date.parse(createdAt) < requestedMs;
  const refunds = timeline.refunds.filter(isEarlier);
  // A day's grace, since a ticket may have a date and no time.
  const cameLater = Date.parse(order.deliveredAt ?? '') >= requestedMs + daysToMs(1);
  const deliveredAt = cameLater ? null : order.deliveredAt;
  // An export has the last status, which may tell of this very refund.
  const undelivered = cameLater || /refund|return/i.test(order.status) ? 'paid' : order.status;
  return {
    order: {
      ...order,
      status: deliveredAt ? 'delivered' : undelivered,
      deliveredAt,
      refunds,
      disputes: timeline.disputes.filter(isEarlier),
    },
    identity: ticket.identity,
    providerChecked: false,
    stepMinor: 1,
    disagreements: foreign.map((id) => ({ about: 'currency', id })),
  };
}

function watchedUntilMs({ ticket, nextRequestMs }: Episode, { refundsSpan }: Watch): number {
  if (!refundsSpan || Date.parse(ticket.requestedAt) < refundsSpan.fromMs) return -Infinity;
  return Math.min(refundsSpan.toMs, nextRequestMs);
}

export function importedCasesOf(orders: ImportedOrder[], watch: Watch): PastCase[] {
  const timelines = orders.map(timelineOf);
  const entries = timelines
    .flatMap(historyIn)
    .map((entry) => ({ entry, atMs: Date.parse(entry.at) }))
    .sort((a, b) => a.atMs - b.atMs);
  const episodes = timelines
    .flatMap((timeline) =>
      timeline.episodes.map((episode) => ({
        timeline,
        episode,
        requestedMs: Date.parse(episode.ticket.requestedAt),
      })),
    )
    .filter(({ episode }) => !episode.ticket.isRecorded)
    .sort((a, b) => a.requestedMs - b.requestedMs);

  let known = 0;
  const historyAt = (requestedMs: number): HistoryEntry[] => {
    while ((entries[known]?.atMs ?? Infinity) < requestedMs) known += 1;
    return entries.slice(Math.max(0, known - maxHistoryEntries), known).map(({ entry }) => entry);
  };

  return episodes.map(({ timeline, episode, requestedMs }) => {
    const { ticketId, requestedAt, reason, confidence, channel, outcome } = episode.ticket;
    const { people, isTooRecent } = answerFrom({
      requestedMs,
      outcome,
      refunds: episode.refunds,
      watchedUntilMs: watchedUntilMs(episode, watch),
      silenceDays: watch.silenceDays,
    });
    return {
      source: 'imported',
      ticketId,
      caseId: null,
      requestedAt,
      facts: factsAt(timeline, episode),
      claims: { reason, confidence, channel, items: episode.items },
      history: historyAt(requestedMs),
      people,
      isTooRecent,
    };
  });
}
