import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { caseStateSchema, intentSchema, type EventData } from '@makegood/contracts';
import fc from 'fast-check';
import { owner, PlayedConversation } from '../../test/played-conversation.js';
import { onItemsUnclear, onOrderNotFound, onPolicyDescribed } from './order-news.js';
import { nextState, transitions, type Trigger } from './transitions.js';
import { handBack, onDeadLetter, onHandoverDone, onLapse, onSlowTurn, takeOver } from './upkeep.js';

const states = caseStateSchema.options;
const triggers = Object.keys(transitions) as Trigger[];
const page = readFileSync(new URL('../../../../docs/architecture.md', import.meta.url), 'utf8');

const namesIn = (text: string) => [...text.matchAll(/`(\w+)`/g)].map(([, name]) => name!);
const underWay = namesIn(/_Under way_ stands for ([^.]*)\./.exec(page)![1]!);

/** Every move that the documentation allows, as "from trigger to". */
const documented = new Set(
  [...page.matchAll(/^\| `(\w+)` +\| (.+?) +\| `(\w+)` +\|/gm)].flatMap(([, trigger, from, to]) => {
    const sources = [...namesIn(from!), ...(from!.includes('under way') ? underWay : [])];
    return (from === 'any' ? states : sources).map((state) => `${state} ${trigger} ${to}`);
  }),
);

describe('the transition table', () => {
  it('allows what the documentation lists, and refuses every other move', () => {
    const refused: string[] = [];
    const possible = states.flatMap((from) =>
      triggers.flatMap((trigger) => {
        try {
          return `${from} ${trigger} ${nextState(from, trigger)}`;
        } catch {
          refused.push(`${from} ${trigger}`);
          return [];
        }
      }),
    );
    const changesState = (move: string) => move.split(' ')[0] !== move.split(' ')[2];

    expect(possible.filter(changesState).sort()).toEqual(
      [...documented].filter(changesState).sort(),
    );
    expect(refused).toContain('denied paid');
  });

  it('has every arrow of the diagram', () => {
    const arrows = [...page.matchAll(/^ {2}(\w+) --> (\w+): (\w+)$/gm)];
    const moves = arrows.map(([, from, to, trigger]) => `${from} ${trigger} ${to}`);

    expect(moves.length).toBeGreaterThan(10);
    expect(moves.filter((move) => !documented.has(move))).toEqual([]);
  });
});

type Action = (talk: PlayedConversation) => string[];

/** Named, so that a failing sequence can be read. */
function action(name: string, run: Action): Action {
  return Object.assign(run, { [fc.toStringMethod]: () => name });
}

const rarely = fc.constantFrom(false, false, false, false, true);
const message = fc
  .record({
    intent: fc.oneof(
      fc.constant('refund_request' as const),
      fc.constantFrom(...intentSchema.options),
    ),
    reason: fc.constantFrom(null, 'damaged', 'changed_mind'),
    orderRefs: fc.constantFrom<string[]>([], [], ['ORD123'], ['ORD123'], ['ORD456']),
    answer: fc.constantFrom('unclear', 'yes', 'no'),
    addsToRequest: rarely,
    correctsOrder: rarely,
    namesTheRules: rarely,
    isGreeting: rarely,
    isCourtesy: rarely,
    withdraws: rarely,
    disputes: rarely,
    changesItems: rarely,
  })
  .map((turn) => action(JSON.stringify(turn), (talk) => talk.writes(turn)));

const policy = {
  policyVersion: 'v1',
  windowDays: 30,
  windowFrom: 'order',
  hasExceptions: false,
} as const;
const news = fc.constantFrom(
  ...['confirmation', 'return', 'review'].map((kind) =>
    action(kind, (talk) => talk.approvalSays('refund.waiting', { kind })),
  ),
  ...(['authorised', 'held', 'rejected', 'expired', 'shadowed', 'escalated'] as const).map((name) =>
    action(name, (talk) => talk.approvalSays(`refund.${name}`)),
  ),
  ...['declined', 'reason_missing'].map((cause) =>
    action(cause, (talk) => talk.approvalSays('refund.withdrawn', { cause })),
  ),
  action('overdue', (talk) => talk.approvalSays('gate.overdue')),
  action('denied', (talk) => talk.approvalSays('refund.denied', { denial: { code: 'policy' } })),
  ...(['in_doubt', 'pending', 'succeeded', 'failed', 'unresolved'] as const).map((status) =>
    action(status, (talk) => talk.executorSays(status)),
  ),
  ...[onOrderNotFound, onItemsUnclear].map((handle) =>
    action(handle.name, (talk) => talk.step((draft) => handle(draft, talk.state))),
  ),
  ...[onLapse, onSlowTurn, takeOver, handBack].map((handle) =>
    action(handle.name, (talk) => talk.step(handle)),
  ),
  action('policy', (talk) => talk.step((draft) => onPolicyDescribed(draft, policy))),
  action('dead letter', (talk) => talk.step((draft) => onDeadLetter(draft, 'read-order'))),
  action('ticket opened', (talk) => {
    const id = talk.state.handovers.at(-1)?.id ?? '';
    return talk.step((draft) => onHandoverDone(draft, id, { status: 'opened', ticketId: 'T1' }));
  }),
);

function expectSound(talk: PlayedConversation, act: Action) {
  const before = talk.state;
  const said = act(talk);
  const { state, refunds, takenOver, question } = talk.state;

  let at = before.state;
  for (const sent of talk.sent) {
    if (sent.kind !== 'event' || sent.name !== 'case.moved') continue;
    const { cause, to } = sent.data as EventData<'case.moved'>;
    expect(documented.has(`${at} ${cause} ${to}`)).toBe(true);
    at = to;
  }
  const isPaid = refunds.some(({ status }) => status === 'succeeded');
  const faults = {
    unrecordedMove: state !== at,
    unconfirmedSuccess: (said.includes('refunded') || state === 'refunded') && !isPaid,
    talksOverAnAgent: takenOver && said.length > 0,
    waitsWithoutAQuestion: state === 'needs_information' && question === null,
    showsAStranger: talk.state.customer.senderSuspect && said.some(showsTheOrder),
  };
  expect(Object.entries(faults).filter(([, isThere]) => isThere)).toEqual([]);
}

const showsTheOrder = (template: string) =>
  ['ask_items', 'confirm_refund', 'waiting_for_return'].includes(template);

it('keeps to the table, and to the truth, whatever happens in whatever order', () => {
  const history = fc.array(fc.oneof(message, news, news), { maxLength: 16, size: 'max' });
  fc.assert(
    fc.property(rarely, history, (senderSuspect, actions) => {
      const talk = new PlayedConversation({ sender: { ...owner, senderSuspect } });
      for (const act of actions) expectSound(talk, act);
    }),
    { seed: 20_261_225, numRuns: 400 },
  );
});
