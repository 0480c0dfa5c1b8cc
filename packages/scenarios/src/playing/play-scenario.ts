import { handBack, takeOver, type Case } from '@makegood/conversation';
import { differencesFrom } from '../differences.js';
import type { Scenario, Step } from '../format/scenario-file.js';
import { MockedPayments } from './mocked-payments.js';
import { PlayedApproval } from './played-approval.js';
import { PlayedIntake } from './played-intake.js';
import { PlayedOrderReader } from './played-order-reader.js';
import { PlayedPolicyEngine } from './played-policy-engine.js';
import { ImpossibleStep, Stage, type Candidate, type Happening } from './stage.js';

export interface Played {
  /** A sentence for each expectation that was not met. */
  failures: string[];
  happenings: Happening[];
  state: Case;
}

/** The services, joined as they are in a stack. */
class Cast {
  readonly intake: PlayedIntake;
  readonly approval: PlayedApproval;
  readonly policyEngine: PlayedPolicyEngine;
  readonly payments: MockedPayments;

  constructor(private readonly stage: Stage) {
    this.payments = new MockedPayments(stage);
    this.intake = new PlayedIntake(stage, new PlayedOrderReader(stage, this.payments));
    this.policyEngine = new PlayedPolicyEngine(stage);
    this.approval = new PlayedApproval(stage);
  }

  /** Resolves once the case has come to rest. */
  async take(step: Step): Promise<void> {
    const { customer, reviewer, warehouse, provider, agent, waitHours = 0 } = step;
    const note = (text: string): number => this.stage.happenings.push({ kind: 'step', text });
    if (customer !== undefined) {
      for (const text of [customer].flat()) {
        note(`customer: ${text}`);
        this.intake.receive(text, step);
      }
    } else if (reviewer) {
      note(`reviewer: ${reviewer}`);
      this.approval.review(reviewer, step);
    } else if (warehouse) {
      note('warehouse: received');
      this.approval.receive(warehouse);
    } else if (provider) {
      note(`provider: ${provider}`);
      this.payments.changeLast(provider);
    } else if (agent) {
      note(`agent: ${agent}`);
      this.intake.apply(agent === 'takes_over' ? takeOver : handBack);
    } else note(`${waitHours} hours pass`);
    // A step takes a second, so that an answer is always later than its question.
    await this.stage.board.pass(Math.max(1, waitHours * 3600));
  }
}

/** Runs in memory. It calls nothing outside, but for the candidate's model. */
export async function playScenario(
  scenario: Scenario,
  candidate: Candidate,
  now = new Date(),
): Promise<Played> {
  const stage = new Stage(scenario, candidate, now);
  const { happenings } = stage;
  const cast = new Cast(stage);
  const failures: string[] = [];

  for (const [index, step] of scenario.steps.entries()) {
    const before = happenings.length;
    try {
      await cast.take(step);
    } catch (error) {
      if (!(error instanceof ImpossibleStep)) throw error;
      const { state } = cast.intake;
      failures.push(
        `step ${index + 1} cannot be taken: ${error.message}; the case is ${state.state}`,
      );
      return { failures, happenings, state };
    }
    const differences = differencesFrom(step.expect, cast.intake.state, happenings.slice(before));
    failures.push(...differences.map((difference) => `after step ${index + 1}, ${difference}`));
  }

  const { state } = cast.intake;
  failures.push(...differencesFrom(scenario.expect, state, happenings));
  // The product would fall back on its classifier, and a green run would say nothing of the model.
  if (happenings.some(({ kind }) => kind === 'model_unavailable')) {
    failures.push('the model did not answer');
  }
  return { failures, happenings, state };
}
