import type { EventData, HistoryEntry } from '@makegood/contracts';
import { event } from '@makegood/messaging';
import {
  daysToMs,
  decide,
  endingIn,
  entryOf,
  historyDays,
  newsOfARequest,
  termsOf,
} from '@makegood/policy';
import { historyAt } from '../format/mocked-orders.js';
import type { Stage } from './stage.js';

interface Entered {
  entry: HistoryEntry;
  ending?: ReturnType<typeof endingIn>;
}

/** The policy engine's logic, with the customer's history in memory. */
export class PlayedPolicyEngine {
  private readonly past: HistoryEntry[];
  /** This ticket's own requests, by revision. */
  private readonly entered = new Map<number, Entered>();

  constructor(private readonly stage: Stage) {
    const { board, scenario, candidate } = stage;
    this.past = historyAt(board.now, scenario.history);
    board.on('order.read', ({ data }) => this.judge(data));
    board.on('describe-policy', () =>
      board.send(event('policy.described', termsOf(candidate.policy))),
    );
    board.on(newsOfARequest, (news) => {
      const entered = this.entered.get(news.data.revision);
      const ending = endingIn(news);
      if (!entered || !ending || ending.version < (entered.ending?.version ?? 0)) return;
      entered.ending = ending;
    });
  }

  private judge(read: EventData<'order.read'>): void {
    const { board, candidate } = this.stage;
    const { policy } = candidate;
    const { revision, purpose, facts, claims, requestedAt } = read;
    if (purpose !== 'refund' && purpose !== 'eligibility') return;

    const history = this.historyFor(read);
    const decision = decide(policy, facts, claims, history, requestedAt);
    const judgement = { ...read, history, publication: 1, policyVersion: policy.version, decision };
    board.send(event(purpose === 'refund' ? 'refund.decided' : 'eligibility.judged', judgement));
    if (purpose === 'refund' && decision.verdict !== 'deny') {
      this.entered.set(revision, { entry: entryOf(judgement) });
    }
  }

  /** Stands for the policy engine's query of its history tables. */
  private historyFor({ revision, facts, requestedAt }: EventData<'order.read'>): HistoryEntry[] {
    const isSameOrder = ({ orderId }: HistoryEntry): boolean => orderId === facts.order.id;
    const own = [...this.entered].flatMap(([other, { entry, ending }]): HistoryEntry[] => {
      if (other === revision || !ending) return [];
      if (!ending.removed) return [entry];
      return isSameOrder(entry) ? [{ ...entry, kind: ending.rejected ? 'rejected' : 'ended' }] : [];
    });
    const sinceMs = Date.parse(requestedAt) - daysToMs(historyDays(this.stage.candidate.policy));
    return [...own, ...this.past]
      .filter((entry) => Date.parse(entry.at) >= sinceMs || isSameOrder(entry))
      .sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
  }
}
