import { beforeEach, describe, expect, it } from '@jest/globals';
import { PlayedCase } from '../test/played-case.js';

let played: PlayedCase;
beforeEach(() => {
  played = new PlayedCase();
});

const spotChecks = ({ sent }: PlayedCase) =>
  sent.filter(({ name }) => name === 'open-spot-check').map(({ data }) => data);

it('opens no further gate once the shop is in shadow mode', () => {
  played.decided({ priceMinor: 45_000, claims: { reason: 'changed_mind' } });
  played.controls.mode = 'shadow';
  expect(played.signalled({})).toEqual(['signal.received', 'refund.shadowed']);
});

describe('a held publication', () => {
  it('has nothing signed until it is released, and then has it decided afresh', () => {
    played.controls.heldPublications = [1];
    expect(played.decided()).toEqual(['refund.held']);
    expect(played.resumed({ revision: 1, round: 1 })).toEqual([]);

    played.controls.heldPublications = [];
    expect(played.resumed({ revision: 1, round: 1 })).toEqual(['round.started', 'reread-order']);
    played.decided({ round: 2, publication: 2 });
    expect(played.signed).toMatchObject([{ publications: [1, 2] }]);
  });

  it('holds what a reviewer approves, and no other publication', () => {
    played.decided({ priceMinor: 45_000 });
    played.controls.heldPublications = [1];
    expect(played.reviewed()).toEqual(['review.recorded', 'refund.held']);

    played.decided({ revision: 2, publication: 2 });
    expect(played.signed).toMatchObject([{ revision: 2, publications: [2] }]);
  });

  it('sets no timer for a refund that the executor sent back', () => {
    played.decided();
    played.controls.heldPublications = [1];
    expect(played.returned('publication_held')).toEqual(['refund.held']);
  });
});

describe('a spot check', () => {
  it('follows an automatic refund, and not one that a reviewer approved', () => {
    played.controls.spotCheckPercent = 100;
    played.decided();
    played.wentOut();
    expect(spotChecks(played)).toMatchObject([{ amountMinor: 2500, agreed: undefined }]);

    const reviewed = new PlayedCase();
    reviewed.controls.spotCheckPercent = 100;
    reviewed.decided({ priceMinor: 45_000 });
    reviewed.reviewed();
    expect([...spotChecks(reviewed), ...reviewed.wentOut()]).toEqual([]);
  });

  it('takes its share of what the rollout lets through', () => {
    const outcomes = Array.from({ length: 1000 }, (_, index) => {
      const one = new PlayedCase();
      one.state.id = `0194f3a0-0000-7000-8000-${String(index).padStart(12, '0')}`;
      Object.assign(one.controls, { autoApprovePercent: 20, spotCheckPercent: 25 });
      one.decided();
      return one.signed.length === 0 ? 'reviewed' : one.wentOut().join();
    });
    const share = (outcome: string) => outcomes.filter((it) => it === outcome).length / 1000;
    expect(share('reviewed')).toBeCloseTo(0.8, 1);
    expect(Math.abs(share('open-spot-check') - 0.05)).toBeLessThan(0.02);
  });

  it.each([
    ['approved', undefined, true],
    ['approved', 2000, false],
    ['rejected', undefined, false],
  ] as const)(
    'is stood in for by a review outside the rollout: %s %s',
    (decision, amountMinor, agreed) => {
      played.controls.autoApprovePercent = 0;
      played.decided();
      played.reviewed('ana', 'needs_review');
      expect(spotChecks(played)).toEqual([]);
      played.reviewed('ben', decision, { amountMinor });
      expect(spotChecks(played)).toMatchObject([{ agreed }]);
    },
  );
});
