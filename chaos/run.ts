import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../test/support/eventually.js';
import type { PrivateStack } from '../test/support/stack.js';
import { check, type Evidence, type Findings } from './checker.js';
import { answerGates, settleAtBank } from './counterparts.js';
import { Customers } from './customers.js';
import { countDeadLetters, FaultsMet, gatherEvidence } from './evidence.js';
import type { Act, Strike } from './plan.js';
import { pastEveryLockMs, Striker } from './strikes.js';

export interface Outcome {
  evidence: Evidence;
  findings: Findings;
  messages: number;
  kills: number;
  faultsMet: string[];
  deadLetters: number;
}

/** A job that a wiped queue forgot is sent again within a minute. */
const giveUpAfterMs = 150_000;
const onABusyMachine = { timeoutMs: 600_000 };
const casesBetweenLooksAtTheProvider = 1000;

function describe(strike: Strike): string {
  const { kind, ...target } = { ...strike, bait: [] };
  return [kind.replaceAll('_', ' '), ...Object.values(target).flat()].join(' ');
}

export class ChaosRun {
  private readonly customers: Customers;
  private readonly striker: Striker;
  private readonly faults: FaultsMet;

  constructor(
    private readonly stack: PrivateStack,
    private readonly say: (progress: string) => void,
  ) {
    this.customers = new Customers(stack);
    this.striker = new Striker(stack, this.customers);
    this.faults = new FaultsMet(stack);
  }

  async play(acts: Act[]): Promise<Outcome> {
    const ending = new AbortController();
    const answering = answerGates(this.stack, ending.signal);
    try {
      await this.wreak(acts);
      const { evidence, findings } = await this.awaitRest();
      await this.faults.note();
      return {
        evidence,
        findings,
        messages: this.customers.messages,
        kills: this.striker.kills,
        faultsMet: this.faults.names,
        deadLetters: await countDeadLetters(this.stack),
      };
    } finally {
      this.thaw();
      ending.abort();
      await answering;
    }
  }

  /** A frozen process would not hear that it is to stop. */
  thaw(): void {
    this.striker.thaw();
  }

  private async wreak(acts: Act[]): Promise<void> {
    const { customers, stack } = this;
    let lookedAt = 0;
    for (const [index, { before, strike, during }] of acts.entries()) {
      await customers.playAll(before);
      const cases = customers.acknowledged.length;
      this.say(`${index + 1}/${acts.length}, after ${cases} cases: ${describe(strike)}`);

      let onAimed = (): void => undefined;
      const aimed = new Promise<void>((resolve) => (onAimed = resolve));
      await Promise.all([
        aimed.then(() => customers.playAll(during)),
        this.striker.strike(strike, onAimed),
      ]);
      await eventually(() => stack.healthy(), onABusyMachine);

      if (cases - lookedAt < casesBetweenLooksAtTheProvider) continue;
      lookedAt = cases;
      await this.faults.note();
      await settleAtBank(stack, customers.ordersToFailLater);
    }
  }

  /** Waits while cases still come to rest, and at least until every dead worker's job is retaken. */
  private async awaitRest(): Promise<Pick<Outcome, 'evidence' | 'findings'>> {
    const healedAt = Date.now();
    let best = { lost: Infinity, at: healedAt };
    for (;;) {
      await settleAtBank(this.stack, this.customers.ordersToFailLater);
      const evidence = await eventually(() => gatherEvidence(this.stack, this.customers));
      const findings = check(evidence);
      const lost = findings.lost.length;
      if (lost < best.lost) {
        best = { lost, at: Date.now() };
        this.say(`Healed; ${lost} cases are not at rest`);
      }
      const isAtRest = lost === 0 && Date.now() - healedAt > pastEveryLockMs;
      if (isAtRest || Date.now() - best.at > giveUpAfterMs) return { evidence, findings };
      await sleep(2000 + evidence.cases.length / 2);
    }
  }
}
