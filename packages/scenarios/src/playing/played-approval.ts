import type { Authorisation, GateKind, SignedAuthorisation } from '@makegood/contracts';
import { parseMajorUnits } from '@makegood/money';
import {
  draftOf,
  followNews,
  newCase,
  onException,
  onReview,
  onSignal,
  type Draft,
  type Gate,
  type Objection,
  type Reviewer,
} from '@makegood/proposal';
import { v5 as nameBasedId } from 'uuid';
import type { Step } from '../format/scenario-file.js';
import { ImpossibleStep, type Stage } from './stage.js';
import { caseId, shopId } from './switchboard.js';

const decisions = {
  approves: 'approved',
  rejects: 'rejected',
  asks: 'ask_customer',
  passes_on: 'needs_review',
} as const;

/** No executor would take it. */
function withoutSignature(authorisation: Authorisation): SignedAuthorisation {
  return { payload: JSON.stringify(authorisation), signature: '' };
}

/** Approval's logic, with its case in memory. */
export class PlayedApproval {
  private state = newCase(shopId, caseId);
  private answers = 0;

  constructor(private readonly stage: Stage) {
    followNews((names, decide) =>
      stage.board.on(names, (message) => void this.apply((draft) => decide(draft, message))),
    );
  }

  review(answer: NonNullable<Step['reviewer']>, { amount, question }: Step): void {
    const name = this.nextName('reviewer');
    const by: Reviewer = { id: name, name, senior: true, limits: null, emailKey: null };
    const review = {
      id: nameBasedId(name, caseId),
      reason: 'As the scenario says.',
      amountMinor: amount === undefined ? undefined : this.minorUnitsOf(amount),
    };
    if (answer === 'overrules') return this.insistOn((draft) => onException(draft, review, by));
    const { id } = this.pendingGate('review');
    const decided = { ...review, decision: decisions[answer], question };
    this.insistOn((draft) => onReview(draft, id, decided, by));
  }

  receive(goods: NonNullable<Step['warehouse']>): void {
    const { correlationKey } = this.pendingGate('return');
    const lines =
      goods === 'received'
        ? undefined
        : goods.map(({ line, quantity }) => ({ lineId: line, quantity }));
    const signal = { correlationKey, payload: { lines, receiptId: this.nextName('receipt') } };
    this.insistOn((draft) => onSignal(draft, signal, { kind: 'service', id: 'warehouse' }));
  }

  private nextName(kind: string): string {
    this.answers += 1;
    return `${kind}-${this.answers}`;
  }

  private minorUnitsOf(amount: string | number): number {
    const currency = this.state.proposal?.judgement.facts.order.currency;
    if (!currency) throw new ImpossibleStep('nothing has been decided');
    const amountMinor = parseMajorUnits(String(amount), currency);
    if (!amountMinor) throw new ImpossibleStep(`${amount} cannot be paid in ${currency}`);
    return amountMinor;
  }

  private pendingGate(kind: GateKind): Gate {
    const gate = this.state.gates.find((it) => it.kind === kind && it.status === 'pending');
    if (!gate) throw new ImpossibleStep(`no ${kind} is awaited`);
    return gate;
  }

  private insistOn(decide: (draft: Draft) => Objection | undefined): void {
    const objection = this.apply(decide);
    if (objection) throw new ImpossibleStep(`it is refused with "${objection.detail}"`);
  }

  private apply<Result>(decide: (draft: Draft) => Result): Result {
    const { board, settings: shop, controls } = this.stage;
    const draft = draftOf(this.state, { now: board.now, shop, controls, sign: withoutSignature });
    const result = decide(draft);
    this.state = draft.state;
    board.send(...draft.send);
    return result;
  }
}
