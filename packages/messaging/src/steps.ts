import type { Sql } from './database.js';
import type { Cause } from './message.js';
import type { Outgoing } from './outgoing.js';
import type { Transaction } from './transaction.js';

interface CaseRecord {
  shopId: string;
  id: string;
}

export interface CaseTable<State extends CaseRecord> {
  load(sql: Sql, ids: string[]): Promise<State[]>;
  save(sql: Sql, states: State[]): Promise<void>;
}

export interface Change<State> {
  state: State;
  send: Outgoing[];
}

/** One pure decision about the case that is its cause's subject. Undefined changes nothing. */
export interface Step<State> {
  cause: Cause;
  decide: (state: State | undefined, now: string) => Change<State> | undefined;
}

export function caseLock({ shopId, subject }: Pick<Cause, 'shopId' | 'subject'>): string {
  return `${shopId}/${subject}`;
}

/** Loads every case once, decides the steps in order, and saves once. Hold each `caseLock`. */
export async function applySteps<State extends CaseRecord>(
  tx: Transaction,
  table: CaseTable<State>,
  steps: Step<State>[],
): Promise<void> {
  const loaded = await table.load(tx, [...new Set(steps.map(({ cause }) => cause.subject))]);
  const states = new Map(
    loaded.map((state) => [caseLock({ shopId: state.shopId, subject: state.id }), state]),
  );
  const changed = new Map<string, State>();
  const now = new Date().toISOString();

  for (const { cause, decide } of steps) {
    const key = caseLock(cause);
    const change = decide(states.get(key), now);
    if (!change) continue;
    states.set(key, change.state);
    changed.set(key, change.state);
    tx.send(cause, ...change.send);
  }
  if (changed.size > 0) await table.save(tx, [...changed.values()]);
}
