import type { CaseState, EventName } from '@makegood/contracts';
import { allows, transitions, type Trigger } from '@makegood/conversation/transitions';
import type { Recorded, RecordedCase } from './recorded-case.js';

type Grounds = (recorded: RecordedCase) => boolean;

function anyOf(...names: EventName[]): Grounds {
  return (recorded) => names.some((name) => recorded.has(name));
}

function gate(kind: string): Grounds {
  return (recorded) => recorded.all('refund.waiting').some((waiting) => waiting.kind === kind);
}

/** What another service must have said for intake to make a move. The other moves are intake's own. */
const groundsOf: Partial<Record<Trigger, Grounds>> = {
  confirmation_needed: gate('confirmation'),
  return_needed: gate('return'),
  review_needed: gate('review'),
  denied: anyOf('refund.denied', 'refund.rejected'),
  shadowed: anyOf('refund.shadowed'),
  paying: anyOf('refund.authorised', 'refund.held', 'refund.pending', 'refund.in_doubt'),
  paid: anyOf('refund.succeeded'),
};

function isTrigger(cause: string): cause is Trigger {
  return Object.hasOwn(transitions, cause);
}

function faultOf(
  state: CaseState,
  { from, to, cause }: Recorded<'case.moved'>,
  recorded: RecordedCase,
): string | undefined {
  if (from !== state) return `The case moved from ${from} to ${to}, but it was ${state}.`;
  if (!isTrigger(cause) || !allows(from, cause) || transitions[cause].to !== to) {
    return `No transition "${cause}" leads from ${from} to ${to}.`;
  }
  const isGrounded = groundsOf[cause]?.(recorded) ?? true;
  return isGrounded ? undefined : `The case became ${to}, but no event gives grounds for that.`;
}

/** Takes the case through its recorded moves, and holds each to the table of transitions. */
export function rebuildStates(recorded: RecordedCase): { states: CaseState[]; faults: string[] } {
  const states: CaseState[] = ['received'];
  const faults: string[] = [];
  for (const move of recorded.all('case.moved')) {
    const fault = faultOf(states.at(-1) ?? 'received', move, recorded);
    if (fault) faults.push(fault);
    states.push(move.to);
  }
  return { states, faults };
}
