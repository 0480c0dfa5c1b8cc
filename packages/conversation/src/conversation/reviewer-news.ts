// What a reviewer wants of the conversation.
import type { EventData, JobData } from '@makegood/contracts';
import { event } from '@makegood/messaging';
import { openRequest } from './case.js';
import type { Draft } from './draft.js';
import { pursue } from './requests.js';

export function onReviewerQuestion(
  draft: Draft,
  { approvalId, question }: JobData<'ask-customer'>,
): void {
  const { state } = draft;
  const repliesBefore = state.replies.length;
  const order = openRequest(state)?.orderRef;
  if (order && !state.erasedAt) {
    draft.say({ template: 'reviewer_question', values: { order, question } });
  }

  const sent = state.replies.length > repliesBefore;
  if (sent) state.reviewerAsked = approvalId;
  draft.send.push(event('customer.asked', { approvalId, sent }));
}

/** The answer is for the reviewer to read, whatever a classifier makes of it. */
export function passAnswerOn(draft: Draft, approvalId: string): void {
  draft.state.reviewerAsked = null;
  draft.send.push(event('customer.answered', { approvalId }));
  draft.say({ template: 'answer_passed_on' });
}

/** The denied request is put again as of its own time, and approval then applies the exception. */
export function onExceptionGranted(
  draft: Draft,
  { revision }: EventData<'exception.granted'>,
): void {
  const { state } = draft;
  if (state.erasedAt) return draft.handOver('erased');
  const open = openRequest(state);
  if (open?.purpose === 'refund' && open.revision !== revision) return;

  // The exception may overtake the news of the denial itself.
  const denied = open?.revision === revision ? open : state.lastDenied;
  if (denied?.revision !== revision) return draft.handOver('cannot_pay');
  state.escalations = state.escalations.filter((cause) => cause !== 'disputes_outcome');
  pursue(draft, { ...denied, disputed: true });
}
