import { describe, expect, it } from '@jest/globals';
import { brokenMug, PlayedConversation } from '../../test/played-conversation.js';
import { erase, eraseMessage, fateOf } from './erasure.js';
import { onExceptionGranted, onReviewerQuestion } from './reviewer-news.js';
import { handBack, onReplyDone } from './upkeep.js';

const id = '0194f3a0-0000-7000-8000-00000000000e';
const personal = /pat@example|Larkspur/;

function asked(): PlayedConversation {
  const talk = new PlayedConversation();
  talk.writes({ ...brokenMug, text: 'I live in Larkspur Lane' });
  return talk;
}

function erased(talk: PlayedConversation): PlayedConversation {
  talk.step((draft) => erase(draft, id));
  expect(JSON.stringify([talk.state, talk.sent])).not.toMatch(personal);
  return talk;
}

describe('an erased case', () => {
  it('goes on to its payment, and tells of it', () => {
    const talk = asked();
    talk.approvalSays('refund.waiting', { kind: 'review' });
    expect(fateOf(talk.state)).toBe('goes_on');

    expect(erased(talk).names).not.toContain('request.withdrawn');
    talk.approvalSays('refund.authorised');
    expect(talk.executorSays('succeeded')).toEqual(['refunded']);
    expect(talk.state).toMatchObject({ state: 'refunded', escalations: [] });
  });

  it.each<[string, (talk: PlayedConversation) => unknown]>([
    ['its order is being read', () => undefined],
    ['it waits for a yes', (talk) => talk.approvalSays('refund.waiting', { kind: 'confirmation' })],
    [
      'a message that only our own chat had is unread',
      (talk) => {
        talk.approvalSays('refund.waiting', { kind: 'review' });
        Object.assign(talk.state, { isOwnChat: true, unread: [id] });
      },
    ],
  ])('is withdrawn and handed over if %s', (_, advance) => {
    const talk = asked();
    advance(talk);
    expect(fateOf(talk.state)).toBe('handed_over');

    expect(erased(talk).names).toEqual(expect.arrayContaining(['request.withdrawn', 'hand-over']));
    expect(talk.state).toMatchObject({ state: 'escalated', escalations: ['erased'] });
    expect(talk.executorSays('succeeded')).toEqual(['refunded']);
  });

  it('never asks for a yes that it could not take', () => {
    const talk = asked();
    talk.approvalSays('refund.waiting', { kind: 'review' });
    erased(talk).approvalSays('refund.waiting', { kind: 'confirmation' });

    expect(talk.names).toContain('request.withdrawn');
    expect(talk.state.replies.at(-1)).toMatchObject({ status: 'withheld' });
  });

  it('hands over an unread message, and leaves its refund alone, also when handed back', () => {
    const talk = asked();
    talk.approvalSays('refund.authorised');
    talk.state.unread = [id];

    expect(erased(talk).state).toMatchObject({ state: 'escalated', unread: [] });
    expect(talk.names).not.toContain('request.withdrawn');
    talk.step(handBack);
    expect(talk.names).not.toContain('request.withdrawn');
  });

  it('takes no text from work that was in flight', () => {
    const talk = asked();
    talk.approvalSays('refund.waiting', { kind: 'review' });
    const before = structuredClone(talk.state);
    const [reply] = erased(talk).state.replies;
    const steps = [
      () => talk.writes({ ...brokenMug, text: 'Larkspur', sender: before.customer }, before),
      () =>
        talk.step((draft) => onReplyDone(draft, reply!.id, { text: 'Larkspur', sentAt: talk.now })),
      () =>
        talk.step((draft) => onReviewerQuestion(draft, { approvalId: id, question: 'Larkspur?' })),
      () => talk.step((draft) => onExceptionGranted(draft, { revision: 1, reviewId: id })),
    ];

    for (const step of steps) {
      step();
      expect(JSON.stringify([talk.state, talk.sent])).not.toMatch(personal);
      expect(talk.names).not.toContain('read-order');
    }
  });

  it('is on the trail once, however often it is erased', () => {
    const talk = asked();
    expect(erased(talk).names).toContain('case.erased');
    expect(erased(talk).names).toEqual([]);
  });
});

it("hands a ticket over when a second writer's message is erased unread", () => {
  const talk = asked();
  talk.state.unread = [id];
  talk.step((draft) => eraseMessage(draft, id, id));

  expect(talk.state).toMatchObject({ unread: [], escalations: ['another_sender'] });
  expect(talk.state.customer.email).toBe('pat@example.com');
});
