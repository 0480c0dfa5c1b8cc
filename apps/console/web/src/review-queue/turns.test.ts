import { expect, it } from '@jest/globals';
import type { ApprovalView, RecordedReview } from '@makegood/contracts';
import { nextTurn } from './turns.js';

const me = { id: 'me', senior: false };

function dueOn(day: number, changes: Partial<ApprovalView> = {}) {
  const waiting = { status: 'pending', reviews: [], claim: null, question: null };
  const place = { id: `day-${day}`, deadline: `2030-01-0${day}T00:00:00Z` };
  return { ...waiting, ...place, ...changes } as ApprovalView;
}

const claimBy = (reviewer: string) => ({ reviewer, reviewerName: reviewer, until: '' });
const approvalBy = (reviewer: string) => [{ reviewer, decision: 'approved' } as RecordedReview];

it('goes on from a case that has left the queue, and starts over after the last', () => {
  const queue = [dueOn(1), dueOn(3)];
  expect(nextTurn(queue, me, dueOn(2))?.id).toBe('day-3');
  expect(nextTurn(queue, me, dueOn(3))?.id).toBe('day-1');
});

it('never offers the case that was just decided', () => {
  expect(nextTurn([dueOn(1)], me, dueOn(1))).toBeUndefined();
});

it.each<[string, Partial<ApprovalView>, boolean]>([
  ['claimed by another', { claim: claimBy('other') }, false],
  ['claimed by them', { claim: claimBy('me') }, true],
  ['approved by them', { reviews: approvalBy('me') }, false],
  ['approved by another', { reviews: approvalBy('other') }, true],
  ['passed to a senior', { needsSenior: true }, false],
  ['waiting for the customer', { question: 'asked' }, false],
  ['answered by the customer', { question: 'answered' }, true],
])('judges whether a case %s is a reviewer’s turn', (_what, changes, isTheirs) => {
  expect(nextTurn([dueOn(1, changes)], me) !== undefined).toBe(isTheirs);
});
