import { describe, expect, it } from '@jest/globals';
import { brokenMug, owner, PlayedConversation } from '../../test/played-conversation.js';
import { requesterOf } from './case.js';
import { onDelay, onPaymentNews } from './payment-news.js';
import { handBack, onDeadLetter, onLapse, onReplyDone, onSlowTurn, takeOver } from './upkeep.js';

function awaitingConfirmation() {
  const talk = new PlayedConversation();
  talk.writes(brokenMug);
  talk.approvalSays('refund.waiting', { kind: 'confirmation' });
  return talk;
}

function deliver(talk: PlayedConversation) {
  const { id } = talk.state.replies.at(-1)!;
  talk.step((draft) => onReplyDone(draft, id, { text: 'A question', sentAt: talk.now }));
}

describe('a question to the customer', () => {
  it('lapses, and a late answer reopens the case', () => {
    const talk = new PlayedConversation();
    expect(talk.writes({ ...brokenMug, orderRefs: [] })).toEqual(['ask_order']);
    expect(talk.sent).toContainEqual(
      expect.objectContaining({ name: 'lapse-question', at: '2026-12-17T10:00:01.000Z' }),
    );

    expect(talk.step(onLapse)).toEqual([]);
    expect(talk.state.state).toBe('answered');

    talk.writes({ orderRefs: ['ORD123'] });
    expect(talk.state).toMatchObject({
      state: 'received',
      request: { reason: 'damaged', requestedAt: '2026-12-10T10:00:02.000Z' },
    });
    expect(talk.names).toContain('read-order');
  });
});

describe('a confirmation', () => {
  it('is not given by a yes that was written before the question', () => {
    const talk = awaitingConfirmation();
    deliver(talk);
    talk.writes({ answer: 'yes', receivedAt: '2026-12-10T10:00:01.500Z' });
    expect(talk.names).not.toContain('confirmation.answered');
  });

  it('waits for its question to be delivered, and is not given if that fails', () => {
    const [delivered, lost] = [awaitingConfirmation(), awaitingConfirmation()];
    for (const talk of [delivered, lost]) talk.writes({ answer: 'yes' });
    expect(delivered.names).toEqual([]);

    deliver(delivered);
    lost.step((draft) => onDeadLetter(draft, 'send-reply'));
    for (const talk of [delivered, lost]) {
      expect(talk.names).toContain('read-messages');
      talk.writes({ answer: 'yes' });
    }
    expect(delivered.names).toContain('confirmation.answered');
    expect(lost.names).not.toContain('confirmation.answered');
  });

  it('that lapsed is asked for afresh when the customer returns', () => {
    const talk = awaitingConfirmation();
    expect(talk.approvalSays('refund.expired')).toEqual(['confirmation_lapsed']);
    expect(talk.state.state).toBe('answered');

    talk.writes({ answer: 'yes' });
    expect(talk.names).toContain('read-order');
    expect(talk.names).not.toContain('confirmation.answered');
  });

  it('is withdrawn when an agent takes over', () => {
    const talk = awaitingConfirmation();
    talk.step(takeOver);
    expect(talk.names).toContain('request.withdrawn');
    expect(talk.approvalSays('refund.withdrawn', { cause: 'declined' })).toEqual([]);
  });
});

describe('a turn', () => {
  it('past its deadline is told once that work goes on', () => {
    const talk = new PlayedConversation();
    talk.writes(brokenMug);
    expect(talk.sent).toContainEqual(
      expect.objectContaining({ name: 'tell-of-slow-turn', at: '2026-12-10T10:00:21.000Z' }),
    );
    expect(talk.step(onSlowTurn)).toEqual(['still_checking']);
    expect(talk.step(onSlowTurn)).toEqual([]);
  });

  it('that was answered or shadowed has no deadline left', () => {
    expect(awaitingConfirmation().step(onSlowTurn)).toEqual([]);

    const shadowed = new PlayedConversation();
    shadowed.writes(brokenMug);
    shadowed.approvalSays('refund.shadowed');
    expect(shadowed.step(onSlowTurn)).toEqual([]);
  });

  it('goes to a person at its eighth step', () => {
    const talk = new PlayedConversation();
    const stale = talk.state;
    talk.writes(brokenMug);

    const states = Array.from({ length: 8 }, () => {
      talk.writes({}, stale);
      return talk.state.state;
    });
    expect(states).toEqual([...Array<string>(7).fill('received'), 'escalated']);
    expect(talk.state.escalations).toEqual(['too_many_steps']);
  });
});

describe('news of a payment', () => {
  it('is told even past the cap on replies', () => {
    const talk = new PlayedConversation({ conversation: { maxReplies: 1 } });
    talk.writes(brokenMug);
    expect(talk.approvalSays('refund.waiting', { kind: 'review' })).toHaveLength(1);
    expect(talk.writes({ intent: 'refund_status' })).toEqual([]);
    expect(talk.state.escalations).toEqual(['too_many_replies']);

    expect(talk.executorSays('succeeded')).toEqual(['refunded']);
  });

  it('claims no success while in doubt, and ignores older news', () => {
    const talk = new PlayedConversation();
    talk.writes(brokenMug);
    expect(talk.executorSays('in_doubt', 1)).toEqual([]);
    const { refundId } = talk.state.refunds[0]!;
    expect(talk.step((draft) => onDelay(draft, refundId))).toEqual(['refund_pending']);

    expect(talk.executorSays('failed', 3)).toEqual(['refund_failed']);
    expect(talk.executorSays('succeeded', 2)).toEqual([]);
    expect(talk.state.state).toBe('escalated');
  });
});

describe('a refund that failed', () => {
  function failedAndAskedAgain() {
    const talk = new PlayedConversation();
    talk.writes(brokenMug);
    talk.executorSays('succeeded');
    talk.writes(brokenMug);
    talk.approvalSays('refund.waiting', { kind: 'review' });
    talk.step((draft) =>
      onPaymentNews(draft, { ...draft.state.refunds[0]!, status: 'failed', version: 99 }),
    );
    return talk;
  }

  it("stays on a person's list while another is paid", () => {
    const talk = failedAndAskedAgain();
    talk.approvalSays('refund.authorised');
    talk.executorSays('succeeded');
    expect(talk.state).toMatchObject({ state: 'escalated', escalations: ['refund_failed'] });
  });

  it('no longer holds the case once it is handed back', () => {
    const talk = failedAndAskedAgain();
    talk.step(handBack);
    talk.approvalSays('refund.authorised');
    talk.executorSays('succeeded');
    expect(talk.state).toMatchObject({ state: 'refunded', escalations: [] });
  });
});

describe('a passed challenge', () => {
  it('does not vouch for an address that was only typed in', () => {
    const { state } = new PlayedConversation({ sender: { ...owner, senderSuspect: true } });
    state.proven = { customerId: 'c2', email: null, failures: 0 };
    expect(requesterOf(state)).toMatchObject({ customerId: 'c2', email: '' });
  });
});

it('keeps no words of a message that corrects the order during a challenge', () => {
  const talk = new PlayedConversation();
  talk.writes({ ...brokenMug, orderRefs: [] });
  talk.state.question = 'proof';
  talk.state.request!.orderRef = 'ORD123';
  talk.writes({
    text: 'I meant ORD456, my code is 4417',
    orderRefs: ['ORD456'],
    correctsOrder: true,
  });
  expect(talk.state.request).toMatchObject({ orderRef: 'ORD456' });
  expect(JSON.stringify([talk.state, talk.sent])).not.toContain('my code');
});
