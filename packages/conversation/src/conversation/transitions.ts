import { caseStateSchema, type CaseState } from '@makegood/contracts';

const every = caseStateSchema.options;

/** The states in which approval or the executor may still be at work on a request. */
const underWay: readonly CaseState[] = [
  'received',
  'awaiting_confirmation',
  'awaiting_return',
  'awaiting_review',
  'refunding',
  'escalated',
];

/** Every way in which a case can change state. docs/architecture.md draws it. */
export const transitions = {
  reopened: { from: every, to: 'received' },
  asked: { from: ['received'], to: 'needs_information' },
  answered: { from: ['received'], to: 'answered' },
  lapsed: { from: ['needs_information'], to: 'answered' },
  withdrawn: { from: underWay, to: 'answered' },
  confirmation_needed: { from: underWay, to: 'awaiting_confirmation' },
  return_needed: { from: underWay, to: 'awaiting_return' },
  review_needed: { from: underWay, to: 'awaiting_review' },
  denied: { from: underWay, to: 'denied' },
  shadowed: { from: underWay, to: 'shadowed' },
  paying: { from: [...underWay, 'refunded'], to: 'refunding' },
  paid: { from: underWay, to: 'refunded' },
  handed_over: { from: every, to: 'escalated' },
} as const satisfies Record<string, { from: readonly CaseState[]; to: CaseState }>;

export type Trigger = keyof typeof transitions;

export function allows(state: CaseState, trigger: Trigger): boolean {
  const { from, to } = transitions[trigger];
  return state === to || (from as readonly CaseState[]).includes(state);
}

export function nextState(state: CaseState, trigger: Trigger): CaseState {
  if (!allows(state, trigger)) throw new Error(`A case that is ${state} cannot be ${trigger}`);
  return transitions[trigger].to;
}
