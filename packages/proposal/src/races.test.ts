import { beforeEach, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { PlayedCase } from '../test/played-case.js';
import { onSignatureRefused } from './executor-answers.js';
import { onOrderLost } from './requests.js';

const signs = ['refund.authorised', 'execute-refund'];
const rereads = ['round.started', 'reread-order'];
const theLamp = { revision: 2, claims: { items: [{ lineId: 'lamp', quantity: 1 }] } };

let played: PlayedCase;
beforeEach(() => {
  played = new PlayedCase();
});

describe('a newer revision', () => {
  it('withdraws a proposal that waits, and its review can no longer be given', () => {
    played.decided({ priceMinor: 45_000 });
    expect(played.requested(2)).toEqual(['refund.withdrawn']);
    expect(played.reviewed()).toEqual([]);
  });

  it('that overtakes the older one leaves it unsigned', () => {
    played.decided(theLamp);
    expect(played.decided()).toEqual(['refund.withdrawn']);
    expect(played.signed).toMatchObject([{ revision: 2 }]);
  });

  it('is signed only once the older one is cancelled', () => {
    played.decided();
    expect(played.decided(theLamp)).toEqual(['cancel-refund']);
    expect(played.cancelled()).toEqual(['refund.withdrawn', ...signs]);
  });

  it('takes a return for the answer to its cancellation', () => {
    played.decided();
    played.decided(theLamp);
    expect(played.returned('facts_changed')).toEqual(['refund.withdrawn', ...signs]);
  });

  it('replaces another that was waiting for the cancellation', () => {
    played.decided();
    played.decided(theLamp);
    played.decided({ revision: 3 });
    played.cancelled();
    expect(played.signed.map(({ revision }) => revision)).toEqual([1, 3]);
  });

  it.each([
    ['request, decision, send', ['requested', 'decided', 'wentOut']],
    ['request, send, decision', ['requested', 'wentOut', 'decided']],
    ['send, request, decision', ['wentOut', 'requested', 'decided']],
  ] as const)('goes before a person when the older one was sent: %s', (_, arrivals) => {
    played.decided();
    const arrive = {
      requested: () => played.requested(2),
      decided: () => played.decided(theLamp),
      wentOut: () => played.wentOut(),
    };
    for (const arrival of arrivals) arrive[arrival]();

    expect(played.signed).toHaveLength(1);
    expect(played.pendingGate?.decision.rules.at(-1)?.id).toBe('earlier_refund_sent');
  });

  it('made after the customer could know of the refund is a request like any other', () => {
    played.decided();
    played.pass(1);
    played.wentOut(played.openedAt);
    expect(played.decided({ ...theLamp, requestedAt: played.now })).toEqual(signs);
  });
});

describe('a withdrawal', () => {
  it('that comes before the decision keeps it from being signed', () => {
    played.withdrawn();
    played.decided();
    expect(played.signed).toEqual([]);
  });

  it('of a signed refund is announced only when the executor has cancelled it', () => {
    played.decided();
    expect(played.withdrawn()).toEqual(['cancel-refund']);
    expect(played.cancelled()).toEqual(['refund.withdrawn']);
  });

  it('of a refund that was sent is never announced', () => {
    played.decided();
    expect([...played.withdrawn(), ...played.wentOut(), ...played.cancelled()]).toEqual([
      'cancel-refund',
    ]);
  });

  it('during a hold or a new round ends it', () => {
    played.decided();
    played.returned('expired');
    played.withdrawn();
    expect([...played.resumed(), ...played.decided({ round: 2 })]).toEqual([]);
  });
});

describe('a returned authorisation', () => {
  it('starts one new round, whose refund has a new id', () => {
    played.decided();
    const [first] = played.signed;
    expect(played.returned('facts_changed')).toEqual(rereads);
    expect([...played.returned('facts_changed'), ...played.decided()]).toEqual([]);

    expect(played.decided({ round: 2 })).toEqual(signs);
    expect(played.returned('facts_changed', null, first)).toEqual([]);
    expect(played.signed[1]?.refundId).not.toBe(first?.refundId);
  });

  it('escalates at the third return for changed facts', () => {
    const answers = [1, 2, 3].map((round) => {
      played.decided({ round });
      return played.returned('facts_changed');
    });
    expect(answers).toEqual([rereads, rereads, ['refund.escalated']]);
  });

  it.each(['expired', 'provider_unavailable', 'paused'] as const)(
    'for %s does not loop',
    (cause) => {
      for (let round = 1; round < 100; round += 1) {
        played.decided({ round });
        played.returned(cause);
        played.resumed();
      }
      expect([played.signed.length, played.state.proposal?.phase]).toEqual([37, 'closed']);
    },
  );

  it('sets no timer during a pause', () => {
    played.controls.paymentsPaused = true;
    played.decided();
    expect(played.returned('paused')).toEqual(['refund.held']);
    expect([...played.resumed(), ...played.resumed()]).toEqual(rereads);
  });

  it('waits for the next day of a cap, unless it can never fit', () => {
    const tomorrow = '2026-12-11T00:00:00.000Z';
    played.decided();
    played.returned('daily_cap', tomorrow);
    expect(played.sent.at(-1)).toMatchObject({ name: 'resume-refund', at: tomorrow });

    played.resumed();
    played.decided({ round: 2 });
    expect(played.returned('daily_cap')).toEqual(['refund.escalated']);
  });

  it('escalates when the order is gone in the next round', () => {
    played.decided();
    played.returned('facts_changed');
    const lost = { revision: 1, round: 2 };
    expect(played.step((draft) => onOrderLost(draft, lost))).toEqual(['refund.escalated']);
  });

  it('escalates after a refused signature, once it is cancelled', () => {
    played.decided();
    expect(played.step(onSignatureRefused)).toEqual(['cancel-refund']);
    expect(played.cancelled()).toEqual(['refund.escalated']);
  });
});

describe('the controls', () => {
  it('keep a case that was decided in shadow mode from paying later', () => {
    played.controls.mode = 'shadow';
    expect(played.decided()).toEqual(['refund.shadowed']);
    played.controls.mode = 'live';
    expect(played.decided({ revision: 2 })).toEqual(['refund.escalated']);
  });

  it('send a case outside the rollout to a reviewer', () => {
    played.controls.autoApprovePercent = 0;
    played.decided();
    expect(played.pendingGate?.decision.rules.at(-1)?.id).toBe('rollout');
  });
});

it('never has two live authorisations or signs a withdrawn revision, in any order of arrival', () => {
  const kinds = [
    'decided',
    'requested',
    'withdrawn',
    'returned',
    'expired',
    'cancelled',
    'sent',
    'resumed',
    'reviewed',
  ] as const;
  const upToThree = fc.integer({ min: 1, max: 3 });
  const arrival = fc.record({
    kind: fc.oneof(fc.constant('decided' as const), fc.constantFrom(...kinds)),
    revision: upToThree,
    round: fc.oneof(fc.constant(1), upToThree),
  });

  const property = fc.property(fc.array(arrival, { minLength: 10, maxLength: 25 }), (arrivals) => {
    played = new PlayedCase();
    let answered = 0;
    let oldestWanted = 1;
    for (const { kind, revision, round } of arrivals) {
      const signedBefore = played.signed.length;
      if (kind === 'decided') played.decided({ revision, round });
      else if (kind === 'requested') played.requested(revision);
      else if (kind === 'withdrawn') played.withdrawn(revision);
      else if (kind === 'reviewed') played.reviewed();
      else if (signedBefore === 0) continue;
      else if (kind === 'resumed') played.resumed();
      else {
        answered = signedBefore;
        if (kind === 'cancelled') played.cancelled();
        else if (kind === 'sent') played.wentOut();
        else played.returned(kind === 'expired' ? kind : 'facts_changed');
      }
      if (kind === 'decided' || kind === 'requested')
        oldestWanted = Math.max(oldestWanted, revision);
      if (kind === 'withdrawn') oldestWanted = Math.max(oldestWanted, revision + 1);

      const justSigned = played.signed.slice(signedBefore);
      expect(played.signed.length - answered).toBeLessThanOrEqual(1);
      expect(justSigned.filter((signed) => signed.revision < oldestWanted)).toEqual([]);
    }
    expect(new Set(played.signed.map(({ refundId }) => refundId)).size).toBe(played.signed.length);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
